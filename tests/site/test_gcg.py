from urllib.parse import unquote

import pytest

from accounts.models import Player
from games.actions import apply_due_timeout
from games.chevalet.analysis.gcg import export_gcg
from games.chevalet.lexicons.models import WordList
from games.referees import reloaded
from tests.playing import send
from tests.reviewing import NEZ, NOM, TENDREZ, dealt, play, play_to_the_end, short_game

from .gcg_reader import Record, totals_in_quackle


def read_back(player, game):
    """Replay the export with the independent reader, which must reach the same end."""
    game = reloaded(game)
    record = Record(export_gcg(player, game).encode())
    seats = sorted(game.table, key=lambda seat: seat.index != game.first_seat)
    assert list(record.totals.values()) == [seat.score for seat in seats]
    assert record.rows == game.match.board.rows
    assert totals_in_quackle(export_gcg(player, game, for_quackle=True)) == record.totals
    return record


def test_the_file_is_as_the_docs_show_it(zoe, noel, settings):
    game = play(dealt(zoe, noel), TENDREZ, NOM, "pass", "exchange HU", "resign")

    text = export_gcg(zoe, game).replace(game.code, "k3Xw9QpLm2")

    assert text in (settings.BASE_DIR / "docs/developing/gcg.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("first", [0, 1])
def test_a_whole_game_replays_to_the_same_scores(zoe, noel, first):
    game = play_to_the_end(dealt(zoe, noel, first=first, seed=f"veillée {first}"))

    record = read_back(zoe, game)

    assert (game.match.ending, record.turns) == ("out", game.move_count)
    assert any(letter.islower() for letter in record.board.values())
    assert record.went_out[1] == "".join(sorted("".join(game.match.racks)))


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
    game = play(dealt(zoe, noel), TENDREZ, NOM, "pass", "exchange HU", "resign")

    standard = export_gcg(zoe, game).splitlines()
    quackle = export_gcg(zoe, game, for_quackle=True).splitlines()

    assert quackle[:-2] == standard[:-2]
    assert quackle[-2:] == [">Noël: DEEINOR (challenge) -8 -4", ">Zoé: (AACERSW) -18 84"]


@pytest.mark.parametrize("count", [5, 6, 7, 11])
def test_quackle_is_spared_the_scoreless_turns_that_would_end_its_game(zoe, noel, count):
    game = play(dealt(zoe, noel), NEZ)
    for _ in range(count):
        game = play(game, f"exchange {game.match.racks[game.to_move][0]}")
    game = play(game, 1, "resign")

    assert read_back(zoe, game).turns == count + 2
    assert ("sont omis" in export_gcg(zoe, game, for_quackle=True)) == (count > 5)


@pytest.mark.parametrize(("name", "pragma"), [("Grammalecte", None), ("FRA24", "FRA24")])
def test_only_a_lexicon_that_macondo_could_load_is_named_as_one(zoe, noel, name, pragma):
    WordList.objects.update(name=name)

    pragmas = read_back(zoe, short_game(zoe, noel)).pragmas

    assert (pragmas.get("lexicon"), pragmas["title"].endswith(name)) == (pragma, True)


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


def test_a_play_taken_back_is_written_then_withdrawn(zoe, noel):
    game = play(dealt(zoe, noel, is_strict=True), "lay H8=Z H9=D", "lay H8=M H9=O H10=I", "resign")

    assert ">Zoé: ?DENRTZ 8H ZD +24 24\n>Zoé: ?DENRTZ -- -24 0\n" in export_gcg(zoe, game)
    assert read_back(zoe, game).turns == 2


def test_quackle_reads_on_past_six_plays_taken_back(zoe, noel):
    guesses = ["lay H8=Z H9=D", "lay H8=M H9=H"] * 4
    game = play(dealt(zoe, noel, is_strict=True), *guesses, NEZ, "resign")

    assert read_back(zoe, game).turns == 9


@pytest.mark.parametrize("goes_out", [False, True])
def test_penalties_for_time_come_last(clock, zoe, noel, goes_out):
    game = dealt(zoe, noel, game_clock="10+0")
    clock.set("12:10:01")
    game = play(game, NEZ)
    clock.set("12:22")
    game = play_to_the_end(game) if goes_out else play(game, "resign")

    read_back(zoe, game)
    lines = export_gcg(zoe, game).splitlines()[-2:]
    assert [line.split()[-3:-1] for line in lines] == [["(time)", "-10"], ["(time)", "-20"]]
