"""E-mails wait in the database, and the worker takes them to a real mail server."""

import json
import socket
from datetime import timedelta

import pytest
from django.core.mail import EmailMultiAlternatives, send_mail
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.test import Client
from django.utils import timezone

from accounts.email_addresses import confirmed_address, replace_address
from accounts.models import OutgoingEmail, Player
from accounts.outbox import sending
from accounts.privacy import registry
from accounts.privacy.deletion import delete_account
from accounts.tasks import clear_old_emails, send_emails
from games.models import DAY
from games.referees import reloaded
from games.turn_mail import tell_player_to_move
from tests.playing import send, table, with_address

from .admin_urls import url
from .racing import together
from .signing import can_sign_in, choose_password, is_signed_in, link_in, sign_up
from .smtp import SILENCE, mail_server

ADDRESS = "zoe@example.org"


@pytest.fixture(autouse=True)
def server(settings, clock):
    settings.SENDS_MAIL, settings.SITE_URL = True, "https://veillee.example"
    settings.EMAIL_BACKEND = "accounts.outbox.backend.OutboxBackend"
    settings.EMAIL_DELIVERY_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    with mail_server() as server:
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        yield server


def write(*names):
    for name in names:
        send_mail("Bonsoir", "À ce soir.", None, [f"{name}@example.org"])


def statuses():
    return list(OutgoingEmail.objects.order_by("pk").values_list("status", flat=True))


def send_after(clock, **delay):
    clock.traveller.shift(timedelta(**delay))
    send_emails()


def ask_reset():
    return Client().post("/accounts/password/reset/", {"email": ADDRESS}, follow=True).text


def test_a_sign_up_leaves_its_email_to_the_worker(client, server):
    page = sign_up(client, "Zoé", email=ADDRESS).text
    assert ("Un lien va partir" in page, server.connections) == (True, 0)
    assert "Le lien va partir" in client.get("/preferences/").text

    send_emails(), send_emails()

    [message] = server.received
    assert message["Subject"] == "Veillée\u00a0: confirmez votre adresse"
    assert "Bonjour Zoé" in message.get_content()
    assert "Le lien est parti le 10 mars 2027" in client.get("/preferences/").text
    client.post(link_in(message.get_content()))
    assert confirmed_address(Player.objects.get()) == ADDRESS


def test_a_mail_server_that_is_down_costs_nobody_their_account_or_link(
    client, settings, clock, server
):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.EMAIL_PORT = deaf.getsockname()[1]
        sign_up(client, "Zoé", email=ADDRESS)
        send_emails()
    assert is_signed_in(client)
    page = client.post("/preferences/email/resend/", follow=True).text
    assert ("pas encore pu partir" in page, "est parti" in page) == (True, False)

    settings.EMAIL_PORT = server.server_address[1]
    send_after(clock, minutes=1)

    assert server.recipients == [ADDRESS]


def test_a_refused_confirmation_is_said_to_have_failed_and_can_be_asked_again(
    client, clock, server
):
    server.answers["rcpt"] = "550 no such user"
    sign_up(client, "Zoé", email=ADDRESS)
    send_emails()
    assert "Le lien n’a pas pu partir" in client.get("/preferences/").text

    clock.set("12:04")
    page = client.post("/preferences/email/resend/", follow=True).text

    assert ("Le lien va partir" in page, "n’a pas pu partir" in page) == (True, False)


def test_a_refusal_is_never_followed_by_word_that_a_link_has_left(client, server, noel):
    server.answers["rcpt"] = "550 no such user"
    with_address(noel, ADDRESS)
    sign_up(client, "Zoé", email="autre@example.org")
    send_emails()

    resent, reset = client.post("/preferences/email/resend/", follow=True).text, ask_reset()

    assert ("n’a pas pu partir" in resent, "est parti" in resent) == (True, False)
    assert ("va y être envoyé" in reset, "n’a pas pu" in reset) == (True, False)


