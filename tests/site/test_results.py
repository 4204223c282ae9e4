"""A result is shown with its cause and its standing, wherever it is shown."""

from datetime import date
from importlib import import_module
from io import StringIO

import pytest
from django.apps import apps
from django.utils import translation

from championship.export import file_name, write_ranking
from championship.sanctions import disqualify, void
from championship.schedule import keep_schedule
from games import actions
from games.chevalet.ratings.records import best_words
from games.freecell.actions import start_game
from games.freecell.audit import audit_records
from games.freecell.models import Tally
from games.freecell.records import records_of, records_seen, scores_on_deal
from games.models import Game, Seat
from games.referees import reloaded
from games.templatetags.figures import day, place
from tests.playing import send, table

from .championship import close, enter, open_round, play_chevalet, play_freecell, score
from .reading import press, read, text_of

migration = import_module("games.freecell.migrations.0003_records_without_struck_off_games")


def test_a_loss_on_time_says_so_to_each_reader(clock, zoe, noel):
    game = table(zoe, noel, points=(61, 0), racks=("A", "KW"), timeouts=(1, 0))
    clock.set("12:04")
    actions.apply_due_timeout(game)

    mine, theirs = "Vous avez dépassé votre temps deux fois.", "Zoé a dépassé son temps deux fois."
    assert f"Vous avez perdu contre Noël (60 à −20). {mine}" in read(zoe, "/")
    assert f"Vous avez gagné contre Zoé (−20 à 60). {theirs}" in read(noel, "/")
    for path in ("/players/Zoé/", game.get_absolute_url()):
        assert mine in read(zoe, path)
        assert theirs in read(noel, path)


def test_each_attempt_shows_its_number_and_what_it_came_to(clock, rounds, zoe, noel):
    round_ = rounds["chevalet"]
    score(noel, round_, 300)
    games = [score(zoe, round_, points) for points in (100, 278, 0)]
    late = enter(zoe, round_)
    placing = f"/championship/games/{games[1].code}/placing/"
    assert read(zoe, placing) == "Essai n° 2, manche du 10 mars · 2e place pour l’instant"
    Game.objects.filter(pk=late.pk).update(deadline=None)
    close(clock, "21:01")

    assert "cet essai ne compte plus. Finir quand même" in read(zoe, "/")
    send(zoe, late, "resign")

    history = read(zoe, "/players/Zoé/").partition("Parties terminées")[2]
    for line in (
        "Essai n° 1, manche du 10 mars Vous avez abandonné. 100 pas votre meilleur",
        "Essai n° 2, manche du 10 mars Vous avez abandonné. 278 2e place Revoir",
        "Essai n° 3, manche du 10 mars Vous avez abandonné. 0 non classé",
        "fini trop tard",
    ):
        assert line in history
    assert "Perdue" not in history


@pytest.mark.parametrize(("kind", "last_move"), [("freecell", "quit"), ("chevalet", "resign")])
def test_practice_names_its_round_leads_back_and_starts_again(clock, rounds, zoe, kind, last_move):
    round_ = rounds[kind]
    close(clock)
    page = press(zoe, f"/championship/rounds/{round_.pk}/practise/")
    game = send(zoe, page.context["game"], last_move)

    assert "Manche du 10 mars" in text_of(page)
    assert "Recommencer" in read(zoe, game.get_absolute_url())
    assert str(round_) in read(zoe, f"/championship/games/{game.code}/")
    again = press(zoe, f"/championship/games/{game.code}/practise/").context["game"]
    assert (again.seed, again.is_training, again.move_count) == (round_.seed, True, 0)


def test_a_podiums_replay_names_its_player_and_its_round(clock, rounds, zoe):
    score(zoe, round_ := rounds["chevalet"], 100)
    close(clock)

    assert "Zoé, 1re place le 10 mars" in read(zoe, f"/championship/rounds/{round_.pk}/replay/1/")


def test_voiding_todays_round_keeps_yesterdays_podium_and_tells_its_players(clock, rounds, zoe):
    score(zoe, rounds["chevalet"], 100)
    close(clock)
    score(zoe, today := open_round(), 50)

    void(today, reason="Tirage divulgué.", by=zoe)
    keep_schedule()

    notice = "du 11 mars a été annulée, et vos essais remboursés : Tirage divulgué."
    assert "Résultats du 10 mars Bravo" in read(zoe, "/championship/chevalet/")
    assert notice in read(zoe, "/")
    read(zoe, f"/championship/rounds/{today.pk}/")
    assert notice not in read(zoe, "/")


