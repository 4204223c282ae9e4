from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from championship.models import Round
from games.freecell.engine import secret_deal
from games.models import Game
from tests.playing import send
from tests.site.championship import enter, open_round, play_chevalet

from .hands import follow, position_on, press, serious_faults, win_freecell


def set_closing(in_seconds):
    closing = timezone.now() + timedelta(seconds=in_seconds)
    rounds = Round.objects.filter(closed_at=None)
    Game.objects.filter(attempt__round__in=rounds).update(sealed_until=closing)
    rounds.update(closes_at=closing)


def test_the_ranking_is_live_and_the_closed_round_can_be_replayed_and_practised(visit, zoe, noel):
    # Whatever the time of day, the rounds must outlast the games.
    set_closing(7200)
    freecell, chevalet = open_round("freecell"), open_round("chevalet")
    send(zoe, enter(zoe, freecell), "quit")
    words = play_chevalet(zoe, chevalet, 4)
    page = visit(zoe, "/championship/freecell/")
    page.wait_for_selector("body[data-live]")

    win_freecell(visit(noel, enter(noel, freecell)))
    expect(page.locator("#ranking")).to_contain_text(noel.username)

    set_closing(0)
    expect(page.locator("#results")).to_contain_text("300 jetons")
    assert serious_faults(page) == []
    follow(page, "Revoir cette manche")
    assert serious_faults(page) == []
    follow(page, f"1re place · {noel}")
    press(page, "Revoir")
    page.get_by_role("slider").fill("0")
    assert position_on(page) == secret_deal(freecell.seed)

    page.goto(f"/championship/rounds/{chevalet.pk}/replay/1/")
    press(page, "Revoir")
    page.get_by_role("slider").fill("0")
    press(page, "Avancer")
    first = words.moves.first().detail
    expect(page.locator("#board .tile:visible")).to_have_count(len(first["squares"]))
    expect(page.locator("[data-seat='0'] .score")).to_have_text(str(first["score"]))
    expect(page.locator("#link")).to_be_empty()

    for path in ("/championship/quest/", "/wallet/", f"/championship/rounds/{freecell.pk}/draw/"):
        page.goto(path)
        assert serious_faults(page) == [], path
    page.goto(f"/championship/rounds/{freecell.pk}/")
    press(page, "S’entraîner sur cette donne")
    expect(page.locator("#verdict")).to_have_text("Gagnable")
