from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import actions, advice
from games.chevalet import actions as chevalet
from games.freecell.actions import start_game
from games.models import Game
from games.referees import reloaded
from tests.playing import new_player, send, stored, table

from .api import Api

TABLES = "chevalet/tables/"
MAY_NOT = (403, "may_not_compete")


@pytest.fixture
def hers(zoe):
    return Api(zoe)


@pytest.fixture
def his(noel):
    return Api(noel)


def test_two_programs_meet_play_speak_and_take_a_rematch(hers, his):
    opened = hers.post(TABLES, turn_seconds=60)
    code = opened["code"]
    assert (opened["status"], opened["rack"], opened["turn_seconds"]) == ("waiting", "", 60)
    assert (his.list(TABLES, "code"), hers.list(TABLES, "code")) == ([code], [])

    game = his.post(f"{TABLES}{code}/join/")
    assert (game["my_seat"], len(game["rack"]), game["remaining_ms"]) == (1, 7, 60_000)
    hers.post(f"games/{code}/phrases/", phrase="good-luck")
    assert his.get(f"games/{code}/")["seats"][0]["phrase"] == "good-luck"
    game = his.move(game, "resign")
    assert [seat["outcome"] for seat in game["seats"]] == ["won", "lost"]

    rematch = hers.post(f"chevalet/games/{code}/rematch/")
    assert his.get(f"games/{code}/")["rematch_offered_by"] == 0
    accepted = his.post(f"chevalet/games/{code}/rematch/")
    assert (accepted["code"], accepted["status"]) == (rematch["code"], "playing")
    assert hers.list("games/", "code") == [rematch["code"], code]
    assert hers.list("games/?status=playing&kind=chevalet", "code") == [rematch["code"]]
    assert hers.list("games/?kind=freecell", "code") == []


def test_a_repeat_is_harmless_and_a_refused_move_changes_nothing(hers, his, zoe, noel):
    game = table(zoe, noel, racks=("OUKWXYZ", "RSJQHFV"))
    path, move = f"games/{game.code}/moves/", {"number": 1, "command": "lay H8=O H9=U"}

    first = hers.post(path, **move)
    before = stored(game)

    assert hers.post(path, **move) == first
    assert (first["board"][7], first["scores"]) == (".......OU......", [4, 0])
    assert (first["moves"][0]["word"], first["moves"][0]["squares"]) == ("OU", ["H8", "H9"])
    assert his.refusal("POST", path, number=1, command="pass") == (409, "stale")
    assert hers.refusal("POST", path, number=2, command="pass") == (409, "out_of_turn")
    assert his.refusal("POST", path, number=2, command="timeout") == (400, "malformed")
    assert his.refusal("POST", path, number=2, command="lay H10=Q") == (409, "unknown_words")
    assert his.error["details"] == {"words": ["OUQ"]}
    assert stored(game) == before


def test_a_late_move_is_refused_and_the_timeout_stands(clock, hers, zoe, noel):
    game = table(zoe, noel)
    clock.set("12:04")

    refusal = hers.refusal("POST", f"games/{game.code}/moves/", number=1, command="pass")

    assert (refusal, reloaded(game).match.timeouts) == ((409, "too_late"), (1, 0))


def test_nobody_sees_the_bag_the_other_rack_or_what_was_exchanged(his, zoe, noel):
    game = send(zoe, table(zoe, noel, racks=("KWXYZZZ", "RSJQHFV")), "exchange KWX")
    secrets = (game.seed, game.match.bag.tiles[:7], game.match.racks[0], "KWX")
    watcher = Api(new_player("Aimé"))
    assert watcher.list("chevalet/games/", "code") == [game.code]

    for api, rack in ((his, "RSJQHFV"), (watcher, "")):
        seen = api.get(f"games/{game.code}/")
        assert (seen["rack"], seen["moves"][0]["exchanged"]) == (rack, 3)
        assert not [secret for secret in secrets if secret in str(seen)]