@pytest.mark.parametrize("has_finished", [True, False])
def test_a_disqualified_player_is_told_at_home(rounds, zoe, noel, has_finished):
    score(zoe, rounds["chevalet"], 100) if has_finished else enter(zoe, rounds["chevalet"])

    disqualify(rounds["chevalet"], zoe, reason="Un solveur.", by=noel)

    assert "écarté vos essais de la manche de Chevalet du 10 mars : Un solveur." in read(zoe, "/")


def test_a_struck_off_game_is_nobodys_record(clock, rounds, zoe, noel):
    ordinary = send(zoe, start_game(zoe, number=1), "quit")
    play_freecell(zoe, rounds["freecell"])
    play_chevalet(zoe, rounds["chevalet"], turns=1)
    running = enter(zoe, rounds["freecell"])
    assert (records_of(zoe).won, len(best_words(zoe, zoe))) == (1, 1)

    for round_ in rounds.values():
        disqualify(round_, zoe, reason="Un solveur.", by=noel)
    send(zoe, running, "quit")
    close(clock)

    assert (records_seen(zoe, noel).played, records_seen(zoe, noel).won) == (1, 0)
    assert records_of(zoe).best_score.code == ordinary.code
    assert best_words(zoe, zoe) == list(audit_records()) == []
    for path in ("/players/Zoé/", "/freecell/"):
        assert "écarté par l’équipe" in read(zoe, path)
        assert "Gagnée" not in read(zoe, path)


def test_an_upgrade_takes_struck_off_games_out_of_the_records(clock, rounds, zoe, noel):
    send(zoe, start_game(zoe, number=1), "quit")
    play_freecell(zoe, rounds["freecell"])
    before = Tally.objects.values().get()
    play_freecell(zoe, rounds["freecell"], 0.5)
    Game.objects.filter(pk=Game.objects.latest("pk").pk).update(is_struck_off=True)

    migration.recount(apps, None)

    assert Tally.objects.values().get() == before
    assert records_seen(zoe, noel).played == 1


def test_a_tie_on_a_deal_goes_to_the_score_reached_first(clock, zoe, noel):
    for minute, (player, points) in enumerate([(zoe, 100), (noel, 500), (zoe, 500)]):
        clock.set(f"12:0{minute}")
        game = send(player, start_game(player, number=1), "quit")
        Seat.objects.filter(game=game).update(score=points)

    rows = [(row["player__username"], row["best"], row["tries"]) for row in scores_on_deal(1, zoe)]
    assert rows == [("Noël", 500, 1), ("Zoé", 500, 2)]


@pytest.mark.parametrize("typed", ["1.0", "1.00", "12.5", "1,0"])
def test_a_deal_number_with_decimals_is_refused(zoe, typed):
    assert "s’écrit en chiffres" in read(zoe, f"/freecell/deals/?number={typed}")


def test_an_open_rounds_file_does_not_look_final(clock, rounds, zoe):
    score(zoe, round_ := rounds["chevalet"], 100)

    write_ranking(round_, file := StringIO())

    assert file_name(round_) == "classement-chevalet-2027-03-10-provisoire.csv"
    header, row = file.getvalue().splitlines()
    assert "Rang provisoire;" in header
    assert row == "1;Zoé;100;10/03/2027 12:00:00;;"

    close(clock)
    round_.refresh_from_db()
    write_ranking(round_, file := StringIO())

    assert file_name(round_) == "classement-chevalet-2027-03-10.csv"
    assert "Rang;" in file.getvalue()
    assert file.getvalue().endswith(";300;25\r\n")


def test_only_the_last_evening_invites_to_the_next(clock, rounds, zoe):
    game = score(zoe, rounds["chevalet"], 100)
    results = f"/championship/games/{reloaded(game).code}/"

    close(clock)
    assert "deuxième soirée" in read(zoe, results)
    close(clock, "2027-03-11 21:00")
    assert "deuxième soirée" not in read(zoe, results)


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("fr", "1re place, 2e place, 21e place, 1er mai"),
        ("en-gb", "1st place, 2nd place, 21st place, 1 May"),
    ],
)
def test_places_and_days(language, written):
    with translation.override(language):
        figures = ", ".join([*map(place, (1, 2, 21)), day(date(2027, 5, 1))])

    assert figures.replace("\xa0", " ") == written
