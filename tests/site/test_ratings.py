from datetime import timedelta
from functools import partial

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Player
from accounts.privacy.deletion import delete_account
from games import actions
from games.chevalet import actions as chevalet
from games.chevalet.actions import start_bot_game
from games.chevalet.choices import NEWCOMER_GAMES
from games.chevalet.models import ChevaletGame
from games.chevalet.ratings.audit import audit_ratings, audit_rivalries
from games.chevalet.ratings.leaderboard import ROWS_SHOWN, leaders, place_of
from games.chevalet.ratings.models import Rating, RatingChange, Rivalry
from games.chevalet.ratings.scale import Skill, after_game
from games.freecell.actions import start_game
from games.freecell.models import Tally
from games.models import Game
from games.tasks import sweep_games
from tests.playing import new_player, opened, rig, send, table

from .racing import together

MINUTE = timedelta(minutes=1)


def rated(host, guest, **terms):
    game = chevalet.open_table(host, turn_time=MINUTE, is_rated=True, **terms)
    chevalet.join_table(guest, game)
    return opened(game, host, guest)


def beat(winner, loser):
    return send(loser, rated(winner, loser), "resign")


def values(*players):
    return [place_of(player).rating.value for player in players]


def test_a_win_takes_from_the_loser_and_the_last_screen_says_so(client, zoe, noel):
    game = rated(zoe, noel)

    event = actions.submit(noel, game, number=1, command="resign")

    assert values(zoe, noel) == [1561, 1439]
    assert {view["rating_changes"][0]["gain"] for view in event["views"]} == {61}
    client.force_login(noel)
    page = client.get(game.get_absolute_url()).text
    assert page.index("1439 <b>−61</b>") < page.index("1561 <b>+61</b>")
    assert 'href="/players/Zo%C3%A9/"' in page


def test_a_draw_brings_ratings_closer(zoe, noel):
    beat(zoe, noel)
    game = rig(rated(zoe, noel), racks=("A", "E"))

    for turn in range(4):
        send(game.table[(game.first_seat + turn) % 2].player, game, "pass")

    assert 1439 < values(noel)[0] < 1500 < values(zoe)[0] < 1561
    assert Rating.objects.get(player=zoe).drawn == 1


def test_the_scale_is_elos():
    favourite, outsider = Skill(1700, 60), Skill(1500, 60)

    won, lost = (after_game([favourite, outsider], winner=seat)[0].mu for seat in (0, 1))

    assert (round(won), round(lost)) == (1705, 1685)


def test_a_rating_moves_more_after_a_long_absence(clock, zoe, noel):
    def gain_after(absence):
        Rating.objects.update(mu=1500, sigma=60, last_played_at=timezone.now() - absence)
        beat(zoe, noel)
        return values(zoe)[0] - 1500

    beat(zoe, noel)

    assert (gain_after(MINUTE), gain_after(timedelta(days=365))) == (10, 28)


def test_a_loss_on_time_counts(clock, zoe, noel):
    game = rated(zoe, noel)

    for moment in ("12:01", "12:02", "12:03"):
        clock.set(moment)
        sweep_games()

    assert values(game.table[game.first_seat].player) == [1439]


def test_friendly_called_off_and_bots_games_count_for_nothing(zoe, noel):
    send(zoe, table(zoe, noel), "resign")
    assert send(zoe, rated(zoe, noel), "call-off").status == "called-off"
    given_up = chevalet.open_table(zoe, turn_time=MINUTE, is_rated=True)
    chevalet.seat_bot(zoe, given_up, level=1)

    assert not send(zoe, given_up, "resign").is_rated
    assert not Rating.objects.exists()


def test_an_ordinary_move_costs_no_more_for_being_rated(zoe, noel):
    def queries(game):
        mover = game.table[game.to_move].player
        with CaptureQueriesContext(connection) as made:
            actions.submit(mover, game, number=1, command="pass")
        return len(made)

    assert queries(rated(zoe, noel)) == queries(table(zoe, noel))


def test_a_regulars_tables_are_rated_by_default_and_say_so(client, zoe, noel):
    beat(zoe, noel)
    for _ in range(NEWCOMER_GAMES - 1):
        send(zoe, start_bot_game(zoe, turn_time=None), "resign")
    client.force_login(zoe)
    assert 'id="table-is_rated" checked' in client.get("/chevalet/").text

    for fields in ({"is_rated": "on"}, {}):
        client.post("/chevalet/tables/", {"turn_time": 60, **fields})

    client.force_login(noel)
    lobby = client.get("/chevalet/").text
    assert lobby.count("(cote provisoire 1561)") == 2
    assert "Partie classée ·" in lobby
    assert "Partie amicale ·" in lobby
    invitation = client.get(Game.objects.get(status="waiting", is_rated=True).get_absolute_url())
    assert "Partie classée" in invitation.text
    assert "1561" in invitation.text


