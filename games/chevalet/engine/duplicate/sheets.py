"""A game as a plain sheet: a turn a line, with its rack, its word and its square."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from enum import StrEnum

from ..errors import IllegalPlay
from ..lexicon import Lexicon
from ..play import Play
from ..spelling import fold
from ..tiles import JOKER, RACK_SIZE, without
from .game import Game, Turn, Variant, find_top, tiles_of
from .lines import Columns, Line, Place
from .spellings import spellings

LONGEST_SHEET = 100_000


class Fault(StrEnum):
    TOO_LONG = "the sheet has over {most} characters"
    NO_TURN = "no line has a rack, a word and a square"
    NO_SQUARE = "it has no square, such as H4 or 4H"
    NO_RACK_AND_WORD = "it must have one rack and one word"
    RACK_SIZE = "the rack has {count} tiles instead of {size}"
    TILES_GONE = "no {tiles} is left for this rack"
    NOT_KEPT = "the rack keeps {written}, but the last word left {kept}"
    ILLEGAL = "{error}"
    WRONG_SCORE = "{word} scores {score}, not {written}"
    WRONG_NUMBER = "it is turn {number}, not {written}"
    TWO_SQUARES = "its square could be {one} or {other}"


class BadSheet(ValueError):
    def __init__(self, fault: Fault, details: dict[str, object], line: int | None = None) -> None:
        super().__init__(fault, details, line)
        self.fault, self.details, self.line = fault, details, line

    def __str__(self) -> str:
        cause = self.fault.format_map(self.details)
        return f"Line {self.line}: {cause}" if self.line else f"{cause[0].upper()}{cause[1:]}"


def write_sheet(game: Game) -> str:
    return "".join(
        f"{number:>2}  {turn.rack:<8}  {turn.top.word:<15}  {turn.top.coordinates:<3}  "
        f"{turn.top.score:>3}\n"
        for number, turn in enumerate(game.turns, start=1)
    )


def lay_sheet(sheet: str, variant: str) -> Game:
    """Return the game that `write_sheet` wrote. It needs no lexicon, and trusts the scores."""
    game = Game(Variant(variant))
    for _number, rack, word, square, score in map(str.split, sheet.splitlines()):
        [(place, _figures)] = Line.read(square).readings
        game = game.after(Turn(game.board, rack, Play(*place, word, int(score))))
    return game


def read_sheet(text: str, lexicon: Lexicon, variant: str = Variant.NORMAL) -> Game:
    """Return the game on a sheet, or raise BadSheet. Its words are laid, known or not."""
    if len(text) > LONGEST_SHEET:
        raise BadSheet(Fault.TOO_LONG, {"most": LONGEST_SHEET})
    game, lines = Game(Variant(variant)), dict(_turn_lines(text))
    if not lines:
        raise BadSheet(Fault.NO_TURN, {})
    is_rack_first = sum(_rack_first(line, lexicon) for line in lines.values()) >= 0
    for number, line in lines.items():
        try:
            game = game.after(_turn(game, line, lexicon, is_rack_first=is_rack_first))
        except BadSheet as bad:
            raise BadSheet(bad.fault, bad.details, number) from None
    return game


def read_any_sheet(text: str, lexicon: Lexicon) -> Game:
    """As `read_sheet`, for either variant. Of their two faults, the later one is raised."""
    faults = []
    for variant in Variant:
        try:
            game = read_sheet(text, lexicon, variant)
        except BadSheet as bad:
            faults.append(bad)
        else:
            return game
    raise max(faults, key=lambda bad: bad.line or 0)


def _turn_lines(text: str) -> Iterator[tuple[int, Line]]:
    has_begun, columns = False, None
    for number, written in enumerate(unicodedata.normalize("NFC", text).splitlines(), start=1):
        if written.lstrip().startswith("#"):
            continue
        if headings := Columns.under(written):
            columns = headings
            continue
        line = Line.read(written)
        # A square may stand under a heading that we do not know.
        if columns and (kept := Line.read(columns.of(written))).readings:
            line, has_begun = kept, True
        if line.is_heading_or_total:
            continue
        if has_begun := has_begun or line.is_like_a_first_turn:
            yield number, line


def _rack_first(line: Line, lexicon: Lexicon) -> int:
    """Return 1 if the rack seems to come before the word, -1 if after, and 0 if nothing tells."""
    if len(line.texts) != 2:
        return 0
    first, second = (
        (_is_marked(text), len(tiles_of(text)) == RACK_SIZE, fold(text) not in lexicon)
        for text in line.texts
    )
    return (first > second) - (first < second)


def _is_marked(text: str) -> bool:
    return "+" in text or JOKER in text


def _turn(game: Game, line: Line, lexicon: Lexicon, *, is_rack_first: bool) -> Turn:
    if len(line.texts) != 2:
        raise BadSheet(Fault.NO_RACK_AND_WORD, {})
    if not line.readings:
        raise BadSheet(Fault.NO_SQUARE, {})
    rack, word = line.texts if is_rack_first else reversed(line.texts)
    if _is_marked(word):
        rack, word = word, rack
    rack = _checked_rack(game, fold(rack))
    plays, faults = [], []
    for place, figures in line.readings:
        try:
            plays.append(_play(game, tiles_of(rack), word.lstrip("-"), place, figures))
        except BadSheet as bad:
            faults.append(bad)
    if not plays:
        raise min(faults, key=lambda bad: bad.fault == Fault.ILLEGAL)
    if len(set(plays)) > 1:
        one, other, *_ = (play.coordinates for play in plays)
        raise BadSheet(Fault.TWO_SQUARES, {"one": one, "other": other})
    top, ours = plays[0], find_top(game.board, tiles_of(rack), lexicon)
    unknown = tuple(word for word in game.board.words(top) if word not in lexicon)
    return Turn(game.board, rack, top, ours if ours and ours.score > top.score else None, unknown)


def _checked_rack(game: Game, written: str) -> str:
    """Return the rack with its marks, which people often leave out."""
    tiles = tiles_of(written)
    if len(tiles) != game.rack_size:
        raise BadSheet(Fault.RACK_SIZE, {"count": len(tiles), "size": game.rack_size})
    if gone := without(tiles, game.unplayed):
        raise BadSheet(Fault.TILES_GONE, {"tiles": gone})
    kept, plus, _ = written.lstrip("-").partition("+")
    # Some write a joker that has come back among the tiles kept.
    spare = JOKER * (game.variant == Variant.JOKER)
    if plus and Counter(without(kept, spare)) != Counter(without(game.kept, spare)):
        raise BadSheet(Fault.NOT_KEPT, {"written": kept, "kept": game.kept or "nothing"})
    went_back = written.startswith("-") and not plus
    return game.written(tiles, keeps=not went_back and not without(game.kept, tiles))


def _play(game: Game, tiles: str, word: str, place: Place, figures: tuple[int, ...]) -> Play:
    try:
        plays = spellings(game.board, tiles, word, place)
    except IllegalPlay as error:
        raise BadSheet(Fault.ILLEGAL, {"error": error}) from None
    number = len(game.turns) + 1
    for play in plays:
        if not Counter(figures) - Counter([number, play.score, game.total + play.score]):
            return play
    play = plays[0]
    written = [*(Counter(figures) - Counter([number, play.score])).elements()]
    if play.score in figures and number not in figures:
        raise BadSheet(Fault.WRONG_NUMBER, {"number": number, "written": written[0]})
    score = game.total + play.score if play.score in figures else play.score
    raise BadSheet(Fault.WRONG_SCORE, {"word": play.word, "score": score, "written": written[0]})
