from datetime import timedelta

import pytest

from accounts.models import Player
from games import phrases
from games.chevalet import actions as chevalet
from games.chevalet.engine import Lexicon
from games.chevalet.lexicons.models import WordList
from games.chevalet.lobby import games_to_watch, open_tables
from games.chevalet.models import ChevaletGame
from games.events import whole_view_of
from games.models import DAY, Game
from games.referees import reloaded
from games.tasks import sweep_games
from tests.playing import PASSWORD, refusal_of, send, table

from .championship import score

MINUTE = timedelta(minutes=1)


@pytest.fixture
def page_of(client):
    def page_of(player, path="/"):
        client.force_login(player)
        return client.get(path).text

    return page_of


def post_table(client, player, **fields):
    client.force_login(player)
    return client.post("/chevalet/tables/", {"turn_time": 60, **fields}, follow=True).text


def test_a_table_is_listed_with_its_clock_and_lexicon(client, page_of, zoe, noel):
    WordList.objects.store(Lexicon(["OU"]), name="Club")

    post_table(client, zoe, word_list="Club")

    assert "1 minute par tour · Club" in page_of(noel, "/chevalet/")


def test_only_public_tables_of_others_are_listed(zoe, noel, lea):
    public = chevalet.open_table(zoe, turn_time=MINUTE)
    chevalet.open_table(zoe, turn_time=MINUTE, is_private=True)
    chevalet.open_table(zoe, turn_time=MINUTE, invitee=lea)
    chevalet.open_table(noel, turn_time=MINUTE)

    assert list(open_tables(noel)) == [public]


def test_a_quick_table_leaves_the_list_with_its_host(clock, zoe, noel):
    chevalet.open_table(zoe, turn_time=MINUTE)
    slow = chevalet.open_table(zoe, turn_time=DAY)

    clock.set("12:03")

    assert list(open_tables(noel)) == [slow]


def test_opening_the_same_table_twice_opens_one(zoe):
    assert chevalet.open_table(zoe, turn_time=MINUTE) == chevalet.open_table(zoe, turn_time=MINUTE)


def test_no_clock_is_for_friends_only(client, zoe):
    assert "table privée ou défi" in post_table(client, zoe, turn_time="none")

    post_table(client, zoe, turn_time="none", is_private="on")

    assert ChevaletGame.objects.get().turn_time is None


def test_an_invitation_survives_signing_up(client, zoe):
    link = chevalet.open_table(zoe, turn_time=MINUTE, is_private=True).get_absolute_url()
    assert f"/accounts/signup/?next={link}" in client.get(link).text

    fields = {"username": "Léa", "password1": PASSWORD, "password2": PASSWORD, "next": link}
    response = client.post("/accounts/signup/", fields, follow=True)

    assert response.redirect_chain == [(link, 302)]
    assert "S’asseoir" in response.text


def test_a_challenge_is_for_its_player_alone(client, page_of, zoe, noel, lea):
    post_table(client, zoe, name=" noel ")
    game = ChevaletGame.objects.get()

    assert "Zoé</a></b> vous défie" in page_of(noel)
    assert "vous défie" not in page_of(lea)
    assert refusal_of(chevalet.join_table, lea, game).code == "not_invited"
    chevalet.join_table(noel, game)
    assert "vous défie" not in page_of(noel)


@pytest.mark.parametrize(
    ("name", "reason"), [("<i>X</i>", "s’appelle «\xa0&lt;i&gt;X"), ("zoe", "votre propre pseudo")]
)
def test_a_challenge_needs_another_players_name(client, zoe, name, reason):
    assert reason in post_table(client, zoe, name=name)
    assert not Game.objects.exists()


def test_a_declined_challenge_is_told_once(page_of, zoe, noel):
    game = chevalet.open_table(zoe, turn_time=MINUTE, invitee=noel)

    chevalet.close_table(noel, game)

    assert "a décliné votre défi" in page_of(zoe)
    assert "Ce défi n’aura pas lieu" in page_of(zoe, game.get_absolute_url())
    assert "a décliné" not in page_of(zoe)


def test_my_games_put_first_those_that_await_me_by_urgency(zoe, noel):
    quick, slow = table(zoe, noel), table(zoe, noel, turn_time=DAY)
    theirs = table(noel, zoe)
    waiting = chevalet.open_table(zoe, turn_time=MINUTE)

    games = Game.objects.unfinished_for(zoe)

    assert [game.pk for game in games] == [quick.pk, slow.pk, theirs.pk, waiting.pk]
    assert [game.awaits_me for game in games] == [True, True, False, False]


def test_a_bot_takes_the_seat_when_nobody_comes_unless_someone_just_did(client, zoe, noel):
    lonely, joined = chevalet.open_table(zoe, turn_time=MINUTE), table(zoe, noel)
    client.force_login(zoe)

    for game in (lonely, joined):
        client.post(f"/chevalet/tables/{game.code}/bot/", {"level": 3})

    assert [str(reloaded(game).table[1]) for game in (lonely, joined)] == ["Robot confirmé", "Noël"]
    assert refusal_of(chevalet.seat_bot, noel, lonely, level=1).code == "not_your_game"