@pytest.mark.parametrize(("is_rated", "said"), [(True, "classée"), (False, "amicale")])
def test_a_challenge_says_what_is_at_stake(client, zoe, noel, is_rated, said):
    chevalet.open_table(zoe, turn_time=MINUTE, is_rated=is_rated, invitee=noel)
    client.force_login(noel)

    assert f"Partie {said}." in client.get("/notices/").text


def test_a_rated_game_needs_a_clock_and_the_form_comes_back_filled(client, zoe, noel):
    client.force_login(zoe)
    fields = {"turn_time": "none", "is_rated": "on", "is_private": "on", "name": "Noël"}

    page = client.post("/chevalet/tables/", fields, follow=True).text

    assert "demande une pendule" in page
    assert 'value="Noël"' in page
    assert 'id="table-is_private" checked' in page
    assert not ChevaletGame.objects.exists()


def test_a_rematch_is_rated_like_its_game(zoe, noel):
    friendly = send(zoe, table(zoe, noel), "resign")

    rematches = [chevalet.ask_rematch(zoe, game) for game in (beat(zoe, noel), friendly)]

    assert [game.is_rated for game in rematches] == [True, False]


def test_the_leaderboard_takes_settled_active_players_in_good_standing(clock, zoe, noel):
    def names():
        return [str(place.rating.player) for place in leaders()]

    for _ in range(4):
        beat(zoe, noel)
    assert (names(), place_of(zoe).rank) == ([], None)
    beat(noel, zoe)
    assert names() == ["Zoé", "Noël"]

    for fields in ({"is_active": False}, {"is_active": True, "deleted_at": timezone.now()}):
        Player.objects.filter(pk=zoe.pk).update(**fields)
        assert (names(), place_of(noel).rank) == (["Noël"], 1)
    clock.set("2027-05-10 12:00")
    assert names() == []


def test_a_leaver_takes_nothing_from_their_opponents_rating(client, zoe, noel):
    beat(zoe, noel)
    send(noel, start_game(noel), "quit")

    delete_account(noel)

    call_command("audit")
    client.force_login(zoe)
    page = client.get("/players/zoe/").text
    assert values(zoe) == [1561]
    # Among the usual opponents, and in the history.
    assert page.partition('id="opponents"')[2].count("Joueur supprimé") == 3
    assert "Noël" not in page
    assert client.get(f"/players/%23{noel.pk}/").status_code == 404


def test_the_leaderboard_shows_my_place_however_far_down(client, zoe):
    others = Player.objects.bulk_create(
        Player(username=f"J{n}", name_key=f"j{n}") for n in range(ROWS_SHOWN + 5)
    )
    Rating.objects.bulk_create(
        Rating(
            player=player, mu=1400 + 200 * (player != zoe), played=9, last_played_at=timezone.now()
        )
        for player in (zoe, *others)
    )
    client.force_login(zoe)

    page = client.get("/chevalet/leaderboard/").text

    assert f"{ROWS_SHOWN + 6}e\xa0place." in page
    assert page.count('<th scope="row">') == ROWS_SHOWN + 1
    assert place_of(others[3]).rank == 4


@pytest.mark.parametrize(
    ("tamper", "finding"),
    [
        (lambda: Rating.objects.update(mu=F("mu") + 0.01), "is rated"),
        (lambda: Rating.objects.all().delete(), "has no rating"),
        (lambda: RatingChange.objects.filter(number=1).update(after=1600), "should have by"),
        (lambda: RatingChange.objects.filter(number=2).delete(), "moved ratings by []"),
        (lambda: Game.objects.update(is_rated=False), "not a finished rated game"),
        (lambda: Rivalry.objects.update(won=F("won") + 1), "has won 1 against player"),
        (lambda: Tally.objects.update(records={}), "FreeCell records"),
    ],
)
def test_audit_recomputes_ratings_and_tallies(capsys, zoe, noel, tamper, finding):
    # The game that began first ends last.
    slow = rated(zoe, noel)
    beat(noel, zoe)
    send(noel, slow, "resign")
    send(zoe, chevalet.start_bot_game(zoe, turn_time=None), "resign")
    send(zoe, start_game(zoe), "quit")
    call_command("audit")

    tamper()

    with pytest.raises(CommandError):
        call_command("audit")
    assert finding in capsys.readouterr().out


@pytest.mark.django_db(transaction=True)
def test_games_that_end_together_are_each_rated_once(zoe, noel):
    lea = new_player("Léa")
    pairs = [(zoe, noel), (noel, zoe), (noel, lea), (lea, zoe)]
    resignations = [
        partial(actions.submit, host, rated(host, guest), number=1, command="resign")
        for host, guest in pairs
    ]

    codes = together(*resignations, resignations[0])

    assert codes == [*[None] * 4, "repeated"]
    assert [place_of(player).rating.played for player in (zoe, noel, lea)] == [3, 3, 2]
    assert [*audit_ratings(), *audit_rivalries()] == []
