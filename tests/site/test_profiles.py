from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import blocks
from accounts.models import Player
from accounts.profiles import follows
from accounts.profiles.directory import search
from championship.honours import honours_of
from championship.schedule import keep_schedule
from games.chevalet import actions as chevalet
from games.chevalet.ratings.records import best_words, head_to_head, usual_opponents
from games.freecell.actions import start_game
from games.freecell.records import records_of, records_seen
from games.history import history_of
from games.models import Game
from tests.playing import new_player, refusal_of, rig, send, table

from .championship import enter, play_freecell, score
from .racing import together


@pytest.fixture
def profile(client):
    def profile(player, viewer, **query):
        client.force_login(viewer)
        return client.get(f"/players/{player}/", query).text

    return profile


def lay_and_resign(player, game, word):
    """Finish a game in which the player has laid one word, a joker in lower case."""
    rack = "".join("?" if letter.islower() else letter for letter in word)
    game = rig(game, racks=(rack, "A"), to_move=0)
    tiles = " ".join(f"H{8 + index}={letter}" for index, letter in enumerate(word))
    return send(player, game, f"lay {tiles}", "resign")


def words(player, viewer):
    return [(feat.word, feat.code is not None) for feat in best_words(player, viewer)]


def codes(player, viewer, **options):
    return [seat.game.code for seat in history_of(player, viewer, **options).seats]


def test_a_profile_is_for_players_and_answers_to_any_spelling(client, zoe, noel):
    assert client.get("/players/Zoé/").url.startswith("/accounts/login/")
    client.force_login(noel)

    assert "<h1>Zoé</h1>" in client.get("/players/ZOE/").text
    for name in ("personne", "%00", "z" * 500):
        assert client.get(f"/players/{name}/").status_code == 404


def test_a_deleted_account_has_no_profile_and_no_link(client, profile, zoe, noel):
    game = send(zoe, table(zoe, noel), "resign")
    link = 'href="/players/Zo%C3%A9/"'
    assert link in profile(noel, noel)

    Player.objects.filter(pk=zoe.pk).update(deleted_at=timezone.now())

    assert client.get("/players/Zoé/").status_code == 404
    assert link not in profile(noel, noel) + client.get(game.get_absolute_url()).text
    assert search("zo", noel) == []


def test_a_search_puts_beginnings_first_and_takes_text_as_text(client, zoe, noel, lea):
    eloise = new_player("Éloïse")
    client.force_login(zoe)

    assert search(" EL", zoe) == [eloise, noel]
    assert [search(typed, zoe) for typed in ("%", "_", "", "\0")] == [[]] * 4
    assert "&lt;b&gt;" in client.get("/players/", {"q": "<b>"}).text
    blocks.block(noel, zoe)
    assert search("el", zoe) == [eloise]


def test_following_and_unfollowing(client, zoe, noel):
    client.force_login(zoe)

    for _ in range(2):
        assert "Ne plus suivre" in client.post("/players/noel/follow/", follow=True).text
    assert (list(follows.followed_by(zoe)), list(follows.followed_by(noel))) == ([noel], [])
    assert "Noël" in client.get("/players/").text

    client.post("/players/noel/unfollow/")
    assert client.get("/players/noel/follow/").status_code == 405
    assert "votre propre pseudo" in client.post("/players/zoe/follow/", follow=True).text
    assert not zoe.followed.exists()


def test_one_follows_only_so_many(monkeypatch, zoe, noel, lea):
    monkeypatch.setattr(follows, "MOST_FOLLOWED", 1)
    follows.follow(zoe, noel)

    assert refusal_of(follows.follow, zoe, lea).code == "too_many_followed"


