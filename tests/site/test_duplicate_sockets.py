"""A room over real sockets, and through the API."""

import pytest
from websockets.sync.client import connect

from accounts.privacy.deletion import delete_account
from games.chevalet.duplicate.models import Room
from tests.duplicate import CIEL, CN, ECRINS, SHEET, alone, new_room, short_day, started, tell

from .api import Api, check_component
from .sockets import Page

with_sockets = pytest.mark.django_db(transaction=True)


@pytest.fixture
def enter(open_page):
    def enter(player, room):
        page = open_page(player, path=f"duplicate/{room.code}/")
        page.view()
        return page

    return enter


def view_where(page, condition, kind="view"):
    while not condition(view := page.next(kind)):
        pass
    return view


@with_sockets
def test_a_turn_is_played_and_ends_with_no_worker_and_nobody_hears_a_secret(
    zoe, noel, clock, enter
):
    room = new_room(zoe, noel)
    host, guest, other_tab = enter(zoe, room), enter(noel, room), enter(noel, room)
    host.send(1, "start")
    assert view_where(guest, lambda it: it["number"])["rack"] == "SIENCRL"

    guest.send(1, CN)
    assert guest.next("refusal") | {"message": ""} == {
        **{"code": "unknown_words", "message": "", "words": ["CN"], "number": 1, "command": CN}
    }
    guest.send(1, CIEL)
    assert view_where(other_tab, lambda it: it["me"]["held"])["me"]["held"]["word"] == "CIEL"
    host.catch_up()
    assert [it for it in ("CIEL", "ECRINS", "USSRAEP") if it in str(host.heard)] == []

    clock.set("12:01")

    view = view_where(host, lambda it: it["top"])
    assert (view["top"]["word"], view["standings"][0]["points"]) == ("ECRINS", 12)
    assert "USSRAEP" not in str(host.heard)


@with_sockets
def test_a_change_whose_broadcast_was_lost_arrives_all_the_same(zoe, enter, monkeypatch):
    page = enter(zoe, room := new_room(zoe))
    monkeypatch.setattr("accounts.shared.broadcast._send", lambda *event: None)

    tell(zoe, room, "start")

    assert page.view()["number"] == 1


@with_sockets
def test_one_players_answers_send_the_others_no_view(zoe, noel, lea, enter):
    room = started(zoe, noel, lea)
    quiet, busy = enter(lea, room), enter(noel, room)

    busy.tell(number=1, commands=[CIEL, ECRINS, "done"])
    view_where(busy, lambda it: it["me"]["is_done"])

    quiet.tell(ping=True)
    assert quiet.next("pong")["attendance"]["done"] == 1
    assert sum("view" in message for message in quiet.heard) == 1


@with_sockets
def test_a_deleted_game_closes_its_sockets(zoe, enter):
    page = enter(zoe, alone(zoe))

    delete_account(zoe)

    assert page.is_closed()


@with_sockets
def test_a_program_plays_over_its_socket_until_its_key_is_revoked(zoe, address):
    room, api = started(zoe), Api(zoe)
    url = f"ws://{address}/api/v1/duplicate/rooms/{room.code}/socket/"
    with connect(url, additional_headers=api.headers, proxy=None) as connection:
        socket = Page(connection, api)
        assert check_component(socket.next("room"), "Room")["rack"] == "SIENCRL"
        socket.send(1, CN)
        assert socket.next("error")["code"] == "unknown_words"
        socket.send(1, CIEL)
        assert socket.next("room")["me"]["held"]["score"] == 12

        api.key.delete()

        assert socket.is_closed()


def test_a_room_is_run_from_its_sheet_to_its_results_through_the_api(zoe, noel, clock):
    short_day()
    host, guest = Api(zoe), Api(noel)
    assert host.post("duplicate/sheets/", sheet=SHEET)["turns"][0]["top"]["score"] == 22
    code = host.post("duplicate/rooms/", turn_seconds=60, sheet=SHEET)["code"]
    path = f"duplicate/rooms/{code}/"
    guest.call("PUT", f"{path}me/")
    marcel = host.post(f"{path}paper/", name="Marcel")["id"]
    host.post(f"{path}moves/", number=1, command="start")
    me = guest.post(f"{path}moves/", number=1, command=CIEL)["me"]
    assert host.list(f"{path}results/{me['id']}/", "word") == []
    clock.set("12:01")
    assert host.post(f"{path}moves/", number=1, command="finish")["top"]["word"] == "ECRINS"

    receipt = host.post(f"{path}paper/{marcel}/", number=1, slip="H3 ECRINS 20")
    host.post(f"{path}paper/{marcel}/", number=1, slip="10")

    assert (receipt["answer"]["points"], receipt["miscounted_as"]) == (22, 20)
    results = guest.get(f"{path}results/")
    assert [(it["name"], it["negative"]) for it in results["ranking"]] == [
        *(("Noël", -10), ("Marcel", -12), ("Zoé", -22)),
    ]
    assert results["corrections"][0]["before"] == "H3 ECRINS 22"
    assert host.list(f"{path}results/{me['id']}/", "word") == ["CIEL"]
    assert guest.list("duplicate/rooms/?mine=true", "code") == [code]
    again = guest.post("duplicate/alone/", replays_room=code, is_topping=True)["code"]
    guest.post(f"duplicate/rooms/{again}/moves/", number=1, command="start")
    topping = guest.post(f"duplicate/rooms/{again}/moves/", number=1, command="clue 1")["me"]
    assert topping["topping"]["clues"] == {
        **{"score": 22, "length": None, "coordinates": None, "word": None}
    }


def test_a_bad_sheet_names_its_line_to_a_program(zoe):
    api = Api(zoe)

    assert api.refusal("POST", "duplicate/sheets/", sheet=SHEET.replace("83", "9")) == (
        *(409, "bad_sheet"),
    )
    assert api.error["details"] == {"line": 2}


def test_a_program_is_ranked_among_strangers_only_with_a_key_that_may_compete(zoe, noel):
    short_day()
    room, api, admitted = (
        started(zoe, noel, is_private=False),
        Api(noel),
        Api(noel, may_compete=True),
    )
    path, refused = f"duplicate/rooms/{room.code}/", (403, "may_not_compete")
    assert api.list("duplicate/rooms/", "code") == [room.code]
    assert api.refusal("PUT", f"{path}me/") == refused
    assert api.refusal("POST", f"{path}moves/", number=1, command=CIEL) == refused
    assert api.refusal("POST", "duplicate/days/") == refused
    assert not Room.objects.filter(evening__isnull=False).exists()

    daily = f"duplicate/rooms/{admitted.post('duplicate/days/')['code']}/moves/"

    assert api.refusal("POST", daily, number=1, command="start") == refused
    admitted.post(daily, number=1, command="finish")
    assert api.get("duplicate/days/2027-03-10/results/")["tops_total"] == 183
    assert api.list("duplicate/days/", "seed") == [None]


@pytest.mark.parametrize("path", ["duplicate/rooms/", "duplicate/alone/"])
def test_duplicate_has_no_whole_game_clock(zoe, path):
    api = Api(zoe)

    assert api.refusal("POST", path, turn_seconds=60, game_clock="3+0") == (400, "invalid")
    assert list(api.error["details"]["fields"]) == ["game_clock"]
