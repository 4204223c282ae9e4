"""What an owner does to accounts: the site keeps an owner, and the player is told."""

from functools import partial
from io import StringIO

import pytest
from django.core.management import call_command

from accounts.email_addresses import confirmed_address
from accounts.models import Player
from accounts.moderation import set_suspended
from tests.playing import PASSWORD, new_player, with_address

from .admin_urls import confirm, url
from .racing import together
from .signing import NEW_PASSWORD, can_sign_in, client_of, link_in, with_two_factor

ADDRESS = "zoe@example.org"
RANKS = {"is_staff": "on", "is_superuser": "on"}
NO_PASSWORD = {"usable_password": "false", "unset-password": "1"}
NEW = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}


def edit(client, player, **fields):
    fields = {"username": player.username, "email": player.email, **fields}
    return client.post(url(player, "change", player.pk), fields, follow=True)


def set_password(client, player, fields):
    return client.post(f"/admin/accounts/player/{player.pk}/password/", fields, follow=True)


def owners():
    return Player.objects.filter(is_staff=True, is_superuser=True, is_active=True)


@pytest.mark.parametrize("kept", RANKS)
def test_the_only_owner_keeps_both_ranks_until_there_is_another(staff, zoe, kept):
    owner = owners().get()
    Player.objects.create_superuser("Sans mot de passe")

    assert "nommez d’abord un autre" in edit(staff, owner, **{kept: "on"}).text
    assert owners().contains(owner)

    edit(staff, zoe, **RANKS), edit(staff, owner, **{kept: "on"})
    assert not owners().contains(owner)


def test_the_only_owner_keeps_a_password(staff):
    assert "nommez d’abord un autre" in set_password(staff, owners().get(), NO_PASSWORD).text
    assert can_sign_in("Hôte")


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("way", ["demotion", "suspension"])
def test_two_owners_cannot_both_lose_the_admin_at_once(clock, way):
    pair = [new_player(name, is_staff=True, is_superuser=True) for name in ("Zoé", "Léa")]
    if way == "demotion":
        calls = [partial(edit, client_of(owner), owner) for owner in pair]
    else:
        calls = [partial(set_suspended, one, True, by=other) for one, other in (pair, pair[::-1])]

    together(*calls, write='UPDATE "accounts_player"')

    assert owners().count() == 1


@pytest.fixture
def reader(settings, zoe):
    settings.SENDS_MAIL = True
    with_address(zoe, ADDRESS).refresh_from_db()
    return zoe


def test_the_old_address_hears_of_the_new_which_is_asked_to_confirm(staff, reader, mailoutbox):
    edit(staff, reader, email="Zoe@Example.org")
    assert (mailoutbox, confirmed_address(reader)) == ([], ADDRESS)

    edit(staff, reader, email="new@example.org")

    notice, request = mailoutbox
    assert (notice.to, request.to) == ([ADDRESS], ["new@example.org"])
    assert "L’équipe du site a changé votre adresse" in notice.body
    client_of(reader).post(link_in(request.body))
    assert confirmed_address(reader) == "new@example.org"


@pytest.mark.parametrize(
    ("change", "news"),
    [
        (partial(edit, email=""), "retiré votre adresse"),
        (partial(edit, username="Zélie"), "changé votre pseudo"),
        (partial(set_password, fields=NEW), "changé votre mot de passe"),
        (partial(set_password, fields=NO_PASSWORD), "retiré votre mot de passe"),
        (lambda staff, zoe: confirm(staff, "lift_two_factor", zoe), "en deux étapes"),
        (lambda *_: call_command("disable_two_factor", "zoe", stdout=StringIO()), "en deux étapes"),
    ],
)
def test_a_player_hears_of_a_change_to_how_they_sign_in(staff, reader, mailoutbox, change, news):
    with_two_factor(reader)

    change(staff, reader)

    [mail] = mailoutbox
    assert (mail.to, news in mail.subject) == ([ADDRESS], True)


def test_a_refused_password_tells_nobody_and_staff_hear_who_cannot_be_told(
    staff, reader, noel, mailoutbox
):
    set_password(staff, reader, {"password1": "1", "password2": "2"})

    assert "ne peut pas prévenir Noël" in set_password(staff, noel, NEW).text
    assert mailoutbox == []


@pytest.fixture
def terminal(monkeypatch):
    """Run a command, type these answers, and return all that it said."""

    def run(arguments, *answers):
        screen, left = StringIO(), list(answers)

        def ask(prompt="Password: "):
            screen.write(prompt)
            return left.pop(0)

        monkeypatch.setattr("builtins.input", ask)
        monkeypatch.setattr("getpass.getpass", ask)
        monkeypatch.setattr("sys.stdin.isatty", lambda: True)
        call_command(*arguments, stdout=screen, stderr=screen)
        return screen.getvalue()

    return run


def test_createsuperuser_speaks_one_language(terminal, zoe):
    said = terminal(["createsuperuser"], "zoe", "!", "Hôte", "", "1", "1", "n", PASSWORD, PASSWORD)

    for text in ("That name is already taken", "Email address", "too short", "created"):
        assert text in said
    assert "seudo" not in said
    assert owners().get().username == "Hôte"


def test_changepassword_speaks_one_language_and_tells_the_player_in_theirs(
    terminal, reader, mailoutbox
):
    said = terminal(["changepassword", "zoe"], "1", "1", NEW_PASSWORD, NEW_PASSWORD)

    assert "too short" in said
    assert can_sign_in("Zoé", NEW_PASSWORD)
    assert "changé votre mot de passe" in mailoutbox[0].subject