def test_a_block_ends_and_prevents_following_both_ways(client, profile, zoe, noel):
    follows.follow(zoe, noel)
    follows.follow(noel, zoe)
    assert "Ici en ce moment" in profile(zoe, noel)
    client.force_login(zoe)

    assert "Débloquer" in client.post("/players/noel/block/", follow=True).text

    assert refusal_of(follows.follow, zoe, noel).code == "blocked"
    assert refusal_of(follows.follow, noel, zoe).code == "unavailable"
    assert not any(text in profile(zoe, noel) for text in ("Défier", "Ici en ce moment"))
    client.force_login(zoe)
    assert "Défier" in client.post("/players/noel/unblock/", follow=True).text
    assert not Player.followed.through.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_follow_does_not_outlive_a_block_made_at_the_same_time(zoe, noel):
    together(partial(follows.follow, zoe, noel), partial(blocks.block, noel, zoe))

    assert not zoe.followed.exists()


def test_private_and_training_games_are_listed_to_their_players_alone(profile, zoe, noel, lea):
    public, private, bot, training, cards = (
        send(zoe, game, "resign" if game.kind == "chevalet" else "quit").code
        for game in (
            table(zoe, noel),
            table(zoe, noel, is_private=True),
            chevalet.start_bot_game(zoe, turn_time=None),
            chevalet.start_bot_game(zoe, turn_time=None, is_training=True),
            start_game(zoe),
        )
    )
    send(zoe, table(zoe, noel), "call-off")

    assert codes(zoe, zoe) == [cards, training, bot, private, public]
    assert codes(zoe, zoe, kind="freecell") == [cards]
    assert codes(zoe, noel) == [private, public]
    assert codes(zoe, lea, is_shared=True) == []
    page = profile(zoe, lea)
    assert [game.code for game in Game.objects.all() if game.code in page] == [public]


@pytest.mark.parametrize("blocker", ["Zoé", "Noël"])
def test_a_blocked_player_is_not_led_to_games_they_cannot_open(zoe, noel, lea, blocker):
    lay_and_resign(zoe, table(zoe, noel), "OUI")
    shared = send(zoe, table(zoe, lea), "resign")

    blocks.block(Player.objects.get(username=blocker), lea)

    assert (codes(zoe, lea), words(zoe, lea)) == ([shared.code], [("OUI", False)])


def test_history_is_paged_by_key(profile, zoe, noel):
    def play():
        return [send(zoe, table(zoe, noel), "resign").code, send(zoe, start_game(zoe), "quit").code]

    played = [code for _ in range(6) for code in play()][::-1]
    key = history_of(zoe, zoe).next_key
    assert f"?before={key}#history" in profile(zoe, zoe)
    play()

    assert codes(zoe, zoe, before=key) == played[10:]
    assert history_of(zoe, zoe, before=key).next_key is None
    for query in ({"before": "x"}, {"before": "9" * 30}, {"kind": "échecs"}):
        assert "qui n’existe pas" in profile(zoe, zoe, **query)


def test_best_words_by_who_looks(profile, zoe, noel, lea):
    lay_and_resign(zoe, table(zoe, noel), "OUi")
    lay_and_resign(zoe, table(zoe, noel), "oUi")
    lay_and_resign(zoe, table(zoe, noel, is_private=True), "KIWI")
    against_bot = partial(chevalet.start_bot_game, zoe, turn_time=None)
    lay_and_resign(zoe, against_bot(), "JEU")
    lay_and_resign(zoe, against_bot(is_training=True), "WHISKY")
    send(zoe, table(zoe, noel, racks=("YAK", "A")), "lay H8=Y H9=A H10=K")

    assert words(zoe, zoe) == [("KIWI", True), ("JEU", True), ("OUi", True)]
    assert words(zoe, noel) == [("KIWI", True), ("JEU", False), ("OUi", True)]
    assert words(zoe, lea) == [("JEU", False), ("OUi", True)]
    assert words(noel, noel) == []
    assert '<span class="tile joker">I<sub>0</sub>' in profile(zoe, lea)


