from urllib.parse import unquote

import pytest

from accounts.models import Player
from games.actions import apply_due_timeout
from games.chevalet.analysis.gcg import export_gcg
from games.referees import reloaded
from tests.playing import send
from tests.reviewing import NEZ, NOM, TENDREZ, dealt, play, play_to_the_end, short_game

from .gcg_reader import Record


def read_back(player, game):
    """Replay the export with the independent reader, which must reach the same end."""
    game = reloaded(game)
    record = Record(export_gcg(player, game).encode())
    seats = sorted(game.table, key=lambda seat: seat.index != game.first_seat)
    assert list(record.totals.values()) == [seat.score for seat in seats]
    assert record.rows == game.match.board.rows
    return record


def test_the_file_is_as_the_docs_show_it(zoe, noel, settings):
    game = play(dealt(zoe, noel), TENDREZ, NOM, "pass", "exchange HU", "resign")

    text = export_gcg(zoe, game).replace(game.code, "k3Xw9QpLm2")

    assert text in (settings.BASE_DIR / "docs" / "analysis.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("first", [0, 1])
def test_a_whole_game_replays_to_the_same_scores(zoe, noel, first):
    game = play_to_the_end(dealt(zoe, noel, first=first, seed=f"veillée {first}"))

    record = read_back(zoe, game)

    assert (game.match.ending, record.turns) == ("out", game.move_count)
    assert any(letter.islower() for letter in record.board.values())


@pytest.mark.parametrize(
    ("commands", "description"),
    [
        (["resign"], "Zoé a abandonné."),
        (["exchange Z?", "pass", "pass", "pass", "pass"], "Chacun a passé deux fois de suite."),
    ],
)
def test_both_players_lose_their_racks_when_nobody_goes_out(zoe, noel, commands, description):
    record = read_back(zoe, play(dealt(zoe, noel), *commands))

    assert max(record.totals.values()) < 0
    assert record.pragmas["description"] == description
    assert ("rack1" in record.pragmas) == (record.turns == 0)


def test_resigning_out_of_turn_is_no_turn(zoe, noel):
    record = read_back(zoe, send(zoe, play(dealt(zoe, noel), NEZ), "resign"))

    assert record.turns == 1


def test_a_timeout_is_a_pass_with_a_note(clock, zoe, noel):
    game = play(dealt(zoe, noel), NEZ)
    clock.set("12:04")
    apply_due_timeout(game)
    play(reloaded(game), "pass")
    clock.set("12:08")
    apply_due_timeout(game)

    record = read_back(zoe, game)

    assert (record.turns, record.notes) == (4, ["Temps dépassé."] * 2)
    assert record.pragmas["description"] == "Noël a dépassé son temps deux fois."


def test_the_file_for_quackle_differs_only_in_its_deductions(zoe, noel):
    game = short_game(zoe, noel)

    standard = export_gcg(zoe, game).splitlines()
    quackle = export_gcg(zoe, game, for_quackle=True).splitlines()

    assert quackle[:-2] == standard[:-2]
    assert quackle[-2:] == [
        f"{nick} {rest}" for nick, _rack, rest in (line.split(" ", 2) for line in standard[-2:])
    ]


@pytest.mark.parametrize(
    ("names", "nicks"),
    [
        (("Jean Noël", "Jean-Noël"), ["Jean_Noël", "Jean_Noël_2"]),
        (('a\n>b: "c"/#id', "李 d’Arc"), ["a_b_c_id", "李_d_Arc"]),
    ],
)
def test_names_stay_text_in_the_file_and_in_its_name(client, zoe, noel, names, nicks):
    for player, name in zip((zoe, noel), names, strict=True):
        Player.objects.filter(pk=player.pk).update(username=name)
    game = short_game(zoe, noel)
    client.force_login(zoe)

    response = client.get(f"/chevalet/analysis/{game.code}/gcg/")

    record = Record(response.content)
    assert list(record.names) == nicks
    assert (record.names[nicks[1]], record.turns) == (names[1], 2)
    assert unquote(response["Content-Disposition"]) == (
        f"attachment; filename*=utf-8''2027-03-10-{nicks[0]}-{nicks[1]}-{game.code}.gcg"
    )
