import re

import pytest
from django.contrib.auth.models import Permission
from django.core import serializers
from django.utils import timezone

from accounts import ledger
from accounts.api.keys import MOST_KEYS
from accounts.api.models import ApiKey
from accounts.login.reset_links import reset_path
from accounts.models import Entry, Player
from accounts.moderation import set_suspended
from tests.playing import new_player

from .api import Api
from .signing import can_sign_in, choose_password

PAGE = "/preferences/api/"


def act(client, action, key):
    values = {"action": action, "_selected_action": key.pk, "reason": "Vu", "request_id": "0" * 32}
    return client.post("/admin/api/apikey/", values)


def test_a_key_is_shown_once_and_stored_nowhere(client, zoe):
    client.force_login(zoe)

    response = client.post(PAGE, {"name": "<b>Mon robot"})

    (secret,) = re.findall(r"veillee_\w{40}", response.text)
    assert "no-store" in response["Cache-Control"]
    assert "&lt;b&gt;Mon robot" in response.text
    stored = serializers.serialize("json", ApiKey.objects.all()) + str(client.session.items())
    assert secret[12:] not in stored + client.get(PAGE).text
    me = client.get("/api/v1/me/", headers={"Authorization": f"bearer {secret}"}).json()
    assert me == {"name": "Zoé", "balance": 200, "key_name": "<b>Mon robot", "may_compete": False}
    assert "Dernière utilisation le 10 mars 2027" in client.get(PAGE).text


@pytest.mark.parametrize(
    ("held", "name", "reason"),
    [
        (1, " ", "Donnez un nom"),
        (1, "Essai 0", "déjà une clé"),
        (MOST_KEYS, "A", "10 clés au plus"),
    ],
)
def test_a_key_that_cannot_be_made_is_explained(client, zoe, held, name, reason):
    for _ in range(held):
        Api(zoe)
    client.force_login(zoe)

    assert reason in client.post(PAGE, {"name": name}).text
    assert zoe.api_keys.count() == held


def test_a_player_revokes_their_own_key_and_nobody_elses(client, zoe, noel):
    hers, his = Api(zoe), Api(noel)
    client.force_login(zoe)

    for api in (hers, his):
        client.post(f"{PAGE}{api.key.pk}/revoke/")

    assert hers.refusal("GET", "me/") == (401, "key_invalid")
    assert his.get("me/")["name"] == "Noël"


def test_a_key_is_dead_while_its_account_is_suspended_or_deleted(zoe, noel):
    api = Api(zoe)

    set_suspended(zoe, True, by=noel)
    assert api.refusal("GET", "me/") == (401, "key_invalid")
    set_suspended(zoe, False, by=noel)
    assert api.get("me/")
    Player.objects.update(deleted_at=timezone.now())
    assert api.refusal("GET", "me/") == (401, "key_invalid")


def test_a_new_password_revokes_the_keys_that_the_old_one_could_have_made(zoe, noel):
    hers, his = Api(zoe), Api(noel)
    assert can_sign_in("Zoé")
    assert hers.get("me/")

    assert choose_password(reset_path(Player.objects.get(pk=zoe.pk)))

    assert hers.refusal("GET", "me/") == (401, "key_invalid")
    assert his.get("me/")


def test_neither_a_cookie_nor_an_address_stands_for_a_key_nor_a_key_for_a_session(client, zoe):
    api = Api(zoe)
    assert client.get(PAGE, headers=api.headers).status_code == 302
    client.force_login(zoe)

    response = client.get(f"/api/v1/me/?key={api.secret}&access_token={api.secret}")

    assert (response.status_code, response.json()["error"]["code"]) == (401, "key_missing")
    assert response["WWW-Authenticate"] == "Bearer"


def test_staff_admit_exclude_and_revoke_a_key(staff, zoe):
    api = Api(zoe)
    assert api.key.digest not in staff.get(f"/admin/api/apikey/{api.key.pk}/change/").text

    act(staff, "admit", api.key)
    assert api.get("me/")["may_compete"]
    act(staff, "exclude_again", api.key)
    assert not api.get("me/")["may_compete"]
    act(staff, "revoke", api.key)
    assert api.refusal("GET", "me/") == (401, "key_invalid")


def test_a_volunteer_needs_the_permission_and_cannot_admit_their_own_key(client, zoe):
    volunteer = new_player("Aimé", is_staff=True)
    own, hers = Api(volunteer), Api(zoe)
    client.force_login(volunteer)

    for codename, expected in (("view_apikey", False), ("admit_apikey", True)):
        volunteer.user_permissions.add(Permission.objects.get(codename=codename))
        act(client, "admit", hers.key)
        act(client, "admit", own.key)
        assert (hers.get("me/")["may_compete"], own.get("me/")["may_compete"]) == (expected, False)


def test_using_a_key_is_a_visit(clock, zoe):
    api = Api(zoe)
    ledger.post(zoe.pk, -170, Entry.Reason.ADJUSTMENT, "test")
    assert api.get("me/")["balance"] == 30
    clock.set("21:30")

    assert api.get("me/")["balance"] == 100
    assert list(Player.objects.here()) == [zoe]
    assert api.list("me/ledger/", "reason") == ["top-up", "adjustment", "welcome"]
