"""What a visitor does on the account's pages."""

import re
import time

from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal import auth as totp
from django.test import Client

from tests.playing import PASSWORD

NEW_PASSWORD = "sous la lampe"
SECRET = "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP"


def sign_up(client, name, **fields):
    data = {"username": name, "password1": PASSWORD, "password2": PASSWORD, **fields}
    return client.post("/accounts/signup/", data, follow=True)


def sign_in(client, login, password=PASSWORD, **request):
    return client.post("/accounts/login/", {"login": login, "password": password}, **request)


def is_signed_in(client):
    return client.get("/preferences/").status_code == 200


def can_sign_in(login, password=PASSWORD, **request):
    sign_in(client := Client(), login, password, **request)
    return is_signed_in(client)


def client_of(player):
    client = Client()
    client.force_login(player)
    return client


def link_in(text):
    return re.search(r"https?://[^\s<]+/accounts/[^\s<]+", text)[0]


def choose_password(link, password=NEW_PASSWORD):
    """Follow a reset link. Return whether it still worked."""
    client = Client()
    page = client.get(link, follow=True)
    if "Ce lien ne sert plus" in page.text:
        return False
    fields = {"password1": password, "password2": password}
    return client.post(page.request["PATH_INFO"], fields).url == "/accounts/login/"


def with_two_factor(player):
    """Return the recovery codes."""
    totp.TOTP.activate(player, SECRET)
    return RecoveryCodes.activate(player).get_unused_codes()


def code_on_phone(secret=SECRET):
    return totp.format_hotp_value(totp.hotp_value(secret, int(time.time()) // 30))
