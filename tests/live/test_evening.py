"""An evening's company, the shop and « Jouer », in a browser."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts.chat.models import ChatSettings
from championship.closing import rank
from championship.models import Attempt, Round, Standing
from games.models import Game, Status
from tests.playing import new_player, table

from .conftest import PHONE, TABLET
from .hands import double_tap, follow, press, serious_faults

SMALL_PHONE = {**PHONE, "viewport": {"width": 375, "height": 667}}


@pytest.fixture
def free_text(site):
    ChatSettings(allows_text=True).save()
    yield
    ChatSettings().save()


def past_round(*players):
    """Insert a round of FreeCell that closed lately, with these players ranked in order."""
    round_ = Round.objects.filter(kind="freecell").earliest("closes_at")
    round_.pk, round_.closes_at = None, round_.closes_at - timedelta(days=2)
    round_.closed_at = round_.closes_at
    round_.save()
    for place, player in enumerate(players):
        game = Game.objects.create(kind="freecell", state={}, status=Status.FINISHED)
        result = {"round": round_, "player": player, "score": 45_000 - place}
        attempt = Attempt.objects.create(**result, number=1, game=game, ended_at=timezone.now())
        Standing.objects.create(**result, attempt=attempt, reached_at=round_.closes_at)
    rank(round_)
    return round_


def is_wider_than_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


def test_a_bravo_and_the_wall_reach_the_other_player_and_fit_a_phone(visit, zoe, free_text):
    winner = new_player("Marie-Wilhelmine Mommmet")
    results = past_round(winner, zoe).get_absolute_url()
    hers, mine = visit(winner, results, TABLET), visit(zoe, results, SMALL_PHONE)
    hers.wait_for_selector("body[data-live]")
    hers.fill("#text", "Un brouillon")

    mine.locator("#podium button").scroll_into_view_if_needed()
    double_tap(mine, "#podium button")
    expect(mine.locator("#podium")).to_contain_text("Bravo dit")
    expect(hers.locator("#notices")).to_contain_text(f"{zoe} vous dit bravo")
    mine.fill("#text", f"<b>{'W' * 100}</b>")
    press(mine, "Envoyer")

    expect(hers.locator("#wall .said")).to_have_text(f"<b>{'W' * 100}</b>")
    expect(hers.locator("#text")).to_have_value("Un brouillon")
    assert not is_wider_than_the_screen(mine)
    assert serious_faults(mine) == []
    press(hers, "Signaler")
    expect(hers.locator("#wall")).to_contain_text("Personne n’a encore rien dit")


def test_a_thing_is_previewed_bought_and_seen_in_the_light_theme(visit, zoe):
    zoe.light_theme = True
    zoe.save()
    page = visit(zoe, "/collection/", SMALL_PHONE)
    background = "(felt) => getComputedStyle(felt).backgroundImage"
    follow(page, "Bordeaux")
    previewed = page.locator("#preview .felt").evaluate(background)

    press(page, "Acheter")

    expect(page.locator("#balance")).to_have_text("150 jetons")
    for path in ("/collection/", "/collection/badges/", "/championship/", "/freecell/lesson/", "/"):
        page.goto(path)
        assert serious_faults(page) == [], path
        assert not is_wider_than_the_screen(page), path
    assert page.locator("#day-freecell").evaluate(background) == previewed


def test_one_button_finds_a_game_where_players_can_then_write(visit, zoe, noel, free_text):
    # Terms that no other test's table has.
    for player in (zoe, noel):
        player.lobby_choices = {"table": {"turn_time": "120"}}
        player.save()
    first, second = visit(zoe, "/chevalet/", SMALL_PHONE), visit(noel, "/chevalet/")
    expect(first.locator("#find-game")).to_be_in_viewport(ratio=1)

    double_tap(first, "#find-game")
    expect(first.locator("#looking")).to_contain_text("En quête")
    first.wait_for_selector("#game[data-connected]")
    second.click("#find-game")
    expect(first.locator("#looking")).to_be_empty()
    first.wait_for_selector("#alerts:not(.arriving) .alert")
    first.locator("#alerts").get_by_role("link", name="Jouer").click()
    expect(first.locator("#sides")).to_contain_text(str(noel))
    first.wait_for_selector("#game[data-connected]")

    press(second, "Parler")
    second.get_by_label("Votre message").fill("Bonsoir <i>Zoé</i>")
    second.keyboard.press("Enter")
    expect(first.locator("#notice")).to_contain_text("Bonsoir <i>Zoé</i>")
    expect(second.get_by_label("Votre message")).to_be_empty()
    assert zoe.seats.count() == 2


def test_a_text_that_cannot_leave_is_kept(visit, zoe, noel, free_text):
    page = visit(zoe, table(zoe, noel))
    press(page, "Parler")
    page.route("**/write/", lambda route: route.abort())

    page.get_by_label("Votre message").fill("Toujours là")
    press(page, "Envoyer")

    expect(page.locator("#talk-answer")).to_contain_text("Le site n’a pas répondu")
    expect(page.get_by_label("Votre message")).to_have_value("Toujours là")
