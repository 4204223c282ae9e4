import json
import re
from uuid import uuid4

import pytest
from asgiref.sync import async_to_sync
from django.contrib.auth import SESSION_KEY
from django.core import serializers
from django.test import Client

from accounts.login import cards
from accounts.models import Player, SignInCode
from accounts.shared.refusals import Refusal
from championship.club.members import enrol, members

from .browsing import Browser
from .signing import NEW_PASSWORD, can_sign_in, client_of, is_signed_in, with_two_factor
from .test_members import deeds, new_volunteer

pytestmark = pytest.mark.usefixtures("clock")
CARD = "/accounts/card/"


def new_member(name):
    enrol(name, by=None)
    return members().get(username=name)


@pytest.fixture
def marcel():
    return new_member("Marcel")


@pytest.fixture
def desk():
    return client_of(new_volunteer())


def codes_on(page):
    return re.findall(r'class="code"[^>]*>([^<]+)<', page.text)


def print_cards(desk, *players, request_id=None):
    fields = {"member": [it.pk for it in players], "request_id": request_id or uuid4()}
    return desk.post("/desk/members/cards/", fields, follow=True)


def card_of(desk, player, **options):
    [code] = codes_on(print_cards(desk, player, **options))
    return code


def reconnect(desk, player, request_id=None):
    fields = {"request_id": request_id or uuid4()}
    return desk.post(f"/desk/members/{player.pk}/code/", fields, follow=True)


def device_with(code, client=None, **fields):
    (client := client or Client()).post(CARD, {"code": code, **fields})
    return client


def who(client):
    return str(Player.objects.get(pk=client.session[SESSION_KEY])) if is_signed_in(client) else None


def test_cards_come_eight_to_a_page_each_with_a_qr_code_and_a_code_of_its_own(desk):
    page = print_cards(desk, *(new_member(f"Membre {number}") for number in range(9)))

    assert [len(it) for it in page.context["pages"]] == [8, 1]
    assert len(re.findall(r'class="qr-code"[^>]*>(?:<\?xml[^>]*>\s*)?<svg', page.text)) == 9
    assert "no-store" in page["Cache-Control"]
    assert len(set(codes := codes_on(page))) == 9
    assert all(re.fullmatch("[A-Z2-9]{4}(-[A-Z2-9]{4}){3}", code) for code in codes)
    assert who(device_with(codes[8])) == "Membre 8"


def test_a_code_is_stored_hashed_and_depends_on_the_sites_secret(desk, marcel, settings):
    code = card_of(desk, marcel, request_id=(request_id := uuid4()))

    stored = serializers.serialize("json", SignInCode.objects.all()) + str(deeds())
    assert code not in stored
    assert code.replace("-", "") not in stored
    assert who(device_with(SignInCode.objects.get().digest)) is None
    settings.SECRET_KEY = "another site's secret"
    assert cards.issue_cards([marcel], by=marcel, request_id=str(request_id))[marcel] != code


def test_a_card_works_again_and_again_however_it_is_typed(desk, marcel):
    code = card_of(desk, marcel)

    for typed in (code.lower(), f" {code.replace('-', ' ')} ", f"http://testserver{CARD}#{code}"):
        assert who(device_with(typed)) == "Marcel"
    for typed in ("", "\0", code[:-1], "é" * 5000):
        assert who(device_with(typed)) is None


def test_opening_the_link_signs_nobody_in_until_they_tap(desk, marcel):
    code, browser = card_of(desk, marcel), Browser()

    tab = browser.open(f"{CARD}?code={code}#{code}")
    browser.post(CARD, {"code": code})
    assert who(browser) is None

    assert "Bonjour, Marcel" in tab.send(CARD, code=code).text
    assert who(browser) == "Marcel"


@pytest.mark.parametrize(("asked", "given"), [("/club/", "/club/"), ("//example.org/", "/")])
def test_a_card_leads_on_only_to_the_sites_own_pages(desk, marcel, asked, given):
    assert Client().post(CARD, {"code": card_of(desk, marcel), "next": asked}).url == given