def test_any_message_of_djangos_arrives_whole(server):
    message = EmailMultiAlternatives("Été", "Un\ndeux", to=[ADDRESS], bcc=["lea@example.org"])
    message.attach_alternative("<p>Été</p>", "text/html")
    message.attach("octets.bin", bytes(range(256)))
    assert message.send() == 1

    send_emails()

    first, second = server.received
    assert (first["Subject"], first["Bcc"], second["To"]) == ("Été", None, ADDRESS)
    assert first.get_body(["html"]).get_content() == "<p>Été</p>"
    assert [it.get_content() for it in first.iter_attachments()] == [bytes(range(256))]


def test_an_email_is_rolled_back_with_what_it_tells_of():
    with transaction.atomic():
        write("zoe")
        transaction.set_rollback(True)

    assert statuses() == []


@pytest.mark.parametrize("step", ["greeting", "rcpt", "message"])
def test_a_silent_server_costs_one_time_out_for_all_that_waits(settings, clock, server, step):
    settings.EMAIL_TIMEOUT, server.answers[step] = 0.1, SILENCE
    write(*range(22))

    send_emails(), send_emails()

    assert OutgoingEmail.objects.delayed().count() == 22
    assert OutgoingEmail.objects.exclude(tried_at=None).count() == 1
    settings.EMAIL_TIMEOUT, server.answers = 20, {}
    send_after(clock, minutes=1)
    assert sorted(server.recipients) == sorted(f"{number}@example.org" for number in range(22))


def test_an_email_that_closes_the_connection_does_not_block_the_others(clock, server):
    server.answers["poison"] = "421 closing"
    write("poison", "lea")

    send_emails(), send_after(clock, minutes=1)

    assert server.recipients == ["lea@example.org"]


@pytest.mark.parametrize(
    ("step", "answer", "ends"),
    [
        ("zoe", "550 no such user", ["failed", "sent"]),
        ("zoe", "451 come back later", ["waiting", "sent"]),
        ("message", "554 spam", ["failed", "failed"]),
        ("auth", "535 wrong password", ["waiting", "waiting"]),
        ("quit", "500 what?", ["sent", "sent"]),
    ],
)
def test_each_answer_has_its_consequence(settings, server, step, answer, ends):
    if step == "auth":
        settings.EMAIL_HOST_USER = settings.EMAIL_HOST_PASSWORD = "veillee"
    server.answers[step] = answer
    write("zoe", "lea")

    send_emails()

    assert (statuses(), server.connections) == (ends, 1)


