"""Who gets in: invitations, rate limits and the second step."""

import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import AccessSettings, Invitation, Player
from accounts.shared.client_ip import client_address
from tests.playing import PASSWORD, new_player

from .admin_urls import confirm, url
from .signing import (
    NEW_PASSWORD,
    can_sign_in,
    client_of,
    code_on_phone,
    is_signed_in,
    link_in,
    sign_in,
    sign_up,
    with_two_factor,
)


def set_access(**values):
    AccessSettings.objects.update_or_create(pk=1, defaults=values)


def invited(link):
    client = Client()
    client.get(link)
    return client


def test_a_closed_site_takes_nobody_new_even_with_an_invitation(staff):
    staff.post(url(AccessSettings, "change", 1), {"signup": "closed"})

    page = sign_up(invited(Invitation.objects.create().get_absolute_url()), "Léa")

    assert ("sont fermées" in page.text, Player.objects.count()) == (True, 1)
    assert can_sign_in("Hôte")


def test_an_invitation_lets_in_as_many_as_it_says(staff):
    set_access(signup="invitation")
    fields = {"most_uses": 2, "expires_at_0": "2027-03-11", "expires_at_1": "12:00"}
    link = link_in(staff.post(url(Invitation, "add"), fields, follow=True).text)
    assert "sur invitation" in sign_up(Client(), "Léa").text
    assert "n’existe pas" in sign_up(invited(link[:-2] + "/"), "Léa").text
    assert "déjà pris" in sign_up(invited(link), "Hôte").text

    pages = [sign_up(invited(link), name).text for name in ("Léa", "Ève", "Inès")]

    assert ["200 jetons" in page for page in pages] == [True, True, False]
    assert "a déjà servi" in pages[-1]


def test_a_made_up_invitation_stores_nothing():
    invited("/accounts/invitation/made-up/")

    assert not Session.objects.exists()


def test_an_invitation_expires(clock):
    set_access(signup="invitation")
    client = invited(Invitation.objects.create().get_absolute_url())

    clock.traveller.shift(timedelta(weeks=2))

    assert "a expiré" in sign_up(client, "Léa").text


@pytest.mark.parametrize(
    ("proxies", "header", "address"),
    [
        (0, "198.51.100.1", "192.0.2.9"),
        (1, "198.51.100.1", "198.51.100.1"),
        (1, "203.0.113.66, 198.51.100.1:4711", "198.51.100.1"),
        (2, "203.0.113.66, 2001:db8::1,192.0.2.8", "2001:db8::1"),
        (1, "[2001:db8::1]:443", "2001:db8::1"),
        (2, "198.51.100.1", "192.0.2.9"),
        (1, "", "192.0.2.9"),
        (1, "[unknown", "192.0.2.9"),
    ],
)
def test_only_declared_proxies_say_where_a_request_is_from(rf, settings, proxies, header, address):
    settings.PROXY_COUNT = proxies

    request = rf.get("/", REMOTE_ADDR="192.0.2.9", headers={"X-Forwarded-For": header})

    assert client_address(request) == address


@pytest.mark.parametrize(("proxies", "status"), [(0, 429), (1, 200)])
def test_players_behind_a_proxy_are_counted_apart(settings, zoe, proxies, status):
    settings.PROXY_COUNT, settings.ACCOUNT_RATE_LIMITS = proxies, {"login": "1/m/ip"}

    first, same, other = (
        sign_in(Client(), "Zoé", "non", headers={"X-Forwarded-For": f"198.51.100.{number}"})
        for number in (1, 1, 2)
    )

    assert (first.status_code, same.status_code, other.status_code) == (200, 429, status)
    assert "Un peu de patience" in same.text


def test_a_club_of_thirty_behind_one_address_signs_up_and_in_within_a_minute(clock):
    for number in range(30):
        client, name = Client(), f"Membre {number}"
        for password in ("1234", PASSWORD):
            fields = {"username": name, "password1": password, "password2": password}
            client.post("/accounts/signup/", fields)
        client = Client()
        statuses = [sign_in(client, name, it).status_code for it in ("non", "si", PASSWORD)]
        assert statuses == [200, 200, 302]


def test_five_wrong_passwords_shut_an_account_for_five_minutes_however_it_is_asked(clock, zoe):
    for port, name in enumerate(["Zoé", "zoe", "ZOE", "zoé", "Zoe"], start=1):
        sign_in(Client(), name, "non", REMOTE_ADDR=f"192.0.2.{port}", HTTP_HOST=f"localhost:{port}")

    assert "Trop de tentatives" in sign_in(Client(), "Zoé").text
    clock.set("12:06")
    assert can_sign_in("Zoé")


