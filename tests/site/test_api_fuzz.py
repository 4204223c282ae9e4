"""Schemathesis makes up requests from the schema, right and wrong, for a real server."""

import hypothesis
import pytest
import schemathesis
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from championship.schedule import keep_schedule
from games.chevalet.actions import open_table, start_bot_game
from games.chevalet.analysis.actions import analyse, ask_for_analysis
from games.freecell.actions import start_game
from games.models import DAY
from tests.playing import send, table
from tests.reviewing import short_game

from .api import Api, schema
from .championship import open_round, score

CHECKS = [not_a_server_error, content_type_conformance, response_schema_conformance]


@pytest.fixture
def real_values(site, clock, zoe, noel, rounds):
    """What exists, by parameter. Made-up addresses alone would all stop at a 404."""
    score(zoe, rounds["chevalet"], 50)
    clock.set("21:00")
    keep_schedule()
    finished = short_game(zoe, noel)
    ask_for_analysis(zoe, finished)
    analyse(finished.pk)
    games = (
        *(finished, table(zoe, noel), open_table(noel, turn_time=DAY)),
        start_bot_game(zoe, turn_time=None, is_training=True),
        *(start_game(zoe, is_training=True), send(zoe, start_game(zoe), "quit")),
    )
    return {
        "code": [game.code for game in games],
        "name": ["zoe", "noel"],
        "list_id": [site.pk],
        "round_id": [rounds["chevalet"].pk, open_round("freecell").pk],
        "quest_id": [open_round().quest_id],
        "rank": [1],
    }


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("examples", [4, pytest.param(100, marks=pytest.mark.full)])
def test_no_request_gets_a_500_or_an_answer_off_the_schema(
    address, allow, real_values, zoe, examples
):
    allow(requests=10**6, new_games=10**6, advice=10**6, phrases=10**6)
    headers, served = Api(zoe, may_compete=True).headers, set()

    def fuzz(operation):
        modes = (operation.as_strategy(generation_mode=mode) for mode in GenerationMode)

        @hypothesis.settings(
            max_examples=examples,
            phases=[hypothesis.Phase.generate],
            suppress_health_check=list(hypothesis.HealthCheck),
        )
        @hypothesis.given(st.one_of(*modes), st.data())
        def send_one(case, data):
            made_up = case.path_parameters or {}
            for name in made_up.keys() & real_values.keys():
                made_up[name] = data.draw(st.sampled_from([*real_values[name], made_up[name]]))
            response = case.call(f"http://{address}", headers=headers, timeout=60)
            case.validate_response(response, checks=CHECKS)
            if response.status_code < 300:
                served.add(operation.label)

        send_one()

    operations = [it.ok() for it in schemathesis.openapi.from_dict(schema()).get_all_operations()]
    for operation in operations:
        fuzz(operation)

    assert len(served) > len(operations) / 2
