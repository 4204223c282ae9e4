from datetime import timedelta
from email import message_from_bytes, policy

from django.utils import timezone
from playwright.sync_api import expect

from games.models import DAY, Game
from tests.playing import PASSWORD, new_player, table, with_address
from tests.waiting import wait_until

from .conftest import TABLET
from .hands import follow, press, type_word


def lobby(visit, player, *device):
    page = visit(player, "/chevalet/", *device)
    page.wait_for_selector("body[data-live]")
    return page


def test_a_table_comes_and_goes_in_the_lobby_and_a_bot_is_on_offer(visit, zoe, noel):
    host, guest = lobby(visit, zoe), lobby(visit, noel, TABLET)
    row = guest.locator("#tables li", has_text=zoe.username)

    press(host, "Ouvrir une table")
    expect(row).to_contain_text("3 minutes par tour · Grammalecte")
    host.get_by_label("Personne ne vient").select_option("Robot débutant")
    press(host, "Jouer")

    expect(host.locator("#sides")).to_contain_text("Robot débutant")
    expect(row.get_by_role("button")).to_have_count(0)


def test_an_invitation_link_leads_a_newcomer_through_sign_up_to_the_table(
    visit, new_page, site, zoe
):
    host = lobby(visit, zoe)
    host.click("#open-table summary")
    host.get_by_label("Table privée").check()
    press(host, "Ouvrir une table")
    host.wait_for_selector("#game[data-connected]")

    guest = new_page(site, TABLET)
    guest.goto(host.locator("#invitation").input_value())
    follow(guest, "J’ai déjà un compte")
    follow(guest, "S’inscrire")
    guest.get_by_label("Pseudo").fill("Mamie Ève")
    for field in guest.locator("[type=password]").all():
        field.fill(PASSWORD)
    press(guest, "Créer mon compte")
    press(guest, "S’asseoir")

    expect(host.locator("#sides")).to_contain_text("Mamie Ève")


def test_a_challenge_reaches_any_page_then_a_phrase_then_a_block(visit, zoe, noel):
    host, guest = lobby(visit, zoe), visit(noel, "/freecell/")
    guest.wait_for_selector("body[data-live]")

    host.click("#open-table summary")
    host.get_by_label("Défier un joueur").fill(noel.username.lower())
    expect(host.locator(f"#names [value='{noel}']")).to_have_count(1)
    press(host, "Ouvrir une table")
    press(guest, "Accepter")
    guest.wait_for_selector("#game[data-connected]")
    press(guest, "Parler")
    press(guest, "Bonne partie")

    expect(host.locator(".phrase")).to_have_text("Bonne partie !")
    press(host, "Parler")
    press(host, "Bloquer ce joueur")
    expect(host.locator("#notice")).to_contain_text("ne peut plus vous parler")
    expect(host.locator("#game[data-connected]")).to_be_visible()
    assert zoe.blocked.contains(noel)


def test_a_spectator_follows_the_game(visit, zoe, noel):
    game = table(zoe, noel, racks=("OU", "A"))
    player, spectator = visit(zoe, game), lobby(visit, new_player("Léa"))

    spectator.click(f"#watch-{game.code}")
    spectator.wait_for_selector("#game[data-connected]")
    type_word(player, "H8", "ou\n")

    expect(spectator.locator("#H9")).to_have_text("U1")
    expect(spectator.locator("#rack .tile, #play:visible, #leave:visible")).to_have_count(0)


def test_beat_and_the_worker_send_the_mail_of_a_day_long_turn(site, zoe, noel):
    with_address(zoe, "zoe@example.org")
    game = table(zoe, noel, turn_time=DAY)

    Game.objects.filter(pk=game.pk).update(mail_due_at=timezone.now() - timedelta(seconds=1))

    wait_until(zoe.emails.filter(status="sent").exists)
    assert Game.objects.get(pk=game.pk).mail_due_at is None
    [path] = (site.folder / "mail").iterdir()
    mail = message_from_bytes(path.read_bytes(), policy=policy.default)
    assert f"{site.url}/games/{game.code}/" in mail.get_content()


def test_a_table_without_a_clock_gets_terms_that_the_site_accepts(visit, zoe):
    page = visit(zoe, "/chevalet/")
    form = page.locator("#open-table")
    form.locator("summary").click()
    form.get_by_label("Partie classée").check()

    for choice, is_rated in (("sans limite", False), ("2 minutes", True), ("sans limite", False)):
        form.get_by_label(choice).check()
        expect(form.get_by_label("Partie classée")).to_be_checked(checked=is_rated)
        expect(form.get_by_label("Table privée")).to_be_checked(checked=not is_rated)
    expect(form.get_by_role("status")).to_contain_text("la partie est amicale")
    press(page, "Ouvrir une table")

    expect(page.locator("#outcome")).to_contain_text("Partie amicale. Envoyez ce lien")
