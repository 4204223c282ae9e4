"""Everyone tries every route and socket of routes.txt, which must know them all."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl
from uuid import uuid4

import pytest
from asgiref.sync import async_to_sync
from django.contrib.auth.models import Group
from django.contrib.messages import ERROR, get_messages
from django.core.cache import cache
from django.db import transaction
from django.test import Client
from django.urls import Resolver404, get_resolver, resolve
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from accounts.api.models import ApiKey
from accounts.chat.models import ChatSettings
from accounts.collection import shop
from accounts.collection.things import THINGS
from accounts.mail import unsubscribe_link
from accounts.models import Player
from championship import wall
from championship.club import meetings
from championship.club.models import Club, Season
from championship.club.rounds import propose_round, start_round
from championship.schedule import keep_schedule
from config import api_urls, asgi, volunteers
from games import talk
from games.chevalet.actions import open_table
from games.chevalet.analysis.actions import analyse, ask_for_analysis
from games.chevalet.duplicate import days
from games.chevalet.duplicate.paper import add_paper_player
from games.chevalet.engine.duplicate import lay_sheet
from games.chevalet.progress.measuring import measure_some
from games.chevalet.progress.models import Miss
from games.freecell.actions import start_game
from games.models import DAY
from tests import duplicate
from tests.playing import new_player, send, table
from tests.reviewing import TENDREZ, short_game

from .api import Api, schema
from .championship import open_round, play_chevalet
from .sockets import PATIENCE

ROLES = ("visitor", "suspended", "stranger", "opponent", "staff", "zoé")
SOCKET_VERBS = ("OPEN", "MOVE")
ZOES_RACK = "JKQWXYZ"
# Of duplicate games that are on their first turn: its top, and all of the second, are secret.
SECRET_SHEET = "1 AEIKNSW ANISE H4 12\n2 KW+OTRUL TOURS 7D 5\n"
NOELS_ANSWER = "WASI"
WHISPER = "Entre nous deux"


class Row(NamedTuple):
    verb: str
    address: str
    outcomes: list[str]

    @property
    def path(self):
        return re.sub(r"{\w+}", "1", self.address.partition("?")[0])


LINES = Path(__file__).with_name("routes.txt").read_text().splitlines()
ROWS = [Row(*it[:2], it[2:]) for line in LINES if (it := line.partition("#")[0].split())]


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern).removeprefix("^" if prefix else "")
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route


ROUTES = set(routes(get_resolver().url_patterns))
MODEL_LISTS = tuple(
    row.path[1:] for row in ROWS if re.fullmatch(r"/admin/[a-z]+/[a-z]+/", row.path)
)
MODEL_PAGES = {route for route in ROUTES if route.startswith(MODEL_LISTS)}


class Person:
    def __init__(self, player=None):
        self.player, self.cookies, self.key = player, {}, Api(player).headers
        if player:
            client = Client()
            client.force_login(player)
            self.cookies = {"sessionid": client.session.session_key}


def club_of(host, zoe, noel):
    meeting = meetings.open_meeting(host, kind="rounds")
    for member in (zoe, noel):
        Club.get_solo().members.add(member)
        meetings.set_presence(meeting, member, is_here=True, is_on_paper=True)
    start_round(meeting, (round_ := propose_round(meeting)).pk)
    return {
        "meeting": meeting.pk,
        "season": Season.objects.get().pk,
        "table": round_.tables.get().pk,
        "member": noel.pk,
        "request": uuid4(),
    }


def company_of(zoe, noel, closed, table):
    ChatSettings(allows_text=True).save()
    shop.buy(zoe, THINGS["portrait-cat"])
    return {
        "evening": closed.evening,
        "posted": wall.write(zoe, closed.evening, text="Bonsoir").pk,
        "whispered": talk.write(zoe, table, WHISPER).pk,
    }


class Scene:
    """Zoé's games, with Noël as her opponent in those that have one."""

    def __init__(self, clock, zoe, noel, word_list):
        Player.objects.filter(pk=zoe.pk).update(email="zoe@example.org")
        zoe.refresh_from_db()
        play_chevalet(zoe, closed := open_round(), turns=2)
        duplicate.short_day()
        clock.set("21:00")
        keep_schedule()
        games = {
            "public": table(zoe, noel, racks=(ZOES_RACK, "AEINRST")),
            "private": table(zoe, noel, is_private=True, racks=(ZOES_RACK, "AEINRST")),
            "challenge": open_table(zoe, turn_time=DAY, invitee=noel),
            "finished": short_game(zoe, noel, is_private=True),
            "attempt": play_chevalet(zoe, open_round(), turns=2),
            "training": start_game(zoe, is_training=True),
            "quit": send(zoe, start_game(zoe), "quit"),
        }
        secret = lay_sheet(SECRET_SHEET, "normal")
        duplicate.short_day(SECRET_SHEET)
        games |= {
            "room": duplicate.started(zoe, noel, game=secret, is_strict=True),
            "played": duplicate.end_turn(duplicate.started(zoe, noel)),
            "daily": duplicate.tell(zoe, days.play_today(zoe), "start"),
        }
        duplicate.tell(noel, games["room"], "lay H8=W H9=A H10=S H11=I")
        duplicate.tell(zoe, games["played"], "finish")
        ask_for_analysis(zoe, games["finished"])
        analyse(games["finished"].pk)
        measure_some(zoe.pk)
        new_player("Léa")
        suspended, staff = new_player("Banni"), new_player("Hôte", is_staff=True)
        staff.groups.add(Group.objects.get(name=volunteers.NAME))
        players = (None, suspended, new_player("Aimé"), noel, staff, zoe)
        self.people = dict(zip(ROLES, map(Person, players), strict=True))
        Player.objects.filter(pk=suspended.pk).update(is_active=False)
        self.values = {name: game.code for name, game in games.items()} | {
            "open": open_round().pk,
            "closed": closed.pk,
            "quest": closed.quest_id,
            "list": word_list.pk,
            "key": zoe.api_keys.get().pk,
            "unsubscribe": unsubscribe_link(zoe).split("/")[-2],
            "word": TENDREZ,
            "miss": Miss.objects.get(performance__game=games["finished"]).pk,
            "guest": add_paper_player(zoe, games["played"], "Marcel").pk,
            "noel": games["room"].participants.get(player=noel).pk,
        }
        self.values |= club_of(staff, zoe, noel)
        self.values |= company_of(zoe, noel, closed, games["public"])
        self.saw_her_rack, self.saw_his_answer = set(), set()
        self.seeds = [open_round().seed, games["public"].seed, games["private"].seed]

    def check_secrets(self, role, address, text):
        secrets = [*self.seeds, "ANISE", "OTRUL", "TOURS"]
        if NOELS_ANSWER in text:
            self.saw_his_answer.add(role)
        if ZOES_RACK in text:
            self.saw_her_rack.add(role)
        if role not in ("zoé", "opponent"):
            secrets.append(WHISPER)
        if role != "zoé" and not (role == "staff" and address.startswith("/admin/")):
            secrets.append("zoe@example.org")
        assert [it for it in secrets if it in text] == [], (role, address)

    def request(self, role, verb, address):
        """Return what comes of a request, and undo it."""
        person, client, address = self.people[role], Client(), address.format(**self.values)
        client.cookies.load(person.cookies)
        path, _, query = address.partition("?")
        values = dict(parse_qsl(query))
        cache.clear()
        with transaction.atomic():
            if path.startswith("/api/") and verb != "GET":
                body = json.dumps({name: as_json(value) for name, value in values.items()})
                response = client.generic(verb, path, body, "application/json", headers=person.key)
            else:
                headers = person.key if path.startswith("/api/") else {}
                response = getattr(client, verb.lower())(path, values, headers=headers)
            self.check_secrets(role, address, text := text_of(response))
            assert role == "zoé" or ApiKey.objects.filter(pk=self.values["key"]).exists()
            transaction.set_rollback(True)
        return outcome_of(response, text)

    def knock(self, role, verb, url):
        """Return what comes of opening a socket, or of playing Zoé's turn over it."""
        person, url = self.people[role], url.format(**self.values)
        cookie = "".join(f"{name}={value}" for name, value in person.cookies.items())
        options = {"additional_headers": {"Cookie": cookie} | person.key, "proxy": None}
        try:
            with connect(url, origin=f"http://{url.split('/')[2]}", **options) as socket:
                heard = [socket.recv(PATIENCE)]
                if verb == "MOVE" and not refusal_in(heard[0]):
                    # It would be refused last of all for its word, so it changes nothing.
                    socket.send('{"number": 1, "command": "lay H8=K H9=W"}')
                    while not refusal_in(heard[-1]):
                        heard.append(socket.recv(PATIENCE))
        except InvalidStatus as error:
            return str(error.response.status_code)
        self.check_secrets(role, url, "".join(heard))
        code = refusal_in(heard[-1]) or "ok"
        return {"unknown_words": "ok", "signed_out": "login"}.get(code, SHORT.get(code, code))


