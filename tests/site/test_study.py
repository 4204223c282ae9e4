"""The search box, on its page and in the API, and when it is closed."""

import re
from datetime import timedelta
from urllib.parse import urlencode

import pytest
from rest_framework.request import Request

from accounts.api.pagination import Pages
from games.chevalet.actions import open_table, start_bot_game
from games.chevalet.duplicate import rooms
from games.chevalet.engine import Lexicon
from games.chevalet.lexicons.models import WordList
from games.chevalet.study.models import Card
from games.chevalet.study.searches import Search
from games.models import DAY
from tests import duplicate
from tests.playing import joined, send

from .api import Api
from .championship import enter
from .reading import client_of, read, text_of

WORDS = """
    OU OR KA KIT OUT ROT TOUR TROU ROUT ATOUR TOURS TOURD ROUTE OUTRE CONTOUR COEUR ECROU
    COEURS ECROUS SOURCE SECOURS COURSES COURTES
""".split()
HTMX = {"HX-Request": "true"}


@pytest.fixture
def small(site):
    return WordList.objects.store(Lexicon(WORDS), name="Petit")


def page(player, word_list, q, **values):
    return client_of(player).get("/study/", {"q": q, "word_list": word_list.pk, **values})


def sections(response):
    """Return the words of each section, as its links name them."""
    parts = re.findall(
        r'<section id="(\w+)" class="notebook results">(.*?)</section>', response.text, re.S
    )
    return {name: re.findall(r'class="entry" href="\S+/word/(\w+)/"', html) for name, html in parts}


def address(word_list, **values):
    return f"word-lists/{word_list.pk}/search/?{urlencode(values)}"


def test_a_word_shows_all_that_applies_to_it(zoe, small):
    response = page(zoe, small, "tour")

    assert sections(response) == {
        "letters": ["ROUT", "TOUR", "TROU"],
        "front_hooks": ["ATOUR"],
        "back_hooks": ["TOURD", "TOURS"],
        "benjamins": ["CONTOUR"],
        "plus_one": ["ATOUR", "TOURD", "OUTRE", "ROUTE", "TOURS"],
        "shorter": ["OUT", "ROT", "OR", "OU"],
    }
    assert "Ce mot est valable." in text_of(response)
    assert "devant : ATOURderrière : D S" in text_of(response)
    assert "+ E OUTRE ROUTE" in text_of(response)
    assert "<u>CON</u>TOUR" in response.text


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (
            "tou ?",
            {
                "letters": ["ROUT", "TOUR", "TROU"],
                "pattern": ["TOUR"],
                "plus_one": ["ATOUR", "OUTRE", "ROUTE", "TOURD", "TOURS"],
                "shorter": ["OUT", "ROT", "OR", "OU"],
            },
        ),
        ("cœ*", {"pattern": ["COEUR", "COEURS"]}),
        ("??", {"pattern": ["KA", "OR", "OU"]}),
        ("k", {"pattern": ["KA", "KIT"]}),
        ("zz", {"letters": []}),
    ],
)
def test_the_box_works_out_what_is_asked(zoe, small, typed, expected):
    assert sections(page(zoe, small, typed)) == expected


def test_a_long_section_is_cut_short_then_paged_and_sorted_by_length(zoe, site):
    every = sections(page(zoe, site, "aeinr??"))["shorter"]
    first, second = (
        sections(page(zoe, site, "aeinr??", only="shorter", page=n))["shorter"] for n in (1, 2)
    )
    short = sections(page(zoe, site, "aeinr??", only="shorter", length=2))["shorter"]

    assert (len(every), len(first), len(second)) == (48, 240, 240)
    assert every == first[:48]
    assert not set(first) & set(second)
    assert short == site.lexicon.words_up_to(2)
    for odd in ({"page": "9" * 30}, {"page": "-1"}, {"length": "²"}, {"only": "\0"}):
        assert sections(page(zoe, site, "*", **odd))["pattern"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("<b>", "Le signe « < » n’est pas une lettre du jeu."),
        ("a\0", "Le signe « U+0000 » n’est pas"),
        ("?" * 16, "15 lettres au plus"),
        ("*" * 5000, "100 caractères au plus"),
    ],
    ids=["sign", "unprintable", "letters", "length"],
)
def test_what_cannot_be_searched_for_is_refused_with_its_cause(zoe, small, typed, cause):
    api = Api(zoe)

    assert cause in text_of(page(zoe, small, typed))
    assert api.refusal("GET", address(small, pattern=typed)) == (400, "invalid")
    assert list(api.error["details"]["fields"]) == ["pattern"]


def test_the_api_makes_each_search_as_the_page_does(zoe, small):
    api = Api(zoe)

    for kind, words in sections(page(zoe, small, "tour")).items():
        assert api.list(address(small, **{kind: "tour"}), "word") == words
    assert api.get(address(small, letters="cœurs ?")) == {
        "next": None,
        "previous": None,
        "results": [{"word": "COURSES"}, {"word": "COURTES"}, {"word": "SECOURS"}],
    }
    assert api.list(address(small, pattern="*K*", length=3), "word") == ["KIT"]


