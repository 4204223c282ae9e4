"""On SQLite every move waits for any open transaction, so none may hold slow work."""

import pytest
from django.contrib.admin.models import ADDITION, LogEntry
from django.contrib.auth.hashers import MD5PasswordHasher
from django.db import connection
from django.test import Client
from django.urls import get_resolver

from accounts.login.reset_links import reset_path
from accounts.models import AccessSettings, FlaggedText, Invitation, Player
from accounts.privacy import registry
from accounts.privacy.deletion import delete_account
from accounts.privacy.mentions import Mentions
from accounts.renaming import rename
from tests.playing import PASSWORD, new_player

from .admin_urls import url
from .signing import NEW_PASSWORD, can_sign_in, choose_password, client_of, sign_up

NEW = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}


class Watch:
    """Notes, for each call, whether a transaction was open besides the test's own."""

    def __init__(self):
        self.depth, self.calls = len(connection.atomic_blocks), []

    def around(self, function):
        def watched(*args, **kwargs):
            self.calls.append(len(connection.atomic_blocks) > self.depth)
            return function(*args, **kwargs)

        return watched


@pytest.fixture
def hashing(monkeypatch, clock):
    watch = Watch()
    monkeypatch.setattr(MD5PasswordHasher, "encode", watch.around(MD5PasswordHasher.encode))
    return watch


def test_an_invited_sign_up_hashes_once_and_outside_its_transaction(client, hashing):
    AccessSettings.objects.create(signup="invitation")
    client.get(Invitation.objects.create().get_absolute_url())

    sign_up(client, "Zoé")

    assert hashing.calls == [False]
    assert can_sign_in("Zoé")


@pytest.mark.parametrize("is_usable", [True, False])
def test_a_player_whom_staff_add_gets_the_password_or_none(staff, hashing, is_usable):
    fields = {"username": "Léa", "usable_password": str(is_usable).lower(), **NEW}

    staff.post(url(Player, "add"), fields)

    assert not any(hashing.calls)
    assert Player.objects.get(username="Léa").has_usable_password() == is_usable
    assert can_sign_in("Léa", NEW_PASSWORD) == is_usable


def test_a_reset_and_a_password_set_by_staff_hash_outside_any_transaction(
    staff, zoe, noel, hashing
):
    assert choose_password(reset_path(zoe))
    staff.post(f"/admin/accounts/player/{noel.pk}/password/", NEW)

    assert hashing.calls == [False, False]


def test_no_account_page_hashes_inside_a_transaction(hashing):
    """Every page of the account gets every field that could hold a password."""
    entries = (it for name in get_resolver().reverse_dict.values() for it in name[0])
    paths = {f"/{path}" for path, arguments in entries if not arguments}
    prefix, preferences = get_resolver().namespace_dict["accounts"]
    entries = (it for name in preferences.reverse_dict.values() for it in name[0])
    paths |= {f"/{prefix}{path}" for path, arguments in entries if not arguments}
    hashed = {}
    for number, path in enumerate(sorted(paths)):
        if not path.startswith(("/accounts/", f"/{prefix}")):
            continue
        player = new_player(f"Membre {number}")
        fields = {"login": player.username, "username": f"Nouveau {number}", **NEW}
        fields |= {"password": PASSWORD, "oldpassword": PASSWORD}
        hashing.calls.clear()
        for client in (Client(), client_of(player)):
            client.post(path, fields)
        if hashing.calls:
            hashed[path] = any(hashing.calls)

    assert [path for path, in_transaction in hashed.items() if in_transaction] == []
    assert {"/accounts/signup/", "/accounts/password/change/", "/preferences/delete/"} < {*hashed}


def log(staff, text):
    return LogEntry.objects.create(
        user=staff, action_flag=ADDITION, object_repr=text, change_message=text
    )


def test_a_deletion_reads_the_staff_log_before_its_transaction(monkeypatch, zoe, noel):
    for number in range(50):
        log(noel, f"Tombola {number}")
    named, watch = log(noel, "Merci Zoé"), Watch()
    monkeypatch.setattr(Mentions, "found_in", watch.around(Mentions.found_in))

    delete_account(zoe)

    named.refresh_from_db()
    assert (named.object_repr, FlaggedText.objects.get().text) == ("Merci …", "Merci Zoé")
    assert (watch.calls.count(False), watch.calls.count(True)) == (102, 2)


@pytest.mark.parametrize("name", ["Zoé", "Zélie"])
def test_what_is_written_during_that_reading_is_found_too(monkeypatch, zoe, noel, name):
    class Meanwhile(registry.Chapter):
        def search_ahead(self, mentions):
            rename(zoe, name)
            log(noel, f"Merci {name}")

    chapters = [*registry.chapters(), Meanwhile()]
    monkeypatch.setattr(registry, "chapters", lambda: chapters)

    delete_account(zoe)

    assert LogEntry.objects.get().object_repr == "Merci …"
    assert FlaggedText.objects.get().text == f"Merci {name}"
