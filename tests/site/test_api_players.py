"""Profiles, follows, ratings and analysis, under the rules of their pages."""

from accounts.privacy.deletion import delete_account
from championship.schedule import keep_schedule
from games.chevalet.analysis.actions import analyse
from games.chevalet.analysis.gcg import export_gcg
from games.chevalet.ratings.models import Rating
from games.freecell.actions import start_game
from games.models import Game
from tests.playing import new_player, send, table
from tests.reviewing import NEZ, NOM, TENDREZ, dealt, play, short_game

from .api import Api
from .championship import play_chevalet, play_freecell


def test_a_player_is_found_and_followed_until_a_block(zoe, noel):
    hers, his = Api(zoe), Api(noel)
    assert hers.list("players/?name=noe", "name") == ["Noël"]

    hers.call("PUT", "me/follows/noel/")

    assert hers.list("me/follows/", "name") == ["Noël"]
    assert hers.get("players/NOEL/")["is_followed"]
    his.call("PUT", "me/blocks/zoe/")
    assert hers.refusal("PUT", "me/follows/noel/") == (403, "unavailable")
    assert hers.list("players/?name=noe", "name") == []
    assert not hers.get("players/noel/")["is_here"]
    his.call("DELETE", "me/blocks/zoe/")
    assert hers.list("me/follows/", "name") == []
    assert hers.refusal("GET", "players/personne/") == (404, "no_such_player")


def test_a_history_comes_in_pages_and_holds_what_the_viewer_may_open(zoe, noel):
    public, private = short_game(zoe, noel), short_game(zoe, noel, is_private=True)
    alone = send(zoe, start_game(zoe), "quit")
    hers = Api(zoe)

    first = hers.get("players/zoe/games/?limit=2")

    assert [game["code"] for game in first["results"]] == [alone.code, private.code]
    assert hers.list(first["next"], "code") == [public.code]
    assert Api(noel).list("players/zoe/games/", "code") == [private.code, public.code]
    assert Api(new_player("Aimé")).list("players/zoe/games/", "code") == [public.code]


def test_a_rated_game_shows_in_records_and_on_the_leaderboard(zoe, noel):
    game = dealt(zoe, noel)
    Game.objects.update(is_rated=True)
    play(game, NEZ, NOM, "resign")
    api = Api(noel)

    hers = api.get("players/zoe/chevalet/")

    assert hers["rating"]["value"] == hers["rating_changes"][0]["after"]
    assert (hers["rating"]["lost"], hers["head_to_head"]["won"]) == (1, 1)
    assert (hers["best_words"][0]["word"], hers["usual_opponents"]) == ("NEZ", [])
    assert api.list("chevalet/leaderboard/", "name") == []
    Rating.objects.update(played=100)
    assert api.list("chevalet/leaderboard/", "name") == ["Noël", "Zoé"]


def test_nothing_of_an_open_round_shows_on_a_profile_or_in_an_analysis(clock, zoe, noel, rounds):
    play_freecell(zoe, rounds["freecell"], 0.3)
    path = f"chevalet/games/{play_chevalet(zoe, rounds['chevalet'], turns=2).code}/"
    hers, his = Api(zoe), Api(noel)

    assert hers.get("players/zoe/freecell/")["best_score"]["game"]
    assert his.get("players/zoe/freecell/")["best_score"] is None
    assert his.get("players/zoe/chevalet/")["best_words"] == []
    for part in ("analysis/", "gcg/"):
        assert hers.refusal("GET", path + part) == (403, "sealed")
    assert hers.refusal("POST", f"{path}tries/", number=1, command=NEZ) == (403, "sealed")

    clock.set("21:00")
    keep_schedule()

    assert [career["firsts"] for career in hers.get("players/zoe/honours/")["careers"]] == [1, 1]
    assert his.get("players/zoe/honours/")["careers"] == []


def test_a_deleted_player_loses_their_keys_and_is_nameless_in_every_list(clock, zoe, noel, rounds):
    round_, hers, his = rounds["freecell"], Api(zoe), Api(noel)
    code = short_game(zoe, noel).code
    send(zoe, start_game(zoe, number=617), "quit")
    play_freecell(zoe, round_, 0.5), play_freecell(noel, round_, 0.2)
    clock.set("21:00")
    keep_schedule()

    delete_account(zoe)

    assert hers.refusal("GET", "me/") == (401, "key_invalid")
    seat = his.get(f"games/{code}/")["seats"][0]
    assert seat["player"] is None
    assert {
        seat["name"],
        his.get("freecell/deals/617/")["scores"][0]["name"],
        his.list(f"rounds/{round_.pk}/ranking/", "name")[0],
        his.list(f"quests/{round_.quest_id}/ranking/", "name")[0],
    } == {"Joueur supprimé"}


def test_a_finished_game_is_analysed_tried_again_and_exported(zoe, noel):
    game, api = short_game(zoe, noel), Api(zoe)
    path = f"chevalet/games/{game.code}/"

    assert api.send("GET", f"{path}analysis/").status_code == 202
    analyse(game.pk)

    turn = api.get(f"{path}analysis/")["turns"][0]
    assert (turn["played"]["word"], turn["best"][0]["word"]) == ("NEZ", "TENDReZ")
    tried = api.post(f"{path}tries/", number=1, command=TENDREZ)
    assert tried["choice"]["score"] == tried["best_score"] == 102
    assert api.send("GET", f"{path}gcg/").text == export_gcg(zoe, game)
    running = table(zoe, noel).code
    assert api.refusal("GET", f"chevalet/games/{running}/gcg/") == (409, "not_finished")