def test_tries_grow_further_apart_and_stop_after_three_days(clock, server):
    server.answers["greeting"] = "421 busy"
    write("zoe")
    waits = []
    for _ in range(7):
        send_emails()
        waits.append(OutgoingEmail.objects.get().next_try_at - timezone.now())
        send_after(clock, seconds=waits[-1].total_seconds() - 1)
        clock.traveller.shift(1)

    send_after(clock, days=3)

    assert [wait.seconds // 60 for wait in waits] == [1, 2, 4, 8, 16, 30, 30]
    assert (statuses(), server.connections) == (["failed"], 7)


def test_an_email_does_not_wait_for_a_clock_that_was_a_year_ahead(clock, server):
    clock.set("2028-03-10 12:00")
    write("zoe")
    clock.set("12:00")

    send_emails()

    assert server.recipients == [ADDRESS]


def test_an_email_whose_worker_was_killed_goes_when_its_lease_ends(clock, server):
    write("zoe")
    next(sending._claimed())

    send_after(clock, minutes=14)
    assert server.recipients == []
    send_after(clock, minutes=1)
    assert server.recipients == [ADDRESS]


def test_an_email_that_cannot_be_handled_does_not_block_the_others(server):
    write("zoe", "lea")
    OutgoingEmail.objects.filter(address=ADDRESS).update(kind="turn", reference="damaged")

    send_emails()

    assert statuses() == ["waiting", "sent"]


@pytest.mark.django_db(transaction=True)
def test_two_workers_send_each_email_once(server):
    write("zoe", "lea", "eve")

    together(send_emails, send_emails)

    assert sorted(server.recipients) == ["eve@example.org", "lea@example.org", ADDRESS]


@pytest.mark.django_db(transaction=True)
def test_the_worker_holds_no_database_connection_while_it_talks(server):
    workers, held = connections[DEFAULT_DB_ALIAS], []
    server.on_step = lambda step: held.append(workers.connection is not None)
    write("zoe", "lea")

    send_emails()

    assert (set(held), statuses()) == ({False}, ["sent", "sent"])


def test_only_the_last_reset_link_is_sent_and_its_notice_follows(server, zoe):
    with_address(zoe, ADDRESS)
    assert "un lien va y être envoyé" in ask_reset()
    ask_reset()

    send_emails()

    [message] = server.received
    assert choose_password(link_in(message.get_content()))
    send_emails()
    assert "mot de passe a été changé" in server.received[1]["Subject"]


@pytest.mark.parametrize(
    "change",
    [
        lambda zoe: can_sign_in("Zoé"),
        lambda zoe: replace_address(zoe, "autre@example.org"),
        lambda zoe: Player.objects.update(is_active=False),
    ],
    ids=["signed in", "moved", "suspended"],
)
def test_a_reset_link_that_no_longer_works_is_not_sent(server, zoe, change):
    with_address(zoe, ADDRESS)
    ask_reset()

    change(zoe)
    send_emails()

    assert (statuses(), server.connections) == (["obsolete"], 0)


def test_a_mistyped_address_that_was_corrected_gets_nothing(client, server):
    sign_up(client, "Zoé", email="faute@example.org")

    replace_address(Player.objects.get(), ADDRESS)
    send_emails()

    assert (statuses(), server.connections) == (["obsolete"], 0)


@pytest.mark.parametrize(
    ("change", "end"),
    [
        (lambda zoe, game: None, "sent"),
        (lambda zoe, game: send(zoe, game, "pass"), "obsolete"),
        (lambda zoe, game: Player.objects.update(wants_turn_mail=False), "obsolete"),
    ],
    ids=["waiting", "played", "unsubscribed"],
)
def test_a_turn_is_told_once_and_only_while_it_is_wanted(server, zoe, noel, change, end):
    game = reloaded(table(with_address(zoe, ADDRESS), noel, turn_time=DAY))
    tell_player_to_move(game), tell_player_to_move(game)

    change(zoe, game)
    send_emails()

    assert statuses() == [end]
    assert ["List-Unsubscribe" in it for it in server.received] == [True] * (end == "sent")


def test_a_link_is_shown_to_nobody_and_erased_once_sent(staff, clock, zoe):
    with_address(zoe, ADDRESS)
    ask_reset()
    email = OutgoingEmail.objects.get()
    assert email.reference.encode() in bytes(email.content)
    texts = [
        staff.get(url(email, "changelist")).text,
        staff.get(url(email, "change", email.pk)).text,
        json.dumps(json.loads("".join(registry.as_json(zoe)))["emails"]),
    ]
    assert [(ADDRESS in it, email.reference in it) for it in texts] == [(True, False)] * 3
    assert staff.get(url(email, "changelist"), {"reference__startswith": "a"}).status_code == 400

    send_emails(), clear_old_emails()

    email.refresh_from_db()
    assert (email.status, bytes(email.content), email.reference) == ("sent", b"", "")
    clock.traveller.shift(timedelta(days=7))
    clear_old_emails()
    assert statuses() == []


def test_a_site_that_lost_its_mail_server_claims_to_send_nothing(settings, clock):
    write("zoe")
    settings.SENDS_MAIL = False

    send_after(clock, days=3), clear_old_emails()

    email = OutgoingEmail.objects.get()
    assert (email.status, bytes(email.content)) == ("failed", b"")


def test_a_deleted_player_is_in_no_email(zoe, noel):
    with_address(zoe, ADDRESS), with_address(noel, "noel@example.org")
    ask_reset(), write("zoe")
    tell_player_to_move(reloaded(table(noel, zoe, turn_time=DAY)))

    delete_account(Player.objects.get(pk=zoe.pk))

    left = OutgoingEmail.objects.get()
    assert (left.player, left.status, bytes(left.content)) == (noel, "obsolete", b"")
