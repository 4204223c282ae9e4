"""Whatever a socket is sent, it answers, stays open, and leaves a game that replays."""

import json
import random

import pytest
from asgiref.sync import async_to_sync
from hypothesis import Phase, given
from hypothesis import settings as fuzz_settings
from hypothesis import strategies as st

from config.backends.channel_layers import ThreadSafeLayer
from games.audit import audit_games
from games.freecell.actions import start_game
from games.referees import reloaded
from tests.fuzzing import CHEVALET_COMMANDS, FREECELL_COMMANDS, NOISE, damaged
from tests.reviewing import dealt

from .api import Api

ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | NOISE,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NOISE, inner, max_size=3),
    max_leaves=5,
)
COMMANDS = CHEVALET_COMMANDS | FREECELL_COMMANDS
FIELDS = {
    "number": st.integers(-1, 3),
    "command": COMMANDS,
    "commands": st.lists(COMMANDS | ANY_JSON, max_size=3),
    "say": damaged(st.just("hello")),
    "ask": damaged(st.sampled_from(["hint", "solution"])),
    "ping": st.booleans(),
}
OBJECTS = st.one_of(
    st.fixed_dictionaries({"number": st.just(1), "command": COMMANDS}),
    st.fixed_dictionaries({}, optional={name: it | ANY_JSON for name, it in FIELDS.items()}),
    ANY_JSON,
)
MESSAGES = st.one_of(
    OBJECTS.map(json.dumps),
    damaged(OBJECTS.map(json.dumps), st.text(max_size=3)),
    st.sampled_from(["[" * 999, "1" * 999, ""]),
    st.binary(),
)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("examples", [40, pytest.param(3000, marks=pytest.mark.full)])
def test_no_message_breaks_a_socket(open_page, open_socket, settings, allow, zoe, noel, examples):
    settings.COMMANDS_OF_A_PLAYER = settings.MESSAGES_OF_A_SOCKET = (10**6, 1)
    allow(requests=10**6)
    api = Api(zoe)

    def sit(kind, door):
        game = dealt(zoe, noel) if kind == "chevalet" else start_game(zoe, is_training=True)
        return game, open_socket(api, game) if door == "api" else open_page(zoe, game)

    tables = {}

    # It cannot shrink: each message meets what those before it have left.
    @fuzz_settings(max_examples=examples, phases=[Phase.generate])
    @given(st.sampled_from(["chevalet", "freecell"]), st.sampled_from(["page", "api"]), MESSAGES)
    def check(kind, door, message):
        game, socket = tables[kind, door] = tables.get((kind, door)) or sit(kind, door)
        socket.connection.send(message)
        socket.send(987_654, "last")
        refused = {}
        while refused.get("details", refused).get("number") != 987_654:
            refused = socket.next("error" if door == "api" else "refusal")
            assert refused["code"]
            assert refused["message"]
        if reloaded(game).move_count:
            socket.connection.close()
            del tables[kind, door]

    settings.MOST_OPEN_GAMES = {"chevalet": examples, "freecell": examples}
    check()

    assert list(audit_games()) == []


def test_two_sockets_never_share_a_channel_when_a_library_seeds_random():
    def name():
        random.seed(0)
        return async_to_sync(ThreadSafeLayer().new_channel)()

    state = random.getstate()
    first, second = name(), name()
    random.setstate(state)

    assert first != second
