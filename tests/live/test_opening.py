import re

from django.utils import timezone
from playwright.sync_api import expect

from games.models import Game
from games.referees import reloaded
from tests.playing import joined

from .hands import pass_turn, press, set_hidden, wait_for_move


def test_the_clocks_wait_for_a_host_whose_tab_is_hidden(visit, zoe, noel):
    host = visit(zoe, "/chevalet/")
    press(host, "Ouvrir une table")
    host.wait_for_selector("#game[data-connected]")
    set_hidden(host, True)
    game = Game.objects.get(seats__player=zoe)

    guest = visit(noel, game.get_absolute_url())
    press(guest, "S’asseoir")

    expect(host.locator("#sides")).to_contain_text(noel.username)
    expect(guest.locator("#absence")).to_contain_text(f"{zoe.username} n’a pas encore ouvert")
    expect(guest.locator("[data-seat='0'] .awaited")).to_have_text(re.compile(r"dans 1:\d\d"))
    expect(guest.locator(".clock")).to_have_text(["3:00", "3:00"])
    assert [seat.player for seat in reloaded(game).awaited_seats] == [zoe]

    set_hidden(host, False)

    expect(guest.locator("#spoken")).to_contain_text("Les pendules sont parties")
    expect(guest.locator("#absence")).to_be_empty()
    expect(guest.locator(".to-move .clock")).to_have_text(re.compile(r"2:\d\d"))
    expect(guest.locator(".awaited")).to_have_count(0)


def test_the_page_says_why_the_game_was_called_off(visit, zoe, noel):
    game = joined(zoe, noel)
    page = visit(zoe, game)
    pass_turn(page)
    wait_for_move(page, 1)
    expect(page.locator("#notice")).to_have_text("Les pendules attendent.")

    Game.objects.filter(pk=game.pk).update(deadline=timezone.now())

    expect(page.locator("#outcome")).to_contain_text(f"{noel.username} n’a pas ouvert la partie")
