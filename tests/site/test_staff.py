import csv
import io
from uuid import uuid4

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission

from accounts.models import Player
from championship.export import as_text
from championship.models import Attempt, Round, Sanction, Standing
from championship.templatetags.dashboard import dashboard
from games.tasks import sweep_games
from tests.playing import balance, new_player

from .admin_urls import act, confirm, url
from .championship import play_freecell, score


def volunteer(client, *permissions):
    player = new_player("Bénévole", is_staff=True)
    granted = Permission.objects.filter(codename__startswith="view_").exclude(
        codename="view_dashboard"
    )
    player.user_permissions.set([*granted, *Permission.objects.filter(codename__in=permissions)])
    client.force_login(player)
    return player


ACTIONS = [
    ("adjust_balance", "adjust_balance", lambda: Player.objects.get(username="Zoé")),
    ("suspend", "suspend_player", lambda: Player.objects.get(username="Zoé")),
    ("reinstate", "suspend_player", lambda: Player.objects.get(username="Zoé")),
    ("give_reset_link", "reset_password", lambda: Player.objects.get(username="Zoé")),
    ("disqualify", "disqualify_player", lambda: Standing.objects.get()),
    ("disqualify", "disqualify_player", lambda: Attempt.objects.get()),
    ("void", "void_round", lambda: Round.objects.get(kind="chevalet")),
    ("export", "export_ranking", lambda: Round.objects.get(kind="chevalet")),
]


@pytest.mark.parametrize(("action", "permission", "find"), ACTIONS)
def test_an_action_has_its_own_permission_asks_first_and_is_logged(
    client, zoe, rounds, action, permission, find
):
    score(zoe, rounds["chevalet"], 100)
    Player.objects.filter(pk=zoe.pk).update(is_active=action != "reinstate")
    user = volunteer(client, *{other for _, other, _ in ACTIONS} - {permission})
    confirm(client, action, find(), amount=5)
    assert not LogEntry.objects.exists()

    user.user_permissions.add(Permission.objects.get(codename=permission))
    assert "Confirmer" in act(client, action, find()).text
    assert not LogEntry.objects.exists()

    confirm(client, action, find(), amount=5)
    assert LogEntry.objects.get().user == user


def test_an_adjustment_needs_a_reason_happens_once_and_shows_in_the_wallet(staff, zoe):
    assert "obligatoire" in confirm(staff, "adjust_balance", zoe, amount=50, reason="").text
    assert "devenir négatif" in confirm(staff, "adjust_balance", zoe, amount=-201).text

    form = {"amount": 50, "reason": "<b>Tombola</b>", "request_id": uuid4()}
    for _ in range(2):
        confirm(staff, "adjust_balance", zoe, **form)

    assert balance(zoe) == 250
    staff.force_login(zoe)
    assert "&lt;b&gt;Tombola" in staff.get("/wallet/").text


def test_a_sanction_leaves_a_record_that_the_player_reads(staff, zoe, rounds):
    score(zoe, rounds["chevalet"], 100)

    confirm(staff, "disqualify", Standing.objects.get(), reason="Deux comptes")

    sanction = Sanction.objects.get()
    assert "Deux comptes" in staff.get(url(sanction, "change", sanction.pk)).text
    staff.force_login(zoe)
    assert "Deux comptes" in staff.get("/championship/chevalet/").text


def test_a_volunteer_can_neither_promote_nor_touch_a_colleague(client, zoe):
    owner = new_player("Hôte", is_staff=True, is_superuser=True)
    user = volunteer(client, "change_player", "suspend_player", "adjust_balance")

    client.post(url(zoe, "change", zoe.pk), {"username": "Zoé", "is_superuser": "on"})

    assert not Player.objects.get(pk=zoe.pk).is_superuser
    for player in (owner, zoe):
        assert client.get(f"/admin/accounts/player/{player.pk}/password/").status_code == 403
    assert "votre propre solde" in confirm(client, "adjust_balance", user, amount=5).text
    assert "demandez au propriétaire" in confirm(client, "suspend", owner).text
    assert "votre propre compte" in confirm(client, "suspend", user).text