def test_a_stranger_can_neither_read_nor_touch_a_private_game(zoe, noel):
    code, api = table(zoe, noel, is_private=True).code, Api(new_player("Aimé"))

    for method, path, values in (
        ("GET", f"games/{code}/", {}),
        ("GET", f"{TABLES}{code}/", {}),
        ("POST", f"games/{code}/moves/", {"number": 1, "command": "resign"}),
        ("POST", f"games/{code}/phrases/", {"phrase": "hello"}),
        ("POST", f"games/{code}/advice/", {"question": "hint"}),
        ("POST", f"{TABLES}{code}/close/", {}),
        ("POST", f"{TABLES}{code}/bot/", {}),
        ("POST", f"chevalet/games/{code}/rematch/", {}),
    ):
        assert api.refusal(method, path, **values) == (403, "not_your_game")
    assert api.list("games/", "code") == api.list("chevalet/games/", "code") == []


def test_a_challenge_is_listed_declined_or_kept_away_by_a_block(hers, his):
    code = hers.post(TABLES, turn_seconds=None, invitee="noel")["code"]
    assert his.list("chevalet/challenges/", "code") == [code]
    assert his.get(f"{TABLES}{code}/")["invitee"] == "Noël"

    his.call("PUT", "me/blocks/zoe/")
    assert (his.list("me/blocks/", "name"), his.list("chevalet/challenges/", "code")) == (
        ["Zoé"],
        [],
    )
    assert hers.refusal("POST", TABLES, turn_seconds=60, invitee="Noël") == (403, "unavailable")
    his.call("DELETE", "me/blocks/Zoé/")

    assert his.list("me/blocks/", "name") == []
    assert his.post(f"{TABLES}{code}/close/")["status"] == "called-off"


def test_a_bot_takes_the_seat_that_nobody_took(hers, site):
    code = hers.post(TABLES, turn_seconds=86400, word_list=site.pk)["code"]

    bot = hers.post(f"{TABLES}{code}/bot/", bot_level=4)["seats"][1]

    assert (bot["name"], bot["player"], bot["bot_level"]) == ("Robot expert", None, 4)
    assert hers.refusal("POST", TABLES, turn_seconds=60, word_list=site.pk + 1) == (400, "invalid")
    assert hers.refusal("POST", TABLES, turn_seconds=None) == (409, "clock_needed")


def test_a_key_stays_out_of_rated_games_unless_it_is_admitted(hers, his, zoe, noel):
    assert hers.refusal("POST", TABLES, turn_seconds=60, is_rated=True) == MAY_NOT
    admitted = Api(zoe, may_compete=True)
    code = admitted.post(TABLES, turn_seconds=60, is_rated=True)["code"]
    assert his.refusal("POST", f"{TABLES}{code}/join/") == MAY_NOT
    chevalet.join_table(noel, Game.objects.get(code=code))

    assert hers.refusal("POST", f"games/{code}/moves/", number=1, command="resign") == MAY_NOT
    assert admitted.move(hers.get(f"games/{code}/"), "resign")["is_rated"]

    assert his.refusal("POST", f"chevalet/games/{code}/rematch/") == MAY_NOT
    assert Game.objects.count() == 1
    rematch = admitted.post(f"chevalet/games/{code}/rematch/")
    assert his.refusal("POST", f"chevalet/games/{code}/rematch/") == MAY_NOT
    assert Game.objects.get(code=rematch["code"]).status == "waiting"


def advice_on(api, game, question):
    path = f"games/{game['code']}/advice/"
    assert api.post(path, question=question) is None
    assert (api.response.status_code, api.response["Retry-After"]) == (202, "1")
    advice.answer(Game.objects.get(code=game["code"]), game["move_count"], question)
    return api.post(path, question=question)


