"""Racks are dealt by their chances, graded once, and brought back when they are due."""

import json
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from accounts.privacy import registry
from accounts.privacy.deletion import delete_account
from config.runtime.clock_set_back import rewind_dates
from games.chevalet.engine import Lexicon
from games.chevalet.engine.packing import pack
from games.chevalet.lexicons.versions import replace_words
from games.chevalet.study import drills
from games.chevalet.study.decks import Deck
from games.chevalet.study.models import Card
from tests.playing import refusal_of

from .api import Api
from .racing import together
from .reading import client_of, read, text_of

WORDS = "SENTIRA TRAINES RATINES ENTIERS MAISONS WHISKYS CONNARD POULES TAISENT ENTRAINS".split()
WORDS += "NEZ ZEN KA JAZZ EAU SALOPES SLAPOSE".split()
FIRST = {"rack": "AEINRST", "number": 1}


def publish(words):
    replace_words("Grammalecte", pack(Lexicon(words)))


@pytest.fixture(autouse=True)
def small(site):
    publish(WORDS)


def dealt(player, deck=Deck.SEVEN):
    drill = drills.deal(player, deck)
    return drill and drill.card.rack


def solve(player, deck=Deck.SEVEN, *, first=()):
    drill = drills.deal(player, deck)
    a_try = {"rack": drill.card.rack, "number": drill.card.number}
    for word in (*first, *drill.answers):
        drill = drills.guess(player, deck, **a_try, word=word)
    return drill.card


def miss(player):
    card = drills.deal(player, Deck.SEVEN).card
    return drills.give_up(player, Deck.SEVEN, rack=card.rack, number=card.number).card


def wait_of(card):
    return card.due_at - card.graded_at


def test_the_likeliest_racks_come_first_and_none_is_offensive(zoe, noel):
    racks = [solve(zoe).rack for _ in range(6)]

    assert racks == ["AEINRST", "EEINRST", "AEINSTT", "AELOPSS", "AIMNOSS", "HIKSSWY"]
    assert dealt(zoe) is None
    assert "Vous avez vu tous ces tirages" in read(zoe, "/study/drills/seven/")
    assert Api(zoe).get("drills/seven/next/") is None
    assert [solve(zoe, Deck.DEAR).rack for _ in range(3)] == ["AK", "ENZ", "AJZZ"]
    assert (dealt(zoe, Deck.EIGHT), dealt(noel)) == ("AEINNRST", "AEINRST")


def test_an_offensive_anagram_is_neither_asked_for_nor_a_slip(zoe):
    a_try = {"rack": "AELOPSS", "number": 1}

    assert drills.guess(zoe, Deck.SEVEN, **a_try, word="salopes").verdict == "not_asked"
    drill = drills.give_up(zoe, Deck.SEVEN, **a_try)
    assert (drill.missed, drill.card.has_slipped) == (["SLAPOSE"], False)


def test_a_doubtful_word_is_not_asked_for_and_makes_no_rack(zoe):
    publish(["WESH", "WEED", "DEWE"])
    a_try = {"rack": "DEEW", "number": 1}

    assert drills.guess(zoe, Deck.DEAR, **a_try, word="weed").verdict == "not_asked"
    assert solve(zoe, Deck.DEAR).found == ["DEWE"]
    assert dealt(zoe, Deck.DEAR) is None


def test_a_missed_rack_comes_back_when_due_and_then_ever_more_rarely(zoe, clock):
    miss(zoe)
    clock.set("12:04")
    assert dealt(zoe) == "EEINRST"
    clock.set("12:05")
    assert "1 tirage vu · 1 à revoir" in read(zoe, "/study/")

    waits = []
    for _ in range(4):
        card = solve(zoe)
        assert card.rack == "AEINRST"
        waits.append(wait_of(card))
        clock.set(f"{timezone.localtime(card.due_at):%Y-%m-%d %H:%M}")

    assert timedelta(days=1) == waits[0] < waits[1] < waits[2] < waits[3]
    assert wait_of(miss(zoe)) == timedelta(minutes=5)


def test_a_rack_known_at_once_waits_days_and_one_guessed_at_does_not(zoe, noel):
    assert wait_of(solve(zoe)) > timedelta(days=7)
    assert wait_of(solve(noel, first=["TSRNIEA"])) < timedelta(minutes=10)


def test_a_rack_that_was_begun_comes_before_one_that_is_due(zoe, clock):
    miss(zoe), solve(zoe)
    clock.set("12:06")
    drills.guess(zoe, Deck.SEVEN, rack="AEINSTT", number=1, word="TTSNIEA")

    assert dealt(zoe) == "AEINSTT"