def test_wrong_codes_are_limited_by_address_and_right_ones_are_not(desk, marcel, clock):
    code, client = card_of(desk, marcel), Client()
    assert {Client().post(CARD, {"code": code}).status_code for _ in range(21)} == {302}

    assert {client.post(CARD, {"code": "AAAA"}).status_code for _ in range(20)} == {200}

    assert client.post(CARD, {"code": code}).status_code == 429
    assert who(device_with(code, Client(REMOTE_ADDR="192.0.2.7"))) == "Marcel"
    clock.set("12:11")
    assert who(device_with(code, client)) == "Marcel"


@pytest.mark.parametrize("action", ["revoke", "remove"])
def test_revoking_a_card_ends_it_and_the_sessions_that_it_opened(desk, marcel, action):
    code = card_of(desk, marcel, request_id=(request_id := uuid4()))
    tablet, by_password = device_with(code), client_of(marcel)

    desk.post(f"/desk/members/{marcel.pk}/{action}/")

    assert (who(tablet), who(by_password)) == (None, "Marcel")
    assert codes_on(print_cards(desk, marcel, request_id=request_id)) == []
    assert who(device_with(code)) is None
    assert deeds()[-1] == ("Odile", "Marcel", "Carte annulée")


def test_a_new_card_ends_the_last_but_reloading_the_page_does_not(desk, marcel):
    old = card_of(desk, marcel, request_id=(request_id := uuid4()))
    tablet = device_with(old)
    assert card_of(desk, marcel, request_id=request_id) == old
    assert who(tablet) == "Marcel"

    new = card_of(desk, marcel)

    assert [who(it) for it in (tablet, device_with(old), device_with(new))] == [
        None,
        None,
        "Marcel",
    ]
    assert deeds() == [("Odile", "Marcel", "Carte imprimée")] * 2


def test_a_member_who_revokes_their_card_stays_signed_in_on_that_device(desk, marcel):
    code = card_of(desk, marcel)
    own, other = device_with(code), device_with(code)

    own.post(f"{CARD}revoke/")

    assert [who(it) for it in (own, other, device_with(code))] == ["Marcel", None, None]


@pytest.mark.parametrize(
    "change", [{"is_staff": True}, {"is_superuser": True}, {"is_active": False}, None]
)
def test_no_code_serves_staff_a_suspended_account_or_one_with_two_factor(desk, marcel, change):
    tablet = device_with(code := card_of(desk, marcel), shared="on")
    tablet.post("/accounts/logout/")
    [once] = codes_on(reconnect(desk, marcel))

    members().update(**change) if change else with_two_factor(marcel)

    tablet.post(CARD, {"card": SignInCode.objects.cards().get().pk})
    for device in (tablet, device_with(code), device_with(once)):
        assert SESSION_KEY not in device.session
    assert codes_on(print_cards(desk, marcel)) == codes_on(reconnect(desk, marcel)) == []


def test_a_session_opened_by_card_ends_when_its_member_becomes_staff(desk, marcel):
    tablet = device_with(card_of(desk, marcel))

    members().update(is_staff=True, is_superuser=True)

    assert tablet.get("/desk/").url.startswith("/accounts/login/")


def test_a_reconnect_code_serves_once_and_leaves_the_card_alone(desk, marcel):
    card = card_of(desk, marcel)
    page = reconnect(desk, marcel, request_id := uuid4())
    [code] = codes_on(page)
    assert "Reconnecter Marcel" in page.text
    assert 'class="qr-code"' in page.text

    tablet = device_with(code, shared="on")

    assert [who(it) for it in (tablet, device_with(code), device_with(card))] == [
        "Marcel",
        None,
        "Marcel",
    ]
    assert "cards" not in tablet.cookies
    assert "périmée" in reconnect(desk, marcel, request_id).text
    assert deeds()[1:] == [("Odile", "Marcel", "Code à usage unique remis")]