def test_the_ranking_opens_in_a_french_excel_with_names_as_text(staff, rounds):
    for place, name in enumerate(["Éloïse", "007", "1-2", "Vrai", "mars 12"]):
        score(new_player(name), rounds["chevalet"], 300 - place)

    content = confirm(staff, "export", rounds["chevalet"]).content

    assert content.startswith(b"\xef\xbb\xbfRang provisoire;Joueur;")
    assert content.endswith(b"\r\n")
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=";"))
    assert rows[1] == ["1", "Éloïse", "300", "10/03/2027 12:00:00", "", ""]
    assert [row[1] for row in rows[2:]] == ['="007"', '="1-2"', '="Vrai"', '="mars 12"']
    assert as_text('=1+"2') == '="=1+""2"'


def test_identical_moves_and_an_inhuman_pace_are_flagged(staff, clock, zoe, noel, rounds):
    round_, lea = rounds["freecell"], new_player("Léa")

    def flagged(flag):
        page = staff.get(url(Attempt, "changelist"), {"flag": flag})
        return {str(attempt.player) for attempt in page.context["cl"].result_list}

    for _ in range(2):
        play_freecell(zoe, round_, wait=lambda: clock.traveller.shift(2))
    play_freecell(lea, round_, 0.05)
    assert flagged("any") == set()

    play_freecell(noel, round_)

    assert (flagged("twin"), flagged("hasty")) == ({"Zoé", "Noël"}, {"Noël"})


def test_the_dashboard_counts_the_day_and_warns_when_beat_stops(staff, clock, zoe, rounds):
    score(zoe, rounds["chevalet"], 100)
    sweep_games()

    today = dashboard()

    assert (today["players_today"], today["games_today"]) == (2, 1)
    assert (today["issued"], today["spent"]) == (400, 5)
    assert [round_.entries for round_ in today["rounds"]] == [1, 0]
    assert "ne bat plus" not in staff.get("/admin/").text
    clock.set("12:05")
    assert "ne bat plus" in staff.get("/admin/").text
    volunteer(staff)
    assert "Jetons émis" not in staff.get("/admin/").text


def test_the_ready_made_group_can_do_a_volunteers_work_and_no_more(zoe):
    zoe.groups.add(Group.objects.get(name="Bénévoles"))

    granted = {name.split(".")[1] for name in zoe.get_all_permissions()}

    assert {"view_dashboard", "view_entry", *(name for _, name, _ in ACTIONS)} <= granted
    assert (
        not {"change_player", "change_group", "change_tokensettings", "view_invitation"} & granted
    )


def test_a_volunteer_writes_the_notice_but_not_the_legal_pages(client):
    player = new_player("Margot", is_staff=True)
    player.groups.add(Group.objects.get(name="Bénévoles"))
    client.force_login(player)

    client.post("/admin/config/notice/", {"french": "Crêpes à 20 h"})

    assert "Crêpes à 20 h" in client.get("/").text
    assert client.post("/admin/config/legalnotice/", {"french": "Moi"}).status_code == 403


def test_only_an_owner_gives_a_reserved_name_and_a_change_of_name_is_remembered(staff, zoe):
    owner = Player.objects.get(is_superuser=True)
    volunteer(staff, "change_player")
    assert "passer pour" in staff.post(url(zoe, "change", zoe.pk), {"username": "Équipe"}).text

    staff.force_login(owner)
    staff.post(url(zoe, "change", zoe.pk), {"username": "Équipe", "email": "E@example.org"})

    assert zoe.former_names.get().name == "Zoé"
    assert list(zoe.emailaddress_set.values_list("email", "verified")) == [("e@example.org", False)]