def test_an_open_round_changes_nothing_that_others_see(clock, client, zoe, noel, rounds):
    def seen():
        client.force_login(noel)
        page = client.get("/players/zoe/").text
        return page[page.index('id="honours"') : page.index("</main>")]

    send(zoe, start_game(zoe), "quit")
    score(noel, rounds["chevalet"], 5)
    play_freecell(noel, rounds["freecell"], 0.1)
    before = seen()

    attempts = [
        lay_and_resign(zoe, enter(zoe, rounds["chevalet"]), "KIWI"),
        play_freecell(zoe, rounds["freecell"]),
        play_freecell(zoe, rounds["freecell"], 0.1),
    ]

    assert seen() == before
    assert (records_of(zoe).won, words(zoe, zoe)) == (1, [("KIWI", True)])
    clock.set("21:00")
    keep_schedule()
    assert (records_seen(zoe, noel).won, words(zoe, noel)) == (1, [("KIWI", False)])
    assert not any(attempt.code in seen() for attempt in attempts)

    play_freecell(zoe, rounds["freecell"].quest.rounds.get(kind="freecell", closed_at=None), 0.1)
    assert (records_seen(zoe, noel).played, records_of(zoe).played) == (3, 4)


def test_places_are_for_those_who_may_see_that_ranking(clock, profile, zoe, noel, lea, rounds):
    score(zoe, rounds["chevalet"], 200)
    score(noel, rounds["chevalet"], 300)
    play_freecell(zoe, rounds["freecell"], 0.9)
    clock.outage_until("2027-04-02 12:00")
    keep_schedule()

    def shown(viewer):
        honours = honours_of(zoe, viewer)
        podiums = {career.kind: career.podiums for career in honours.careers}
        return [cup.rank for cup in honours.cups], podiums

    assert shown(zoe) == ([1], {"freecell": [(1, 1)], "chevalet": [(2, 1)]})
    assert shown(noel) == ([1], {"chevalet": [(2, 1)]})
    assert shown(lea) == ([None], {})
    assert "2e\xa0place" in profile(zoe, noel)
    assert "mars 2027</a>" in profile(zoe, lea)
    assert "e\xa0place" not in profile(zoe, lea)


def test_head_to_head_results_are_the_viewers_own(profile, zoe, noel, lea):
    for loser in (noel, noel, zoe):
        send(loser, table(zoe, noel, is_private=True), "resign")
    for is_training in (True, False):
        send(zoe, chevalet.start_bot_game(zoe, turn_time=None, is_training=is_training), "resign")

    usual = [(str(each), each.won, each.lost) for each in usual_opponents(zoe, zoe)]

    assert usual == [("Noël", 2, 1), ("Robot amateur", 0, 1)]
    assert "1 victoire, 2 défaites" in profile(zoe, noel)
    assert (head_to_head(zoe, lea), usual_opponents(zoe, lea)) == (None, [])
    assert "Noël" not in profile(zoe, lea)


def test_more_games_cost_a_profile_no_more_queries(client, zoe, noel, lea):
    def queries_after_playing(opponent, word):
        lay_and_resign(zoe, table(zoe, opponent), word)
        send(zoe, start_game(zoe), "quit")
        counts = []
        for viewer in (zoe, noel):
            client.force_login(viewer)
            with CaptureQueriesContext(connection) as made:
                client.get("/players/zoe/")
            counts.append(len(made))
        return counts

    assert queries_after_playing(noel, "OUI") == queries_after_playing(lea, "NON")


def test_rankings_link_to_profiles(client, clock, zoe, noel, rounds):
    score(zoe, rounds["chevalet"], 200)
    score(noel, rounds["chevalet"], 100)
    clock.set("21:00")
    keep_schedule()
    send(zoe, start_game(zoe, number=1), "quit")
    client.force_login(noel)

    paths = [f"/championship/{page}/" for page in ("chevalet", "chevalet/archive", "quest")]
    for path in (*paths, "/freecell/deals/1/"):
        assert 'href="/players/Zo%C3%A9/"' in client.get(path).text, path
