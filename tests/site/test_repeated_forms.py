"""A form that is sent twice is done once, and its answer says what happened."""

from functools import partial
from uuid import uuid4

import pytest
from django.contrib.admin.models import LogEntry

from accounts.api.keys import create_key
from accounts.api.models import ApiKey
from accounts.email_addresses import confirmed_address
from accounts.login.reset_links import reset_path
from accounts.models import Invitation, Player
from championship.models import Standing
from config.middleware import repeated_forms
from games.models import Game
from tests.playing import PASSWORD, balance, new_player

from .admin_urls import confirm, url
from .browsing import Browser, path_of
from .championship import score
from .racing import together
from .signing import (
    NEW_PASSWORD,
    client_of,
    code_on_phone,
    is_signed_in,
    link_in,
    sign_up,
    with_two_factor,
)

NEW = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
NEW_GAMES = [
    ("/freecell/new/", {}),
    ("/chevalet/bot/", {"turn_time": 180, "level": 1}),
    ("/chevalet/tables/", {"turn_time": 180, "is_private": "on"}),
]


@pytest.mark.parametrize(("path", "fields"), NEW_GAMES)
def test_a_double_click_starts_one_game_and_a_new_page_another(zoe, path, fields):
    browser = Browser(zoe)

    page = browser.open("/").double_click(path, **fields)

    assert path_of(page) == Game.objects.get().get_absolute_url()
    browser.open("/").send(path, **fields)
    assert Game.objects.count() == 2


@pytest.mark.django_db(transaction=True)
def test_clicks_that_arrive_together_start_one_game(zoe):
    tab, places = Browser(zoe).open("/"), []

    def click():
        places.append(tab.send("/freecell/new/", through=tab.browser.twin(), follow=False).url)

    together(click, click, click, waits_in="_claim_or_await")

    assert places == [Game.objects.get().get_absolute_url()] * 3


def test_a_program_may_send_the_same_form_again(zoe):
    tab = Browser(zoe).open("/")

    tab.double_click("/freecell/new/", headers={"Accept": "*/*"})

    assert Game.objects.count() == 2


def test_a_repeat_that_has_waited_too_long_is_told_so(monkeypatch, rf):
    monkeypatch.setattr(repeated_forms, "MOST_PAUSES", 1)
    rf.cookies["csrftoken"] = "a"
    form = "csrfmiddlewaretoken=a", "application/x-www-form-urlencoded"
    request = rf.post("/", *form, headers={"Accept": "text/html"})
    # The second click comes while the view of the first is running.
    middleware = repeated_forms.RepeatedFormMiddleware(lambda request: middleware(request))

    answer = middleware(request)

    assert (answer.status_code, "s’en occupe encore" in answer.text) == (409, True)


def test_a_sign_up_sent_twice_signs_its_own_browser_in_and_no_other(clock):
    tab, other = Browser().open("/accounts/signup/"), Browser()
    other.open("/")

    page = tab.double_click(username="Zoé", **NEW)
    tab.send(through=other, username="Zoé", **NEW)

    assert path_of(page) == "/"
    assert (is_signed_in(tab.browser), is_signed_in(other)) == (True, False)


def test_a_new_password_sent_twice_is_confirmed_and_keeps_the_player_in(zoe):
    tab = Browser(zoe).open("/accounts/password/change/")

    page = tab.double_click(oldpassword=PASSWORD, **NEW)

    assert (path_of(page), "a été changé" in page.text) == ("/preferences/", True)


def test_a_reset_sent_twice_does_not_call_its_link_dead(zoe):
    browser = Browser()

    page = browser.open(browser.get(reset_path(zoe)).url).double_click(**NEW)

    assert (path_of(page), "a été changé" in page.text) == ("/accounts/login/", True)


def test_a_deletion_sent_twice_is_confirmed(zoe):
    page = Browser(zoe).open("/preferences/delete/").double_click(password=PASSWORD)

    assert "compte est supprimé" in page.text


def test_a_code_sent_twice_signs_in(zoe):
    with_two_factor(zoe)
    browser = Browser()
    browser.sign_in("Zoé")

    browser.open("/accounts/2fa/authenticate/").double_click(code=code_on_phone())

    assert is_signed_in(browser)


