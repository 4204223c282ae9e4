"""The games that `benchmarks.analysis` has a real site analyse."""

from datetime import timedelta

from games import actions

from .load.seeding import new_player, script_of, sign_in, start_game


def finish_games(count: int) -> list[tuple[str, str]]:
    """Return each game's code, and the session key of one of its players."""
    finished = []
    for number in range(count):
        players = [new_player(f"Joueur {2 * number + seat}") for seat in range(2)]
        script = script_of(number)
        played = len(script.commands) - 1
        game = start_game(script, players, None, timedelta(minutes=5), played)
        actions.submit(players[played % 2], game, number=played + 1, command=script.commands[-1])
        finished.append((game.code, sign_in(players[0])))
    return finished