def test_a_page_left_open_gives_no_more_tries_at_the_password(zoe):
    client = client_of(zoe)
    for path in ["/accounts/password/change/"] * 3 + ["/preferences/delete/", "/accounts/email/"]:
        client.post(path, {"oldpassword": "non", "password": "non"})

    fields = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert "Trop de tentatives" in client.post("/accounts/password/change/", fields).text


def test_the_admin_has_no_door_of_its_own(client, zoe):
    new_player("Hôte", is_staff=True, is_superuser=True)
    volunteer = client_of(margot := new_player("Margot", is_staff=True))
    fields = {"username": "Hôte", "password": PASSWORD}

    response = client.post("/admin/login/?next=/admin/auth/", fields)
    volunteer.post("/admin/login/", fields)

    assert (response.url, is_signed_in(client)) == ("/accounts/login/?next=/admin/auth/", False)
    assert volunteer.session["_auth_user_id"] == str(margot.pk)
    assert volunteer.get("/admin/password_change/").url == "/accounts/password/change/"
    assert client_of(zoe).get("/admin/", follow=True).status_code == 403


def give_code(client, code, page="authenticate"):
    return client.post(f"/accounts/2fa/{page}/", {"code": code}, follow=True).text


def test_the_second_step_takes_each_code_once(zoe):
    spare = with_two_factor(zoe)[0]
    for code, gets_in in [
        ("", 0),
        (code_on_phone(), 1),
        (code_on_phone(), 0),
        (spare, 1),
        (spare, 0),
    ]:
        client = Client()
        assert sign_in(client, "Zoé").url == "/accounts/2fa/authenticate/"
        assert not is_signed_in(client)
        give_code(client, code)
        assert is_signed_in(client) == gets_in
    assert client.post("/accounts/2fa/authenticate/").status_code == 200


def test_codes_cannot_be_tried_without_end(client, zoe):
    with_two_factor(zoe)
    sign_in(client, "Zoé")
    for _ in range(5):
        give_code(client, "000000")

    assert "Trop de tentatives" in give_code(client, code_on_phone())


def test_staff_who_must_have_a_second_step_can_only_play_until_they_do(staff, zoe):
    elsewhere = client_of(Player.objects.get(is_staff=True))
    set_access(staff_need_two_factor=True)
    assert staff.get("/admin/").url == "/accounts/2fa/"
    confirm(staff, "suspend", zoe)
    assert (is_signed_in(staff), can_sign_in("Zoé")) == (True, True)

    assert "reauthenticate" in staff.get("/accounts/2fa/totp/activate/").url
    staff.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = re.search(r'id="secret">(\w+)', staff.get("/accounts/2fa/totp/activate/").text)[1]
    staff.post("/accounts/2fa/totp/activate/", {"code": code_on_phone(secret)})
    give_code(staff, code_on_phone(secret), "reauthenticate")

    assert staff.get("/admin/").status_code == 200
    elsewhere.post("/accounts/reauthenticate/", {"password": PASSWORD})
    for path in ("/admin/", "/accounts/2fa/recovery-codes/", "/accounts/2fa/totp/deactivate/"):
        assert elsewhere.get(path).url == f"/accounts/2fa/reauthenticate/?next={path}"


def test_only_an_owner_frees_someone_who_lost_their_phone(staff, zoe):
    with_two_factor(zoe)
    volunteer = new_player("Margot", is_staff=True)
    volunteer.user_permissions.set(volunteer.user_permissions.model.objects.all())
    confirm(client_of(volunteer), "lift_two_factor", zoe)
    assert not can_sign_in("Zoé")
    assert staff.get("/admin/mfa/authenticator/").status_code == 404

    confirm(staff, "lift_two_factor", zoe)

    assert can_sign_in("Zoé")


# The first is "Zoé" from a terminal in Latin-1.
@pytest.mark.parametrize("name", ["Zo\udce9", "Zo\0"], ids=["surrogate", "nul"])
def test_a_name_that_no_database_can_hold_is_nobodys(zoe, name):
    with pytest.raises(CommandError, match="No player is named"):
        call_command("disable_two_factor", name)


def test_an_owner_who_lost_their_own_phone_has_a_command(zoe):
    with_two_factor(zoe)

    call_command("disable_two_factor", "zoe")

    assert can_sign_in("Zoé")
    with pytest.raises(CommandError, match="does not use"):
        call_command("disable_two_factor", "zoe")