def test_a_second_step_that_is_already_on_or_off_leads_to_its_state(zoe, noel):
    with_two_factor(zoe)

    assert client_of(zoe).post("/accounts/2fa/totp/activate/").url == "/accounts/2fa/"
    assert client_of(noel).post("/accounts/2fa/totp/deactivate/").url == "/accounts/2fa/"


def test_an_address_saved_again_keeps_its_link_which_then_says_that_it_has_served(
    client, clock, settings, mailoutbox
):
    settings.SENDS_MAIL = True
    sign_up(client, "Zoé", email="zoe@example.org")
    client.post("/accounts/email/", {"email": "zoe@example.org", "password": PASSWORD})
    [mail] = mailoutbox

    client.post(link_in(mail.body))

    assert confirmed_address(Player.objects.get()) == "zoe@example.org"
    assert "a déjà servi" in client.post(link_in(mail.body), follow=True).text


def test_staff_add_one_invitation_and_are_told_of_a_player_added_twice(staff):
    tab = Browser(Player.objects.get()).open(url(Invitation, "add"))
    tab.double_click(most_uses=1, expires_at_0="01/01/2030", expires_at_1="10:00")
    pages = [staff.post(url(Player, "add"), {"username": "Léa", **NEW}) for _ in range(2)]

    assert Invitation.objects.count() == 1
    assert "déjà pris" in pages[1].text


def test_settings_saved_again_are_logged_once(staff):
    for _ in range(2):
        staff.post("/admin/accounts/tokensettings/", {"welcome": 1, "top_up": 2})

    assert LogEntry.objects.count() == 1


def test_an_adjustment_of_nothing_is_refused(staff, zoe):
    assert "autre que zéro" in confirm(staff, "adjust_balance", zoe, amount=0).text
    assert not LogEntry.objects.exists()


def suspended(player):
    Player.objects.filter(pk=player.pk).update(is_active=False)
    return player


def guarded(player):
    with_two_factor(player)
    return player


def key_of(player, **fields):
    create_key(player, "Robot")
    ApiKey.objects.update(**fields)
    return ApiKey.objects.get()


def standing_of(player, rounds):
    score(player, rounds["chevalet"], 100)
    return Standing.objects.get()


STAFF_ACTIONS = {
    "adjust_balance": lambda zoe, rounds: zoe,
    "suspend": lambda zoe, rounds: zoe,
    "reinstate": lambda zoe, rounds: suspended(zoe),
    "give_reset_link": lambda zoe, rounds: zoe,
    "lift_two_factor": lambda zoe, rounds: guarded(zoe),
    "revoke": lambda zoe, rounds: key_of(zoe),
    "admit": lambda zoe, rounds: key_of(zoe),
    "exclude_again": lambda zoe, rounds: key_of(zoe, may_compete=True),
    "disqualify": standing_of,
    "void": lambda zoe, rounds: rounds["chevalet"],
    "export": lambda zoe, rounds: rounds["chevalet"],
}


@pytest.mark.parametrize("action", STAFF_ACTIONS)
def test_an_action_confirmed_twice_is_done_and_logged_once(staff, zoe, rounds, action):
    record, answers = STAFF_ACTIONS[action](zoe, rounds), {"request_id": uuid4(), "amount": 5}

    pages = [confirm(staff, action, record, **answers).text for _ in range(2)]

    assert LogEntry.objects.count() == 1
    assert "C’est fait" not in pages[1]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("action", ["adjust_balance", "suspend", "lift_two_factor", "revoke"])
def test_an_action_confirmed_twice_at_once_is_logged_once(zoe, action):
    owner = new_player("Hôte", is_staff=True, is_superuser=True)
    record, answers = STAFF_ACTIONS[action](zoe, {}), {"request_id": uuid4(), "amount": 5}
    clicks = [partial(confirm, client_of(owner), action, record, **answers) for _ in range(2)]
    for click in clicks:
        # A first visit writes to its session, which is not the write to wait for.
        click.args[0].get("/")

    together(*clicks, write=("INSERT", "UPDATE", "DELETE"))

    assert LogEntry.objects.count() == 1
    assert balance(zoe) == (205 if action == "adjust_balance" else 200)


def test_a_key_made_twice_says_how_to_get_its_secret(zoe):
    page = Browser(zoe).open("/preferences/api/").double_click(name="Robot")

    assert (ApiKey.objects.count(), "révoquez-la" in page.text) == (1, True)