def test_the_api_takes_one_question_and_names_what_is_wrong(zoe, small):
    api = Api(zoe)

    for asked in ({}, {"letters": "OU", "pattern": "*"}, {"letters": ""}, {"letters": "O*"}):
        assert api.refusal("GET", address(small, **asked)) == (400, "invalid")
    assert "« * » ne peut pas servir ici" in api.error["message"].replace("\xa0", " ")
    assert api.refusal("GET", address(small, pattern="*", cursor="é")) == (400, "invalid")
    assert api.refusal("GET", "word-lists/0/search/?pattern=*") == (404, "not_found")


def test_the_api_is_paged_to_the_end_and_no_further(zoe, small, rf):
    api, words, link = Api(zoe), [], address(small, pattern="*", limit=4)

    while link:
        answer = api.get(link)
        words, link = [*words, *(row["word"] for row in answer["results"])], answer["next"]

    assert words == sorted(sorted(WORDS), key=len)
    beyond = Pages().link_to(10**30, Request(rf.get(f"/api/v1/{address(small, pattern='*')}")))
    assert api.list(beyond, "word") == []


def test_pages_and_keys_share_one_rate_limit(zoe, noel, small, allow):
    allow(searches=1)
    Api(zoe).get(address(small, letters="OU"))

    assert "Trop de demandes" in text_of(page(zoe, small, "ou"))
    assert Api(zoe).refusal("GET", address(small, letters="OU")) == (429, "throttled")
    assert sections(page(noel, small, "ou"))


def closure_for(player):
    """Try every door, and return the reason that they all give, or None if study is open."""
    api, client, word_list = Api(player), client_of(player), WordList.objects.default()
    if api.send("GET", address(word_list, letters="TOUR")).status_code == 200:
        assert "TROU" in sections(page(player, word_list, "tour"))["letters"]
        return None
    a_try = {"rack": "AEINRST", "number": 1}
    refusals = {
        *(api.refusal("GET", address(word_list, **{kind: "TOUR"})) for kind in Search.values),
        api.refusal("GET", "drills/seven/next/"),
        api.refusal("POST", "drills/seven/give-up/", **a_try),
        api.refusal("POST", "drills/seven/guesses/", **a_try, word="SENTIRA"),
    }
    assert refusals == {(409, "study_closed")}
    for response in (
        *(client.get(f"/study/{it}") for it in ("", "?q=K", "drills/seven/")),
        client.get("/study/?q=tour", headers=HTMX),
        client.post("/study/drills/seven/give-up/", a_try, follow=True),
    ):
        assert api.error["message"] in response.text
        assert f'{api.error["details"]["game"]}/"' in response.text
        assert 'class="entry"' not in response.text
    swapped = client.post("/study/drills/seven/guess/", a_try | {"word": "SENTIRA"}, headers=HTMX)
    assert (swapped["HX-Refresh"], swapped.text) == ("true", "")
    assert not Card.objects.exists()
    return api.error["details"]["reason"]


@pytest.mark.parametrize("turn_time", [timedelta(minutes=3), DAY])
def test_a_rated_game_closes_study_to_its_players_until_it_ends(zoe, noel, lea, turn_time):
    game = joined(zoe, noel, turn_time=turn_time, is_rated=True)

    assert [closure_for(it) for it in (zoe, noel, lea)] == ["rated_game", "rated_game", None]
    assert ("un jour par tour" in read(zoe, "/study/")) == (turn_time == DAY)
    send(zoe, game, "call-off")
    assert closure_for(zoe) is None


def test_an_attempt_closes_it_at_chevalet_and_no_other_game_does(zoe, noel, rounds):
    enter(zoe, rounds["freecell"])
    start_bot_game(zoe, turn_time=timedelta(minutes=3))
    joined(zoe, noel)
    open_table(zoe, turn_time=DAY, is_rated=True)
    assert closure_for(zoe) is None

    attempt = enter(zoe, rounds["chevalet"])
    assert closure_for(zoe) == "attempt"
    send(zoe, attempt, "resign")
    assert closure_for(zoe) is None


def test_a_turn_of_duplicate_closes_it_to_those_who_play_it(zoe, noel, lea):
    room = duplicate.new_room(zoe, noel, lea, host_plays=False)
    assert closure_for(noel) is None

    duplicate.tell(zoe, room, "start", "pause")
    rooms.leave(lea, room)
    assert [closure_for(it) for it in (zoe, noel, lea)] == [None, "duplicate_turn", None]
    duplicate.end_turn(room)
    assert closure_for(noel) is None


def test_leaving_a_room_opens_it_only_at_the_cost_of_a_turn(zoe, noel):
    room = duplicate.started(zoe, noel)
    duplicate.tell(noel, room, duplicate.CIEL)
    rooms.leave(noel, room)

    closures = [closure_for(noel)]
    for _ in range(2):
        duplicate.tell(zoe, duplicate.end_turn(room), "start")
        closures.append(closure_for(noel))

    assert closures == ["duplicate_turn", "duplicate_turn", None]


def test_a_forgotten_turn_without_a_clock_stops_closing_it(zoe, clock):
    duplicate.alone(zoe)

    clock.set("13:59")
    assert closure_for(zoe) == "duplicate_turn"
    clock.set("14:01")
    assert closure_for(zoe) is None
