import hashlib

from championship.schedule import keep_schedule
from tests.playing import balance, new_player

from .api import Api
from .championship import enter, score

HIDDEN, MAY_NOT = (403, "ranking_hidden"), (403, "may_not_compete")


def test_a_key_neither_enters_nor_moves_in_an_attempt(zoe, rounds):
    api, round_ = Api(zoe), rounds["freecell"]
    assert api.refusal("POST", f"rounds/{round_.pk}/attempts/") == MAY_NOT
    assert balance(zoe) == 200

    code = enter(zoe, round_).code

    assert api.refusal("POST", f"games/{code}/moves/", number=1, command="1a") == MAY_NOT
    assert api.get(f"games/{code}/")["move_count"] == 0


def test_an_admitted_key_pays_once_and_is_warned_when_it_is_late(clock, zoe, rounds):
    api = Api(zoe, may_compete=True)
    (round_id,) = api.list("rounds/?kind=freecell&is_open=true", "id")
    path = f"rounds/{round_id}/attempts/"

    game = api.post(path)

    assert (api.post(path)["code"], game["is_attempt"], balance(zoe)) == (game["code"], True, 195)
    assert api.move(game, "quit")["opening"] is None
    assert (api.list(path, "game"), api.list(path, "counts")) == ([game["code"]], [True])
    clock.set("20:30")
    assert api.refusal("POST", path) == (409, "late_entry")
    assert api.post(path, accepts_lateness=True)["code"] != game["code"]


def test_an_open_round_keeps_its_secrets(zoe, noel, rounds):
    round_, api = rounds["chevalet"], Api(noel)
    code, path = score(zoe, round_, 50).code, f"rounds/{round_.pk}/"

    assert api.get(path)["seed"] is None
    assert round_.seed not in str(api.get("rounds/"))
    assert api.list(f"{path}attempts/", "game") == []
    assert api.refusal("GET", f"games/{code}/") == (403, "not_your_game")
    assert api.refusal("POST", f"{path}practice/") == (403, "sealed")
    assert api.refusal("GET", f"{path}ranking/") == HIDDEN
    assert api.refusal("GET", f"quests/{round_.quest_id}/ranking/") == HIDDEN

    score(noel, round_, 20)
    assert api.list(f"{path}ranking/", "name") == ["Zoé", "Noël"]
    assert api.refusal("GET", f"{path}podium/1/") == (404, "not_found")
    assert api.refusal("GET", f"rounds/{rounds['freecell'].pk}/ranking/") == HIDDEN


def test_a_closed_round_shows_its_ranking_seed_and_podium(clock, zoe, noel, rounds):
    round_, api, outsider = rounds["chevalet"], Api(zoe), Api(noel)
    path = f"rounds/{round_.pk}/"
    for number in range(11):
        score(new_player(f"Joueur {number}"), round_, 100 - number)
    score(zoe, round_, 10)
    assert api.list(f"{path}ranking/", "rank") == [*range(1, 11), 12]
    clock.set("21:00")
    keep_schedule()

    first = api.get(f"{path}ranking/?limit=10")
    winner = {"rank": 1, "name": "Joueur 0", "score": 100, "prize": 300, "quest_points": 25}
    assert (first["results"][0], api.list(first["next"], "rank")) == (winner, [11, 12])
    closed = api.get(path)
    assert hashlib.sha256(closed["seed"].encode()).hexdigest() == closed["seed_hash"]
    assert api.list("rounds/?kind=chevalet&is_open=false", "id") == [round_.pk]
    assert api.get(f"{path}podium/3/")["seats"][0]["name"] == "Joueur 2"
    assert api.refusal("GET", f"{path}podium/4/") == (404, "not_found")
    assert api.post(f"{path}practice/")["is_training"]
    (quest,) = api.get("quests/")["results"]
    assert quest == api.get(f"quests/{closed['quest']}/")
    assert api.list(f"quests/{quest['id']}/ranking/", "points")[:3] == [25, 18, 15]
    for hidden in ("ranking/", "podium/1/"):
        assert outsider.refusal("GET", path + hidden) == HIDDEN