def test_of_two_who_hold_a_reconnect_code_at_once_one_gets_in(desk, marcel):
    [code] = codes_on(reconnect(desk, marcel))
    one, other = cards.code_typed(code), cards.code_typed(code)

    assert cards.use(one) == marcel
    with pytest.raises(Refusal):
        cards.use(other)


def test_a_reconnect_code_ends_with_the_next_or_after_15_minutes(desk, marcel, clock):
    [first], [second] = (codes_on(reconnect(desk, marcel)) for _ in range(2))
    assert who(device_with(first)) is None

    clock.set("12:14:59")
    assert cards.code_typed(second).player == marcel
    clock.set("12:15")
    assert who(device_with(second)) is None


def test_a_shared_tablet_changes_player_in_two_taps_among_those_who_asked(desk, marcel):
    tablet = Browser()
    for player, fields in [
        (marcel, {"shared": "on"}),
        (new_member("Anne"), {"shared": "on"}),
        (new_member("Luc"), {}),
    ]:
        tablet.open(CARD).send(code=card_of(desk, player), **fields)
    ids = dict(SignInCode.objects.values_list("player__username", "pk"))

    assert "Changer de joueur" in tablet.get("/").text
    assert [str(it.player) for it in tablet.get(CARD).context["cards"]] == ["Anne", "Marcel"]
    tablet.open(CARD).send(card=ids["Marcel"], shared="")
    assert who(tablet) == "Marcel"
    tablet.open(CARD).send(card=ids["Luc"], shared="")
    assert who(tablet) == "Marcel"

    tablet.open(CARD).send(f"{CARD}forget/")
    tablet.open(CARD).send(card=ids["Anne"])
    assert who(tablet) == "Marcel"


def test_a_tablet_forgets_a_revoked_card(desk, marcel):
    tablet = device_with(card_of(desk, marcel), shared="on")
    desk.post(f"/desk/members/{marcel.pk}/revoke/")

    tablet.post(CARD, {"card": SignInCode.objects.get().pk})

    assert who(tablet) is None


def test_a_tablet_does_not_open_the_card_that_took_its_cards_id_after_a_restore(desk, marcel):
    tablet = device_with(card_of(desk, marcel), shared="on")
    SignInCode.objects.update(player=new_member("Anne"), digest="0" * 64)

    tablet.post(CARD, {"card": SignInCode.objects.get().pk})

    assert who(tablet) == "Marcel"


def test_a_member_without_a_password_can_choose_one(desk, marcel):
    tablet = device_with(card_of(desk, marcel))

    fields = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert tablet.post("/accounts/password/change/", fields, follow=True).status_code == 200

    assert can_sign_in("Marcel", NEW_PASSWORD)
    assert who(tablet) == "Marcel"


def test_a_member_without_a_password_can_download_their_data(desk, marcel):
    response = device_with(card_of(desk, marcel)).post("/preferences/data/")

    async def read():
        return b"".join([chunk async for chunk in response]).decode()

    data = json.loads(text := async_to_sync(read)())
    assert data["account"]["username"] == "Marcel"
    assert (data["is_club_member"], len(data["cards"])) == (True, 1)
    assert SignInCode.objects.get().digest not in text


def test_a_member_without_a_password_leaves_by_typing_their_name(desk, marcel):
    tablet = device_with(code := card_of(desk, marcel), shared="on")
    tablet.post("/preferences/delete/", {"name": "Anne"})
    assert who(tablet) == "Marcel"

    tablet.post("/preferences/delete/", {"name": "marcel"})

    assert (who(tablet), who(device_with(code))) == (None, None)
    assert Player.objects.get(pk=marcel.pk).deleted_at
    assert not members().exists()
    assert "Marcel" not in tablet.get(CARD).text + str(deeds())
