from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command

from games import actions
from games.chevalet import actions as chevalet
from games.chevalet.engine import bots
from games.chevalet.engine.commands import parse_command
from games.chevalet.models import ChevaletGame
from games.events import whole_view_of
from games.referees import reloaded
from tests.playing import new_player, opened, refusal_of, send, stored, table

MINUTE = timedelta(minutes=1)
RACKS = ("VERBE?K", "ZWXYJQH")


def test_a_table_is_opened_listed_and_joined(client, clock, zoe, noel):
    client.force_login(zoe)
    assert "En attente" in client.post("/chevalet/tables/", {"turn_time": 120}, follow=True).text
    game = ChevaletGame.objects.get()

    client.force_login(noel)
    assert "2 minutes par tour" in client.get("/chevalet/").text
    assert "Zoé attend un adversaire" in client.get(game.get_absolute_url()).text
    client.post(f"/chevalet/tables/{game.code}/join/", follow=True)
    clock.set("12:01")

    game = opened(game, zoe)
    assert (game.status, [seat.player for seat in game.table]) == ("playing", [zoe, noel])
    assert game.deadline - game.started_at == (1 + 2) * MINUTE
    assert game.to_move == game.match.to_move


@pytest.mark.parametrize("turn_time", ["", "7", "-60", "x"])
def test_a_table_needs_one_of_the_clocks(client, zoe, turn_time):
    client.force_login(zoe)

    response = client.post("/chevalet/tables/", {"turn_time": turn_time}, follow=True)

    assert "temps proposés" in response.text
    assert not ChevaletGame.objects.exists()


def test_lots_decide_who_starts(zoe):
    assert {chevalet.start_bot_game(zoe, turn_time=None).first_seat for _ in range(40)} == {0, 1}


def test_a_waiting_host_can_neither_play_nor_see_their_tiles_nor_join_themselves(zoe):
    game = chevalet.open_table(zoe, turn_time=MINUTE)

    chevalet.join_table(zoe, game)

    assert refusal_of(send, zoe, game, "pass").code == "not_started"
    assert whole_view_of(reloaded(game), game.table[0])["rack"] == ""


def test_a_full_or_closed_table_cannot_be_joined(zoe, noel):
    full, closed = table(zoe, noel), chevalet.open_table(zoe, turn_time=MINUTE)
    assert refusal_of(chevalet.close_table, noel, closed).code == "not_your_game"
    assert refusal_of(chevalet.close_table, zoe, full).code == "already_started"

    chevalet.close_table(zoe, closed)

    late = new_player("Léa")
    assert refusal_of(chevalet.join_table, late, full).code == "table_full"
    assert refusal_of(chevalet.join_table, late, closed).code == "table_closed"


def test_a_word_with_a_joker_is_checked_scored_and_recorded(zoe, noel):
    game = send(zoe, table(zoe, noel, racks=RACKS), "lay H8=E H7=B H6=R H5=E H4=V H9=s")

    move = game.moves.get()
    assert (move.detail["coordinates"], move.detail["word"]) == ("H4", "VERBEs")
    assert (game.match.points, game.to_move) == ((28, 0), 1)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("lay H8=K H9=V", "KV n’est pas dans le lexique «\xa0Grammalecte\xa0». Ce n’est pas la"),
        ("lay H8=E H10=V", "case vide"),
        ("lay H8=E I9=V", "même ligne"),
        ("lay A1=R A2=E", "case centrale"),
        ("lay H8=O H9=U", "Il manque O et U à votre chevalet."),
        ("lay H8=E H9=?", "joker doit remplacer une lettre"),
        ("lay", "au moins une lettre"),
        ("exchange K", "il en reste 6"),
        ("timeout", "illisible"),
        ("gagner", "illisible"),
    ],
)
def test_a_refused_turn_names_its_cause_and_costs_nothing(clock, zoe, noel, command, message):
    game = table(zoe, noel, racks=RACKS, bag="AAAAAA")
    before = stored(game)
    clock.set("12:01")

    assert message in refusal_of(send, zoe, game, command).message
    assert stored(game) == before


def test_a_turn_out_of_turn_repeated_or_from_a_stranger_changes_nothing(zoe, noel):
    game = send(zoe, table(zoe, noel), "pass")
    before = stored(game)

    assert refusal_of(send, zoe, game, "pass").message == "Ce n’est pas votre tour."
    assert refusal_of(actions.submit, zoe, game, number=1, command="pass").code == "repeated"
    assert refusal_of(actions.submit, noel, game, number=1, command="pass").code == "stale"
    assert refusal_of(send, new_player("Léa"), game, "resign").code == "not_your_game"
    assert stored(game) == before


def test_the_end_shows_the_deduction(client, zoe, noel):
    game = table(zoe, noel, racks=("OU", "K"), points=(296, 305), bag="")

    game = send(zoe, game, "lay H8=O H9=U")

    assert [(seat.score, seat.outcome) for seat in game.table] == [(300, "won"), (295, "lost")]
    client.force_login(noel)
    page = client.get(game.get_absolute_url()).text
    assert "Vous avez perdu" in page
    assert "<td>−10</td>" in page


def test_a_game_called_off_has_no_result(zoe, noel):
    game = send(noel, table(zoe, noel), "call-off")

    assert (game.status, game.deadline) == ("called-off", None)
    assert [(seat.score, seat.outcome) for seat in game.table] == [(None, "")] * 2


def test_a_page_holds_neither_the_other_rack_nor_the_bag_nor_the_seed(client, zoe, noel):
    game = send(zoe, table(zoe, noel, racks=("ZWXYJQH", "VERBE?K")), "exchange WXYZ")
    client.force_login(noel)

    page = client.get(game.get_absolute_url()).text

    assert "VERBE?K" in page
    for secret in (game.match.racks[0], game.match.bag.tiles[:7], game.seed, "exchange WXYZ"):
        assert secret not in page


def test_a_whole_game_against_the_bot_replays_from_its_seed_and_moves(french, zoe):
    game = chevalet.start_bot_game(zoe, turn_time=None)
    while not game.is_over:
        if game.to_move == 0:
            send(zoe, game, str(bots.choose_command(bots.Outlook.of(game.match), french)))
        actions.play_owed_bot_move(game)
        game = reloaded(game)
        assert game.deadline is None

    match = game.opening
    for move in game.moves.all():
        match = match.apply(move.seat, parse_command(move.command), french)
    assert match == game.match
    assert tuple(seat.score for seat in game.table) == match.scores
    assert min(match.scores) > 100


def test_the_lexicon_is_exported_sorted(capsys, french):
    call_command("export_lexicon")

    words = capsys.readouterr().out.splitlines()
    assert words == sorted(french)
    with pytest.raises(CommandError, match="The site has: Grammalecte"):
        call_command("export_lexicon", "--name=ODS")
