from playwright.sync_api import expect

from games.chevalet.duplicate import rooms
from games.chevalet.duplicate.models import Room
from tests.duplicate import GAME, MINUTE, SHEET, fresh, new_room, started, tell

from .conftest import PHONE, TABLET
from .hands import (
    double_tap,
    follow,
    laid_on,
    press,
    rack_on,
    scrolls,
    serious_faults,
    set_hidden,
    type_word,
)


def opened(visit, player, path, *device, **options):
    page = visit(player, path, *device, **options)
    page.wait_for_selector("#game[data-connected]")
    return page


def test_a_club_plays_on_a_tablet_on_paper_and_on_the_wall(visit, zoe, noel):
    host = visit(zoe, "/duplicate/sheet/")
    host.get_by_label("La feuille").fill(SHEET)
    press(host, "Lire la feuille")
    host.get_by_label("Je joue aussi").uncheck()
    press(host, "Ouvrir une salle")
    expect(host.locator(".door svg")).to_be_visible()
    address = host.url.removesuffix("hall/")
    tablet = visit(noel, address, TABLET)
    press(tablet, "Rejoindre la partie")
    desk = opened(visit, zoe, f"{address}slips/")
    desk.keyboard.type("Marcel\n")
    expect(host.locator("[data-shows=names]")).to_have_text(f"{noel}, Marcel")

    press(host, "Commencer")
    expect(host.locator("#written-rack")).to_have_text("SIENCRL")
    expect(tablet.locator("#rack .tile")).to_have_count(7)
    type_word(tablet, "H8", "ciel\n")
    expect(tablet.locator("#held")).to_contain_text("H8 CIEL")
    press(tablet, "Rappel")
    tablet.reload()
    expect(tablet.locator("#board .pending")).to_have_count(4)
    assert (serious_faults(tablet), serious_faults(host), scrolls(tablet)) == ([], [], False)

    press(host, "Finir le tour")
    press(host, "Oui, finir le tour")
    expect(tablet.locator("#verdict")).to_have_text("Votre coup : CIEL, 12 points (−10).")
    expect(tablet.locator(".last-play")).to_have_count(6)
    expect(host.locator(".collect")).to_be_visible()
    expect(host.locator("#board .tile")).to_have_count(0)
    assert laid_on(tablet) == {}
    expect(desk.locator(".slip input")).to_be_focused()
    desk.keyboard.type("h3 ecrinz\n")
    expect(desk.locator(".slip output")).to_have_text("Il manque Z au tirage.")
    desk.keyboard.type("h3 ecrins 20\n")
    expect(desk.locator(".slip output")).to_contain_text("ce coup vaut 22, et non 20")
    expect(host.locator("[data-standings] tr").first).to_have_text("1Marcel2222")
    assert serious_faults(desk) == []

    press(host, "Animer")
    press(host, "Arrêter la partie")
    press(host, "Oui, j’arrête")
    follow(tablet, "Les résultats")
    expect(tablet.locator("#ranking .mine")).to_contain_text("54,55")
    follow(tablet, "Revoir sur la grille")
    expect(tablet.locator(".last-play")).to_have_count(6)
    press(tablet, "Coup joué")
    expect(tablet.locator(".suggested")).to_have_text(["C3", "I1", "E1", "L1"])
    assert serious_faults(tablet) == []


def test_a_play_made_while_the_link_is_down_is_sent_when_it_is_back(visit, zoe, noel):
    room, link = started(zoe, noel, turn_time=10 * MINUTE), {"is_up": True, "sockets": []}

    def relay(socket):
        if link["is_up"]:
            link["sockets"].append(socket)
            socket.connect_to_server()
        else:
            socket.close()

    path = room.get_absolute_url()
    page = opened(visit, noel, path, before=lambda it: it.route_web_socket("**/ws/**", relay))
    link["is_up"] = False
    link["sockets"][0].close()
    expect(page.locator("#link")).to_contain_text("Connexion perdue")

    type_word(page, "H8", "ciel\n")
    page.keyboard.type("n\n")
    expect(page.locator("#held")).to_contain_text("Envoi…")
    page.reload()
    link["is_up"] = True

    expect(page.locator("#held")).to_contain_text("Coup retenu 12")


def test_topping_on_a_phone_with_a_clue_a_pause_and_double_taps(visit, zoe):
    room = rooms.play_alone(zoe, game=GAME, is_topping=True)
    page = opened(visit, zoe, room.get_absolute_url(), PHONE)
    double_tap(page, ".lounge [data-command=start]")
    expect(page.locator("#rack .tile")).to_have_count(7)
    double_tap(page, "#aid")
    expect(page.locator("#notice")).to_have_text("Le top : 22 points.")
    type_word(page, "H3", "ecr")

    set_hidden(page, True)
    expect(page.locator("#outcome")).to_contain_text("En pause")
    set_hidden(page, False)
    page.reload()
    page.wait_for_selector("#game[data-connected]")
    assert rack_on(page) == ""
    press(page, "Reprendre")

    expect(page.locator("#board .pending")).to_have_count(3)
    page.keyboard.type("ins\n")
    expect(page.locator("#verdict")).to_contain_text("Trouvé en 0:")
    assert room.participants.get().answers.get().clues == 1
    assert not scrolls(page)
    page.keyboard.press("Enter")
    expect(page.locator("#notice")).to_have_text("Tour 2 : -USSRAEP")


def test_the_clock_warns_then_ends_the_turn(visit, zoe):
    room = new_room(zoe, turn_time=MINUTE / 2)
    page = opened(visit, zoe, room.get_absolute_url())
    tell(zoe, room, "start", "pause")
    expect(page.locator("#rack .tile")).to_have_count(7)
    type_word(page, "H8", "ciel")
    Room.objects.filter(pk=room.pk).update(time_left=MINUTE / 20)

    tell(zoe, room, "resume")

    expect(page.locator("#notice")).to_contain_text("Touchez « Poser » pour retenir ce mot.")
    expect(page.locator("#verdict")).to_have_text("Vous n’avez pas posé de coup : zéro.")
    assert fresh(room).phase == "showing"
