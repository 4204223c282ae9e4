import html
import re

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group

from accounts.models import Entry, Invitation, Player, TokenSettings
from championship.models import Attempt, ChampionshipSettings, QuestSettings, Round, Standing
from championship.schedule import keep_schedule
from games.models import Game
from tests.playing import PASSWORD, send

from .admin_urls import url
from .championship import enter, score


def every_page(client):
    for model in admin.site._registry:
        records = [url(model, "change", record.pk) for record in model.objects.all()]
        for path in [url(model, "changelist"), url(model, "changelist") + "?q=zoe", *records]:
            response = client.get(path, follow=True)
            assert response.status_code == 200, path
            yield response.text


def test_every_page_opens_and_none_gives_away_an_open_round(staff, zoe, rounds):
    secret_move = rounds["freecell"].solution[0]
    send(zoe, enter(zoe, rounds["freecell"]), secret_move, "quit")
    score(zoe, rounds["chevalet"], 100)
    rack = enter(zoe, rounds["chevalet"]).match.racks[1]

    pages = "".join(every_page(staff))

    for shown in (
        "Zoé",
        "FreeCell, 10/03/2027",
        "Essai au championnat",
        rounds["freecell"].seed_hash,
    ):
        assert shown in pages
    for secret in (*(round_.seed for round_ in rounds.values()), rack, f"1. {secret_move}"):
        assert secret not in pages


def test_a_closed_round_shows_its_seed_and_its_ranking(staff, clock, zoe, rounds):
    round_ = rounds["chevalet"]
    score(zoe, round_, 123)
    clock.set("21:00")
    keep_schedule()

    assert round_.seed in staff.get(url(round_, "change", round_.pk)).text
    assert ">123<" in staff.get(f"/admin/championship/standing/?round__id__exact={round_.pk}").text


def test_staff_set_every_adjustable_value(staff, rounds):
    prizes = {"first_prize": 30, "second_prize": 20, "third_prize": 10}
    for record, values in [
        (TokenSettings.get_solo(), {"welcome": 500, "top_up": 50}),
        (QuestSettings.get_solo(), prizes),
        (
            ChampionshipSettings.objects.get(kind="chevalet"),
            {"attempts_allowed": 3, "entry_fee": 0, "turn_minutes": 5, **prizes},
        ),
    ]:
        assert staff.post(url(record, "change", record.pk), values).status_code == 302
        record.refresh_from_db()
        assert {name: getattr(record, name) for name in values} == values


@pytest.mark.parametrize(
    "values", [{"attempts_allowed": 0}, {"entry_fee": -1}, {"first_prize": 10**10}]
)
def test_an_absurd_value_is_refused(staff, rounds, values):
    terms = ChampionshipSettings.objects.get(kind="freecell")
    sound = {name: value for name, value in vars(terms).items() if isinstance(value, int)}

    response = staff.post(url(terms, "change", terms.pk), {**sound, **values})

    assert list(response.context["adminform"].errors) == list(values)


def test_the_ledger_cannot_be_edited(staff):
    entry = Entry.objects.get()

    for path in (url(Entry, "add"), url(Entry, "change", entry.pk), url(Entry, "delete", entry.pk)):
        assert staff.post(path, {"amount": 1, "post": "yes"}).status_code == 403


def test_staff_add_a_player_but_not_a_namesake(staff, zoe):
    for name in ("Léa", "zoe"):
        staff.post(
            url(Player, "add"), {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        )

    assert sorted(map(str, Player.objects.all())) == ["Hôte", "Léa", "Zoé"]


def test_a_player_cannot_enter_the_admin(client, zoe):
    client.force_login(zoe)

    assert client.get("/admin/accounts/entry/").url.startswith("/admin/login/")


@pytest.mark.parametrize("model", [Round, Game, Attempt, Standing])
def test_a_list_cannot_be_filtered_on_a_secret(staff, rounds, model):
    secrets = ("seed__startswith", "solution__0", "state__icontains", "moves_digest", "game__seed")

    for lookup in (*secrets, "round__seed__gt"):
        assert staff.get(url(model, "changelist"), {lookup: "a"}).status_code == 400, lookup


def test_every_filter_that_a_list_offers_works(staff, zoe, rounds):
    score(zoe, rounds["chevalet"], 100)
    for model in admin.site._registry:
        path = url(model, "changelist")
        for query in set(re.findall(r'href="(\?[^"]+)"', staff.get(path, follow=True).text)):
            assert staff.get(path + html.unescape(query)).status_code == 200, (path, query)


def test_the_admin_is_in_sound_french(staff, zoe):
    newcomer = Player.objects.create_user("Léa")
    paths = [
        *(url(Entry, "changelist"), url(Player, "add"), url(Player, "change", newcomer.pk)),
        *(url(Group, "delete", Group.objects.get().pk), url(Invitation, "add")),
        *(url(Invitation, "changelist"), f"/admin/accounts/player/{zoe.pk}/password/"),
    ]

    pages = " ".join(staff.get(path).text for path in paths)

    text = html.unescape(re.sub("<[^>]+>", " ", pages))
    assert "2 écritures du registre" in text
    assert "Joueurs | Peut consulter" in text
    faults = r"None|modifiez|Can \w+|If disabled|object \(|de invitation|l’objet|\b0 \w+s\b|\w'\w+"
    assert re.findall(faults, text) == []
