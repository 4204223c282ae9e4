"""What needs real commits: sockets that close, and requests that race."""

from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest
from django.test import Client

from accounts.models import AccessSettings, Invitation, Player
from accounts.privacy.deletion import delete_account
from tests.playing import PASSWORD, new_player, table

from .racing import together
from .signing import NEW_PASSWORD, is_signed_in, sign_up

pytestmark = pytest.mark.django_db(transaction=True)


def test_logging_out_closes_that_sessions_sockets_and_no_other(open_page, zoe, noel):
    game = table(zoe, noel)
    here, elsewhere = open_page(zoe, game), open_page(zoe, game)
    here.view(), elsewhere.view()

    here.client.post("/accounts/logout/")

    assert here.is_closed()
    elsewhere.send(1, "pass")
    while elsewhere.view()["number"] == 0:
        pass


def test_a_new_password_closes_the_other_sessions_sockets(open_page, client, zoe):
    elsewhere = open_page(zoe)
    elsewhere.next("pong")
    client.force_login(zoe)

    fields = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    client.post("/accounts/password/change/", fields)

    assert elsewhere.is_closed()
    assert (is_signed_in(client), is_signed_in(elsewhere.client)) == (True, False)


def test_deleting_an_account_closes_its_sockets_and_tells_the_opponent(open_page, zoe, noel):
    game = table(zoe, noel)
    own, opponents = open_page(zoe, game), open_page(noel, game)
    own.view(), opponents.view()

    delete_account(zoe)

    assert own.is_closed()
    while opponents.view()["number"] == 0:
        pass


def test_a_forged_header_gains_nothing_though_uvicorn_believes_it(address, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login": "1/h/ip"}
    token, statuses = "a" * 32, []
    for number in (1, 2):
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": f"csrftoken={token}",
            "X-Forwarded-For": f"198.51.100.{number}",
        }
        connection = HTTPConnection(address)
        connection.request(
            "POST", "/accounts/login/", urlencode({"csrfmiddlewaretoken": token}), headers
        )
        statuses.append(connection.getresponse().status)
        connection.close()

    assert statuses == [200, 429]


def test_of_two_who_race_for_an_invitations_last_use_one_gets_in():
    AccessSettings.objects.create(signup="invitation")
    link = Invitation.objects.create().get_absolute_url()
    first, second = Client(), Client()
    first.get(link), second.get(link)

    together(lambda: sign_up(first, "Zoé"), lambda: sign_up(second, "Léa"))

    assert (Player.objects.count(), Invitation.objects.get().uses) == (1, 1)


def test_two_owners_cannot_each_leave_the_site_to_the_other():
    one, other = (new_player(name, is_staff=True, is_superuser=True) for name in ("Zoé", "Léa"))

    codes = together(lambda: delete_account(one), lambda: delete_account(other))

    assert codes == [None, "last_owner"]