def test_a_program_drills_and_sees_no_answer_before_the_end(zoe):
    api = Api(zoe)
    first = api.get("drills/seven/next/")
    assert not Card.objects.exists()

    said = [
        api.post("drills/seven/guesses/", **FIRST, word=word)["verdict"]
        for word in ("traînés", "TRAINES", "aeinrst")
    ]
    begun, over = api.get("drills/seven/next/"), api.post("drills/seven/give-up/", **FIRST)

    assert (first["rack"], first["number"], first["rank"], first["word_count"]) == (
        "AEINRST",
        1,
        1,
        3,
    )
    assert said == ["found", "repeated", "unknown"]
    assert (begun["found"], begun["missed"], begun["is_graded"]) == (["TRAINES"], None, False)
    assert (over["missed"], over["is_graded"]) == (["RATINES", "SENTIRA"], True)
    assert api.list("drills/", "seen") == [1, 0, 0]


@pytest.mark.parametrize(
    ("values", "refusal"),
    [
        ({"word": "MAISONS"}, (409, "not_on_rack")),
        ({"word": "SENTIR"}, (409, "not_on_rack")),
        ({"word": "SENTIR?"}, (400, "invalid")),
        ({"number": 2}, (409, "stale")),
        ({"rack": "ACDNNOR", "word": "CONNARD"}, (404, "not_found")),
    ],
)
def test_a_refused_word_stores_nothing(zoe, values, refusal):
    values = FIRST | {"word": "SENTIRA"} | values

    assert Api(zoe).refusal("POST", "drills/seven/guesses/", **values) == refusal
    assert not Card.objects.exists()


def test_the_page_hides_the_words_left_and_a_second_tab_grades_nothing_again(zoe, clock):
    client, htmx = client_of(zoe), {"HX-Request": "true"}

    def post(action, **values):
        return client.post(f"/study/drills/seven/{action}/", FIRST | values, headers=htmx)

    assert "Oui, SENTIRA ! Encore 2 mots." in text_of(post("guess", word="sentira"))
    assert "toutes les lettres" in text_of(post("guess", word="sentir"))
    reloaded = client.get("/study/drills/seven/").text
    assert ("SENTIRA" in reloaded, "TRAINES" in reloaded) == (True, False)
    assert "1 mot trouvé sur 3" in text_of(post("give-up"))
    graded = Card.objects.values().get()
    clock.set("12:30")
    for late in (post("give-up"), post("guess", word="traines")):
        assert "1 mot trouvé sur 3" in text_of(late)
    assert Card.objects.values().get() == graded

    solve(zoe)
    assert post("give-up")["HX-Refresh"] == "true"
    assert "déjà répondu" in text_of(client.get("/study/drills/seven/"))


@pytest.mark.django_db(transaction=True)
def test_tries_sent_together_lose_no_word_and_are_graded_once(zoe, noel):
    def guess(word):
        return lambda: drills.guess(zoe, Deck.SEVEN, **FIRST, word=word)

    words = ["SENTIRA", "TRAINES", "RATINES", "RATINES"]
    assert together(*map(guess, words)) == [None] * 4

    raced, alone = zoe.study_cards.get(), solve(noel)
    assert sorted(raced.found) == sorted(alone.found)
    assert (raced.number, raced.due_at, raced.stability) == (1, alone.due_at, alone.stability)


def test_cards_outlive_a_new_version_of_the_list(zoe, clock):
    miss(zoe), miss(zoe)
    clock.set("12:10")

    publish(["ENTIERS", "SERTINE", "MAISONS"])
    assert drills.progress_in(Deck.SEVEN, zoe) == (Deck.SEVEN, 2, 1)
    card = solve(zoe)
    assert (card.rack, card.number, card.found) == ("EEINRST", 2, ["ENTIERS", "SERTINE"])
    assert dealt(zoe) == "AIMNOSS"
    publish(WORDS)
    assert dealt(zoe) == "AEINRST"


def test_a_clock_set_back_does_not_put_a_rack_off(zoe, clock):
    clock.set("2028-03-10 12:00")
    miss(zoe)
    ahead = timezone.now()
    clock.set("12:00")

    with transaction.atomic():
        rewind_dates(ahead - timezone.now(), timezone.now())

    clock.set("12:05")
    assert dealt(zoe) == "AEINRST"


def test_cards_are_downloaded_and_go_with_the_account(zoe, noel):
    solve(zoe), miss(noel)
    (exported,) = json.loads("".join(registry.as_json(zoe)))["drilled_racks"]
    assert (exported["rack"], len(exported["found"])) == ("AEINRST", 3)

    delete_account(zoe)

    assert refusal_of(miss, zoe).code == "no_such_player"
    assert [card.player for card in Card.objects.all()] == [noel]
