import re
from pathlib import Path

import pytest
from django.conf import settings

from accounts import ledger
from accounts.collection import shop
from accounts.collection.audit import audit_collection
from accounts.collection.badges import all_badges
from accounts.collection.models import Purchase
from accounts.collection.things import THINGS, Slot
from accounts.models import Entry, Player
from tests.playing import balance, refusal_of

from .api import Api
from .championship import open_round, score
from .racing import together
from .signing import client_of

pytestmark = pytest.mark.usefixtures("clock")
STATIC = Path(settings.BASE_DIR, "static")


def leave(player, tokens):
    ledger.post(player.pk, tokens - balance(player), Entry.Reason.ADJUSTMENT, f"left {tokens}")


def test_every_thing_and_badge_is_drawn_and_every_slot_has_one_that_a_day_pays_for():
    styled = set(re.findall(r"^\.([a-z-]+) {", (STATIC / "css/things.css").read_text(), re.M))
    drawn = {path.stem for path in (STATIC / "img/things").glob("portrait-*.svg")}
    emblems = {path.stem for path in (STATIC / "img/badges").iterdir()}

    assert len(THINGS) >= 24
    assert set(THINGS) <= styled | drawn
    assert {badge.emblem for badge in all_badges().values()} == emblems
    assert {thing.slot for thing in THINGS.values() if thing.price < 100} == set(Slot)


def test_a_thing_is_paid_once_and_shown_at_once(zoe):
    page = client_of(zoe)
    assert "things.css" not in page.get("/freecell/lesson/").text

    for _ in range(2):
        page.post("/collection/things/felt-wine/buy/")

    assert balance(zoe) == 150
    assert re.search(r'things.css.*<body class="[^"]* felt-wine"', page.get("/").text, re.S)
    assert list(audit_collection()) == []


def test_a_thing_that_is_put_away_stays_owned(zoe):
    page = client_of(zoe)
    for action in ("felt-wine/buy", "felt-slate/buy", "felt-wine/put-away"):
        page.post(f"/collection/things/{action}/")
    assert Player.objects.get(pk=zoe.pk).felt == "felt-slate"

    page.post("/collection/things/felt-slate/put-away/")
    assert Player.objects.get(pk=zoe.pk).felt == ""

    page.post("/collection/things/felt-wine/use/")
    assert (Player.objects.get(pk=zoe.pk).felt, balance(zoe)) == ("felt-wine", 120)


def test_a_purchase_that_leaves_too_little_for_todays_attempts_warns_first(zoe, rounds):
    page = client_of(zoe)
    score(zoe, open_round(), 10)
    leave(zoe, 145)
    assert "warned" not in page.get("/collection/things/felt-wine/").text

    leave(zoe, 144)
    stale = page.post("/collection/things/felt-wine/buy/", follow=True).text

    assert "Rien n’a été acheté" in stale
    assert "qui en coûteraient encore 95" in stale
    assert balance(zoe) == 144
    page.post("/collection/things/felt-wine/buy/", {"warned": "1"})
    assert balance(zoe) == 94


def test_a_thing_too_dear_says_what_is_missing(zoe):
    text = client_of(zoe).post("/collection/things/portrait-owl/buy/", follow=True).text

    assert "coûte 250 jetons, et vous en avez 200" in text
    assert "Il vous manque 50 jetons" in text
    assert refusal_of(shop.use, zoe, THINGS["portrait-owl"]).code == "not_owned"


def test_a_program_lists_and_buys(zoe):
    api = Api(zoe)
    listed = {thing["id"]: thing["price"] for thing in api.get("collection/")["results"]}

    bought = [api.call("PUT", "me/collection/tiles-pearl/") for _ in range(2)]

    assert listed == {thing.id: thing.price for thing in THINGS.values()}
    assert bought[0] == bought[1]
    assert (bought[0]["is_owned"], bought[0]["is_used"], balance(zoe)) == (True, True, 110)
    assert api.list("me/collection/", "id") == ["tiles-pearl"]
    assert api.refusal("PUT", "me/collection/portrait-fox/") == (409, "not_enough_tokens")
    assert api.refusal("PUT", "me/collection/unicorn/") == (404, "not_found")


@pytest.mark.django_db(transaction=True)
def test_two_taps_at_once_pay_once_and_two_things_cannot_overdraw(zoe):
    def buying(thing_id):
        return lambda: shop.buy(Player.objects.get(pk=zoe.pk), THINGS[thing_id])

    assert together(buying("felt-wine"), buying("felt-wine")) == [None, None]
    assert balance(zoe) == 150
    outcomes = together(buying("tiles-pearl"), buying("faces-garden"))

    assert set(outcomes) == {None, "not_enough_tokens"}
    assert (balance(zoe), zoe.purchases.count()) == (60, 2)
    assert list(audit_collection()) == []


def test_audit_finds_a_thing_that_was_not_paid_for_or_not_bought(zoe):
    Purchase.objects.create(player=zoe, thing="felt-stars", price=900)
    Player.objects.update(portrait="portrait-stag")

    assert list(audit_collection()) == [
        f"Entry purchase:felt-stars:{zoe.pk} should take 900",
        f"Player {zoe.pk} uses portrait-stag, which they have not bought",
    ]


def test_what_helps_to_see_is_free(zoe):
    page = client_of(zoe)

    page.post("/preferences/", {"light_theme": "on", "club_colours": "on"})

    assert re.search(r'light.css.*<body class="[^"]*club-colours', page.get("/").text, re.S)
    assert balance(zoe) == 200
