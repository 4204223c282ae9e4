"""Addresses, and passwords lost or changed."""

from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.test import Client
from django.test.signals import template_rendered
from django.utils.translation import get_language

from accounts.email_addresses import confirmed_address
from accounts.login.emails import STAFF_CHANGES, tell_of_staff_change
from accounts.mail import send as send_to_player
from accounts.models import Player
from championship.club.models import Club
from tests.playing import PASSWORD, new_player, with_address

from .admin_urls import confirm, url
from .signing import (
    NEW_PASSWORD,
    can_sign_in,
    choose_password,
    client_of,
    is_signed_in,
    link_in,
    sign_in,
    sign_up,
)

ADDRESS = "zoe@example.org"


@pytest.fixture(autouse=True)
def mail_server(settings, clock):
    settings.SENDS_MAIL, settings.SITE_URL = True, "https://veillee.example"


def ask_reset(address):
    page = Client().post("/accounts/password/reset/", {"email": address}, follow=True)
    return page.text.replace(str(page.context["csrf_token"]), "")


def change_address(client, address, password=PASSWORD):
    fields = {"email": address, "password": password}
    return client.post("/accounts/email/", fields, follow=True).text


def test_a_newcomer_plays_at_once_and_confirms_their_address_later(client, mailoutbox):
    assert "Un lien va partir" in sign_up(client, "D'Artagnan", email="Zoe@Example.org").text
    [mail] = mailoutbox
    assert (mail.to, mail.subject) == ([ADDRESS], "Veillée\u00a0: confirmez votre adresse")
    assert "Bonjour D'Artagnan" in mail.body
    link = link_in(mail.body)
    assert link.startswith("https://veillee.example/")
    assert "Je confirme" in client.get(link).text
    assert confirmed_address(Player.objects.get()) == ""

    assert "adresse est confirmée" in client.post(link, follow=True).text

    assert confirmed_address(Player.objects.get()) == ADDRESS
    assert "ne sert plus" in client.get(link).text
    assert can_sign_in(" ZOE@example.org ")


def test_claiming_an_address_keeps_nobody_from_it(clock, mailoutbox):
    sign_up(Client(), "Intrus", email=ADDRESS)
    clock.set("12:05")
    sign_up(owner := Client(), "Zoé", email=ADDRESS)
    squatters, own = (link_in(mail.body) for mail in mailoutbox)

    owner.post(own)

    assert "Adresse déjà prise" in Client().get(squatters).text
    Client().post(squatters)
    assert [confirmed_address(it) for it in Player.objects.order_by("pk")] == ["", ADDRESS]
    sign_in(client := Client(), ADDRESS)
    assert "<b>Zoé</b>" in client.get("/preferences/").text


def test_a_reset_goes_only_to_a_confirmed_address_and_the_page_does_not_tell(mailoutbox, zoe):
    new_player("Léa", email="lea@example.org")
    with_address(zoe, ADDRESS)

    pages = {ask_reset(it) for it in (ADDRESS, "lea@example.org", "personne@example.org")}

    assert (len(pages), [mail.to for mail in mailoutbox]) == (1, [[ADDRESS]])


@pytest.mark.parametrize(
    ("club", "signed"), [("", "Veillée"), ("L'Amicale & <co>", "L'Amicale & <co>"), ("A\nB", "A B")]
)
def test_subjects_begin_with_the_clubs_name(mailoutbox, zoe, club, signed):
    Club.objects.update_or_create(pk=1, defaults={"name": club})
    with_address(zoe, ADDRESS)

    ask_reset(ADDRESS)
    sign_up(Client(), "Léa", email="lea@example.org")
    tell_of_staff_change(zoe, next(iter(STAFF_CHANGES)))

    assert [mail.subject.partition(" :")[0] for mail in mailoutbox] == [signed] * 3


def test_a_link_leads_to_the_site_whatever_host_the_request_names(settings, mailoutbox, staff, zoe):
    settings.ALLOWED_HOSTS = ["*"]
    with_address(zoe, ADDRESS)
    forged = Client(headers={"Host": "ailleurs.example"})

    forged.post("/accounts/password/reset/", {"email": ADDRESS})
    sign_up(forged, "Léa", email="lea@example.org")

    texts = [*(mail.body for mail in mailoutbox), confirm(staff, "give_reset_link", zoe).text]
    assert [link_in(text).split("/")[2] for text in texts] == ["veillee.example"] * 3


def test_a_letter_is_in_its_readers_language_whoever_asks_for_it(mailoutbox):
    languages = []

    def note_language(template, **signal):
        if (template.name or "").endswith("_message.txt"):
            languages.append(get_language())

    template_rendered.connect(note_language)
    sign_up(Client(headers={"Accept-Language": "en"}), "Zoe", email=ADDRESS)
    Client().post(link_in(mailoutbox[0].body))
    page = ask_reset(ADDRESS)
    template_rendered.disconnect(note_language)

    assert (languages, '<html lang="fr">' in page) == (["en-gb", "en-gb"], True)