SHORT = {"key_missing": "401", "key_invalid": "401", "not_your_game": "403", "out_of_turn": "409"}


def as_json(text):
    with suppress(ValueError):
        return json.loads(text)
    return text


def refusal_in(text):
    message = json.loads(text)
    return message.get("refusal", message.get("error", {})).get("code")


def text_of(response):
    async def gather():
        return b"".join([part async for part in response])

    is_async = getattr(response, "is_async", False)
    return (async_to_sync(gather)() if is_async else response.getvalue()).decode()


def outcome_of(response, text):
    if response.status_code >= 400:
        return str(response.status_code)
    target = response.get("Location", "")
    if "/login/" in target:
        return "login"
    if "/reauthenticate/" in target:
        return "again"
    is_told_why = any(it.level == ERROR for it in get_messages(response.wsgi_request))
    return "no" if is_told_why or '"is_refused": true' in text else "ok"


@pytest.fixture
def scene(site, clock, zoe, noel, rounds):
    volunteers.create_group()
    return Scene(clock, zoe, noel, site)


def differences(rows, try_as):
    found = [(row, [try_as(role, row) for role in ROLES]) for row in rows]
    return [" ".join([*row[:2], *got]) for row, got in found if got != row.outcomes]


def test_the_table_knows_every_route_and_socket():
    known = set()
    for row in ROWS:
        # /healthz is answered before any route.
        with suppress(Resolver404):
            known.add((row.verb, resolve(row.path).route))
    operations = {
        (verb.upper(), resolve(re.sub(r"{\w+}", "1", path)).route)
        for path, verbs in schema()["paths"].items()
        for verb in verbs
    }
    sockets = [*api_urls.socket_routes, *asgi.page_routes]
    reached = {
        next(socket for socket in sockets if socket.pattern.match(row.path[1:]))
        for row in ROWS
        if row.verb in SOCKET_VERBS
    }

    assert ROUTES - MODEL_PAGES - {route for _, route in known} == set()
    assert operations - known == set()
    assert reached == set(sockets)


def test_each_route_answers_each_person_as_the_table_says(scene):
    rows = [row for row in ROWS if row.verb not in SOCKET_VERBS]

    assert differences(rows, lambda role, row: scene.request(role, *row[:2])) == []
    assert scene.saw_her_rack == {"zoé"}
    assert scene.saw_his_answer == {"opponent"}


@pytest.mark.django_db(transaction=True)
def test_each_socket_answers_each_person_as_the_table_says(scene, address):
    rows = [row for row in ROWS if row.verb in SOCKET_VERBS]

    def knock(role, row):
        return scene.knock(role, row.verb, f"ws://{address}{row.address}")

    assert differences(rows, knock) == []
    assert scene.saw_her_rack == {"zoé"}
    assert scene.saw_his_answer == {"opponent"}


def test_no_page_of_the_admin_opens_to_anyone_but_staff(scene):
    for route in MODEL_PAGES:
        path = "/" + re.sub(r"<.+?>|[$^]", lambda it: "1" if it[0][0] == "<" else "", route)
        for role in ROLES[:-1]:
            outcome = scene.request(role, "GET" if role == "staff" else "POST", path)
            allowed = {"ok", "403", "404"} if role == "staff" else {"login"}
            assert outcome in allowed, (role, path)
