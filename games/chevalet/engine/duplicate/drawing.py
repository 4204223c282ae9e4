"""Drawing a whole game from a seed. docs/developing/formats.md gives the method."""

from collections.abc import Iterator
from itertools import count

from games.chance import derive, shuffled

from ..generator.every import sketch_plays
from ..generator.grid import Grid
from ..lexicon import Lexicon
from ..manners import is_offensive
from ..tiles import JOKER, without
from .game import Game, Turn, Variant, find_top

# Y and the joker are in both.
VOWELS, CONSONANTS = "AEIOUY?", "BCDFGHJKLMNPQRSTVWXYZ?"
TURNS_WITH_TWO_OF_EACH = 15
# After this many racks without a play, we look for one that has a play instead of drawing on.
MOST_DEAD_RACKS = 50
MOST_SEEDS = 100


def draw_game(seed: str, lexicon: Lexicon, variant: str = Variant.NORMAL) -> Game:
    """Return the game that follows from this seed and lexicon.

    If a top would form an offensive word, the game is that of a seed derived from this one.
    """
    for tried in range(MOST_SEEDS):
        own_seed = derive(seed, f"again:{tried}") if tried else seed
        game = Game(Variant(variant))
        while turn := _draw_turn(game, own_seed, lexicon):
            if is_offensive(game.board, game.board.new_tiles(turn.top)):
                break
            game = game.after(turn)
        else:
            return game
    raise ValueError("With this lexicon, every game that was tried holds an offensive word")


def _draw_turn(game: Game, seed: str, lexicon: Lexicon) -> Turn | None:
    if len(game.drawable) < 2 or not _fewest(game.drawable):
        return None
    for rack, tiles in _racks(game, seed, lexicon):
        if top := find_top(game.board, tiles, lexicon):
            return Turn(game.board, rack, top)
    return None


def _racks(game: Game, seed: str, lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    """Yield racks that have enough vowels and consonants, as written and as tiles."""
    label, dead = f"turn:{len(game.turns) + 1}", 0
    for draw in count():
        held = game.kept if draw == 0 else ""
        tiles = _filled(game, held, _bag(game, held, seed, f"{label}:{draw}"))
        if _is_balanced(game, tiles):
            yield game.written(tiles, keeps=draw == 0), tiles
            if len(tiles) == len(game.drawable):
                return
            if (dead := dead + 1) == MOST_DEAD_RACKS:
                break
    for held in shuffled(_playable_tiles(game, lexicon), seed, f"{label}:plays"):
        tiles = _filled(game, held, _balancing_first(game, held, _bag(game, held, seed, label)))
        if len(tiles) == game.rack_size and _is_balanced(game, tiles):
            yield game.written(tiles, keeps=False), tiles


def _bag(game: Game, held: str, seed: str, label: str) -> str:
    return "".join(shuffled(without(game.drawable, held), seed, label))


def _filled(game: Game, held: str, bag: str) -> str:
    if game.variant == Variant.JOKER and JOKER in bag:
        held, bag = held + JOKER, without(bag, JOKER)
    return held + bag[: max(0, game.rack_size - len(held))]


def _fewest(tiles: str) -> int:
    return min(_count(VOWELS, tiles), _count(CONSONANTS, tiles))


def _count(kind: str, tiles: str) -> int:
    return sum(tile in kind for tile in tiles)


def _needed(game: Game) -> int:
    """Return how many vowels the next rack needs, and as many consonants."""
    return 2 if len(game.turns) < TURNS_WITH_TWO_OF_EACH and _fewest(game.drawable) >= 2 else 1


def _is_balanced(game: Game, tiles: str) -> bool:
    return _fewest(tiles) >= _needed(game)


def _playable_tiles(game: Game, lexicon: Lexicon) -> list[str]:
    """Return each set of unplayed tiles that makes a play."""
    sketches = sketch_plays(Grid(game.board, lexicon), game.drawable)
    spent = {without(game.drawable, leave) for *_, leave in sketches}
    return sorted(tiles for tiles in spent if len(tiles) <= game.rack_size)


def _balancing_first(game: Game, held: str, bag: str) -> str:
    """Bring to the front of the bag the vowels and consonants that these tiles lack."""
    first = JOKER * (game.variant == Variant.JOKER and JOKER in bag)
    for kind in (VOWELS, CONSONANTS):
        lacking = max(0, _needed(game) - _count(kind, held + first))
        first += "".join([tile for tile in without(bag, first) if tile in kind][:lacking])
    return first + without(bag, first)
