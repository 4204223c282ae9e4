"""Games of Chevalet that are really played, so that they replay from their seed."""

from games.chevalet.engine import best_plays
from games.chevalet.engine.commands import Lay
from games.chevalet.models import state_of
from tests.playing import send, table

# It deals the host ?DENRTZ, and the guest EHIMOOU.
SEED = "veillée 55"
NEZ, NOM = "lay H8=N H9=E H10=Z", "lay I8=O J8=M"
TENDREZ = "lay H6=T H7=E H8=N H9=D H10=R H11=e H12=Z"


def dealt(host, guest, *, seed=SEED, first=0, **terms):
    game = table(host, guest, **terms)
    game.seed, game.first_seat, game.to_move = seed, first, first
    game.state = state_of(game.opening)
    game.save()
    return game


def play(game, *commands):
    """Send each command for whoever is to move. A number stands for the play of that rank."""
    for command in commands:
        text = command if isinstance(command, str) else ranked(game, command)
        game = send(game.table[game.to_move].player, game, text)
    return game


def short_game(host, guest, **terms):
    """The host misses TENDReZ, the guest answers, and the host resigns."""
    return play(dealt(host, guest, **terms), NEZ, NOM, "resign")


def ranked(game, rank):
    match = game.match
    plays = best_plays(match.board, match.racks[match.to_move], game.word_list.lexicon, rank)
    return str(Lay.of(match.board.new_tiles(plays[-1]))) if plays else "pass"


def play_to_the_end(game):
    """The guest always takes the most points, and the host never looks that far."""
    while not game.is_over:
        game = play(game, 1 if game.to_move else 12)
    return game