def test_anyone_may_watch_unless_the_table_is_private(page_of, zoe, noel, lea):
    public, private = table(zoe, noel), table(zoe, noel, is_private=True)
    against_bot = chevalet.start_bot_game(zoe, turn_time=MINUTE)

    assert list(games_to_watch(lea)) == [public]
    assert 'id="board"' in page_of(lea, public.get_absolute_url())
    for game in (private, against_bot):
        assert "n’est pas la vôtre" in page_of(lea, game.get_absolute_url())


def test_both_players_may_leave_and_the_one_who_stayed_longer_is_told_of_the_win(
    clock, page_of, zoe, noel
):
    game = table(noel, zoe, turn_time=5 * MINUTE)

    for moment in ("12:05", "12:10", "12:15"):
        clock.set(moment)
        sweep_games()

    assert "Vous avez gagné contre <b>Noël</b>" in page_of(zoe)
    page_of(zoe, game.get_absolute_url())
    assert "Vous avez gagné" not in page_of(zoe)
    assert "Vous avez perdu contre <b>Zoé</b>" in page_of(noel)


@pytest.mark.parametrize("asker_index", [0, 1])
def test_a_rematch_needs_both_and_swaps_who_starts(page_of, zoe, noel, asker_index):
    game = table(zoe, noel, is_private=True)
    asker, other = (zoe, noel) if asker_index == 0 else (noel, zoe)
    assert refusal_of(chevalet.ask_rematch, asker, game).code == "no_rematch"
    send(zoe, game, "resign")

    rematch = chevalet.ask_rematch(asker, game)
    assert chevalet.ask_rematch(asker, game) == rematch
    assert f"{asker} vous propose une revanche" in page_of(other, game.get_absolute_url())
    assert chevalet.ask_rematch(other, game) == rematch

    rematch = reloaded(rematch)
    assert rematch.table[rematch.to_move].player == noel
    assert (rematch.turn_time, rematch.is_private) == (game.turn_time, True)


def test_a_bot_accepts_a_rematch_at_once(zoe):
    game = send(zoe, chevalet.start_bot_game(zoe, turn_time=None, level=4), "resign")

    rematch = reloaded(chevalet.ask_rematch(zoe, game))

    assert (rematch.table[1].bot_level, rematch.to_move) == (4, 1 - game.first_seat)


def test_an_attempt_has_no_rematch(zoe, rounds):
    assert (
        refusal_of(chevalet.ask_rematch, zoe, score(zoe, rounds["chevalet"], 1)).code
        == "no_rematch"
    )


def test_a_phrase_stays_for_a_round_of_the_table_and_free_text_is_refused(zoe, noel):
    game = table(zoe, noel)
    assert refusal_of(phrases.say, zoe, game, "<script>").code == "malformed"
    phrases.say(zoe, game, "hello")

    def phrase_after(player):
        return whole_view_of(send(player, game, "pass"), None)["seats"][0]["phrase"]

    assert [phrase_after(zoe), phrase_after(noel)] == ["hello", ""]


@pytest.mark.parametrize("blocker_is_host", [True, False])
def test_a_block_keeps_two_players_apart_both_ways(client, zoe, noel, blocker_is_host):
    played = send(zoe, table(zoe, noel), "resign")
    open_table = chevalet.open_table(zoe, turn_time=MINUTE)
    client.force_login(zoe if blocker_is_host else noel)

    client.post(f"/games/{played.code}/block/")

    assert list(open_tables(noel)) == []
    for attempt in (
        lambda: chevalet.join_table(noel, open_table),
        lambda: chevalet.open_table(noel, turn_time=MINUTE, invitee=zoe),
        lambda: chevalet.ask_rematch(noel, played),
        lambda: phrases.say(noel, played, "hello"),
    ):
        assert refusal_of(attempt).code == ("unavailable" if blocker_is_host else "blocked")


def test_a_block_hides_a_pending_challenge_and_ones_games_until_it_is_lifted(
    client, page_of, zoe, noel, lea
):
    chevalet.open_table(noel, turn_time=MINUTE, invitee=zoe)
    game = table(zoe, lea)
    client.force_login(zoe)

    assert "Débloquer" in client.post("/preferences/blocks/", {"name": "NOEL"}, follow=True).text
    assert "vous défie" not in page_of(zoe)
    assert "n’est pas la vôtre" in page_of(noel, game.get_absolute_url())

    client.force_login(zoe)
    client.post(f"/preferences/blocks/{noel.pk}/lift/")
    assert "vous défie" in page_of(zoe)


def test_preferences_are_saved(client, zoe):
    client.force_login(zoe)

    client.post("/preferences/", {"auto_play": "on"})

    assert Player.objects.values_list("auto_play", "wants_turn_mail").get() == (True, False)


def test_a_quick_game_does_not_start_while_its_host_is_away(clock, page_of, zoe, noel):
    game = chevalet.open_table(zoe, turn_time=MINUTE, invitee=noel)
    clock.set("18:00")
    assert refusal_of(chevalet.join_table, noel, game).code == "host_away"

    page_of(zoe)
    chevalet.join_table(noel, game)

    assert reloaded(game).status == "playing"


def test_an_offer_given_up_for_a_bot_leaves_the_other_free_to_ask(page_of, zoe, noel):
    game = send(zoe, table(zoe, noel), "resign")

    chevalet.seat_bot(zoe, chevalet.ask_rematch(zoe, game), level=1)

    assert "propose une revanche" not in page_of(noel, game.get_absolute_url())
    assert chevalet.ask_rematch(noel, game).invitee == zoe