def test_a_reset_link_works_once_signs_out_every_device_and_ends_a_lockout(mailoutbox, zoe):
    elsewhere = client_of(with_address(zoe, ADDRESS))
    for _ in range(5):
        can_sign_in("Zoé", "oublié")
    ask_reset(ADDRESS)
    link = link_in(mailoutbox[0].body)

    assert (choose_password(link), choose_password(link, "encore un autre")) == (True, False)

    assert can_sign_in("Zoé", NEW_PASSWORD)
    assert not is_signed_in(elsewhere)
    assert "mot de passe a été changé" in mailoutbox[1].subject


def test_the_old_address_serves_until_the_new_is_confirmed_and_is_then_told(mailoutbox, zoe):
    client = client_of(with_address(zoe, ADDRESS))
    assert "pas votre mot de passe" in change_address(client, "autre@example.org", "non")
    change_address(client, "faute@example.org")
    assert "new@example.org attend" in change_address(client, "new@example.org")
    assert confirmed_address(zoe) == ADDRESS
    mistyped, new = (link_in(mail.body) for mail in mailoutbox)

    client.post(new)

    assert "ne sert plus" in client.get(mistyped).text
    assert (can_sign_in("new@example.org"), can_sign_in(ADDRESS)) == (True, False)
    assert (mailoutbox[-1].to, "a été changée" in mailoutbox[-1].body) == ([ADDRESS], True)


def test_an_address_can_be_taken_back(mailoutbox, zoe):
    change_address(client_of(with_address(zoe, ADDRESS)), "")

    assert (Player.objects.get().email, zoe.emailaddress_set.count()) == ("", 0)
    assert "a été retirée" in mailoutbox[0].subject


def test_an_address_given_before_there_was_a_mail_server_is_confirmed_after(
    settings, mailoutbox, zoe
):
    settings.SENDS_MAIL, client = False, client_of(zoe)
    for address in ("old@example.org", ADDRESS):
        assert "confirm" not in change_address(client, address)
    assert (can_sign_in(ADDRESS), can_sign_in("old@example.org")) == (True, False)

    settings.SENDS_MAIL = True
    client.post("/preferences/email/resend/")
    assert "déjà d’être demandé" in client.post("/preferences/email/resend/", follow=True).text

    [mail] = mailoutbox
    client.post(link_in(mail.body))
    assert confirmed_address(zoe) == ADDRESS


def test_an_address_that_no_mail_can_go_to_costs_nobody_their_account(client, settings):
    settings.EMAIL_BACKEND = "accounts.outbox.backend.OutboxBackend"

    # Django's form takes a domain that mixes two directions of writing, and its mailer does not.
    assert "n’a pas pu vous envoyer" in sign_up(client, "Zoé", email="zoe@a\u05d0.fr").text
    assert is_signed_in(client)


@pytest.fixture
def volunteer(client):
    player = new_player("Margot", is_staff=True)
    player.groups.add(Group.objects.get(name="Bénévoles"))
    client.force_login(player)
    return client


def test_staff_hand_over_a_link_that_works_once_and_is_not_in_the_log(volunteer, settings, zoe):
    settings.SENDS_MAIL = False

    link = link_in(confirm(volunteer, "give_reset_link", zoe).text)

    assert (choose_password(link), choose_password(link)) == (True, False)
    assert can_sign_in("Zoé", NEW_PASSWORD)
    assert "/accounts/" not in LogEntry.objects.get(object_id=zoe.pk).change_message


@pytest.mark.parametrize("rank", ["is_staff", "is_superuser"])
def test_a_volunteer_cannot_take_a_colleagues_account_even_with_an_older_link(volunteer, zoe, rank):
    link = link_in(confirm(volunteer, "give_reset_link", zoe).text)

    Player.objects.filter(pk=zoe.pk).update(**{rank: True})

    assert not choose_password(link)
    assert "demandez au propriétaire" in confirm(volunteer, "give_reset_link", zoe).text


def test_a_link_is_for_one_player_and_three_days(volunteer, clock, zoe, noel):
    both = {"action": "give_reset_link", "_selected_action": [zoe.pk, noel.pk]}
    assert "une seule ligne" in volunteer.post(url(zoe, "changelist"), both, follow=True).text
    link = link_in(confirm(volunteer, "give_reset_link", zoe).text)

    clock.traveller.shift(timedelta(days=3, seconds=1))

    assert not choose_password(link)


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_unsubscribing_in_one_click_is_offered_over_https_only(settings, mailoutbox, zoe, scheme):
    settings.SITE_URL = f"{scheme}://veillee.example"

    send_to_player(zoe, ADDRESS, "Bonsoir", "À vous.")

    headers = mailoutbox[0].extra_headers
    assert headers["List-Unsubscribe"].startswith(f"<{scheme}://")
    assert ("List-Unsubscribe-Post" in headers) == (scheme == "https")