def test_a_hint_can_be_played_and_is_not_kept_for_the_next_turn(hers):
    code = hers.post("chevalet/games/", turn_seconds=None, bot_level=1, is_training=True)["code"]

    for _ in range(2):
        actions.play_owed_bot_move(Game.objects.get(code=code))
        game = hers.get(f"games/{code}/")
        hint = advice_on(hers, game, "hint")
        assert hers.move(game, hint["command"])["moves"][-1]["score"] == hint["score"]


def test_asking_again_sends_no_second_task(hers, django_capture_on_commit_callbacks):
    path = f"games/{hers.post('freecell/games/', is_training=True)['code']}/advice/"

    with django_capture_on_commit_callbacks() as tasks:
        for _ in range(3):
            hers.post(path, question="solution")

    assert len(tasks) == 1
    assert hers.refusal("POST", path, question="hint") == (409, "no_such_question")


def test_freecell_is_dealt_quit_studied_and_won(hers, monkeypatch):
    monkeypatch.setattr("games.freecell.referee.SECONDS_FOR_A_VERDICT", 60)
    game = hers.post("freecell/games/", deal_number=617)
    assert game["position"]["columns"][0] == ["7D", "TD", "TH", "KD", "4C", "4S", "JD"]
    refusal = hers.refusal("POST", f"games/{game['code']}/advice/", question="solution")
    assert (refusal, game["opening"]) == ((409, "not_training"), None)
    game = hers.move(game, "1a")
    assert game["position"]["cells"] == ["JD", None, None, None]
    game = hers.move(game, "quit")
    score = {"rank": 1, "name": "Zoé", "score": game["score"], "tries": 1}
    assert hers.get("freecell/deals/617/")["scores"] == [score]

    study = hers.post(f"freecell/games/{game['code']}/study/")
    assert (study["line"], study["cursor"]) == (["1a"], 1)
    study = hers.move(study, "goto 0")
    assert advice_on(hers, study, "mistake")["cursor"] == 0
    for command in advice_on(hers, study, "solution")["moves"]:
        study = hers.move(study, command)

    assert (study["seats"][0]["outcome"], study["position"]["foundations"]) == ("won", [13] * 4)


def test_a_deal_is_drawn_by_grade_and_a_lost_one_is_refused(hers):
    number = hers.post("freecell/games/", grade="hard")["deal_number"]

    assert hers.get(f"freecell/deals/{number}/")["grade"] == "hard"
    assert hers.refusal("POST", "freecell/games/", deal_number=11982) == (409, "unwinnable_deal")
    assert hers.refusal("GET", "freecell/deals/0/") == (404, "no_such_deal")


def test_words_are_checked_by_anyone_and_proposed_by_a_player(hers, site, zoe):
    visitor, path = Api(), f"word-lists/{site.pk}/"
    assert visitor.get("word-lists/")["results"] == [visitor.get(path)]

    checked = visitor.get(f"{path}words/Veillée/")
    assert (checked["word"], checked["is_listed"]) == ("VEILLEE", True)
    assert not visitor.get(f"{path}words/zzz/")["is_listed"]
    assert visitor.refusal("GET", f"{path}words/a-b/") == (409, "not_a_word")
    assert {"OU", "FEU"} < set(visitor.get(f"{path}short-words/")["words"])
    assert hers.post(f"{path}proposals/", words=["zzz", "feu"]) == {"words": ["ZZZ"]}
    assert zoe.proposals.get().word == "ZZZ"


@pytest.mark.parametrize("path", ["games/", TABLES, "chevalet/challenges/"])
def test_a_longer_list_makes_no_more_queries(hers, zoe, path):
    counts = []
    for name in ("Aimé", "Basile", "Céleste"):
        start_game(zoe)
        host = new_player(name)
        chevalet.open_table(host, turn_time=timedelta(days=1))
        chevalet.open_table(host, turn_time=None, invitee=zoe)
        with CaptureQueriesContext(connection) as queries:
            hers.get(path)
        counts.append(len(queries))

    assert (counts[1], len(hers.list(path, "code"))) == (counts[2], 3)
