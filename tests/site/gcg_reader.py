"""A strict reader of GCG, which shares no code with the export.

It knows French tiles and the standard board, and checks every rack, score and total.
"""

import re
from collections import Counter

LETTERS = {1: "AEILNORSTU", 2: "DGM", 3: "BCP", 4: "FHV", 8: "JQ", 10: "KWXYZ"}
VALUES = {letter: value for value, letters in LETTERS.items() for letter in letters}
# The top left quarter. Capitals multiply the word: D and T, double and triple.
QUARTER = "T..d...T .D...t.. ..D...d. d..D...d ....D... .t...t.. ..d...d. T..d...D".split()

RACK = r"(?P<rack>[A-Z?]{1,7})"
PLAY = rf"{RACK} (?P<place>\d\d?[A-O]|[A-O]\d\d?) (?P<word>[A-Za-z.]{{2,15}}) (?P<score>\+\d+)"
PASS_OR_EXCHANGE = rf"{RACK} -(?P<given>[A-Z?]{{0,7}}) (?P<score>\+0)"
LAST_RACK = rf"{RACK} \((?P=rack)\) (?P<score>-\d+)"
GOING_OUT = rf"\({RACK}\) \+0"
TAKEN_BACK = rf"{RACK} -- (?P<score>-\d+)"
PENALTY = r"(?P<rack>[A-Z?]{0,7}) \(time\) (?P<score>-[1-5]0)"
NO_PENALTY = " (time) -0"


class Record:
    def __init__(self, content):
        self.pragmas, self.names, self.totals, self.kept = {}, {}, {}, {}
        self.board, self.turns, self.notes, self.went_out = {}, 0, [], None
        is_utf8 = content.startswith(b"#character-encoding UTF-8\n")
        for line in re.split(r"[\r\n]+", content.decode("utf-8" if is_utf8 else "latin-1")):
            if line.startswith("#"):
                self.pragma(*line[1:].split(" ", 1))
            elif line:
                self.event(*re.fullmatch(r">(\S+): (.+) (-?\d+)", line).groups())

    @property
    def rows(self):
        return tuple("".join(self.board.get((r, c), ".") for c in range(15)) for r in range(15))

    def pragma(self, keyword, text):
        if keyword == "note":
            assert self.turns, "a note follows its event"
            self.notes.append(text)
            return
        assert not self.turns, "other pragmas come first"
        assert keyword not in self.pragmas
        self.pragmas[keyword] = text
        if keyword in ("player1", "player2"):
            nick, name = text.split(" ", 1)
            assert nick not in self.names
            self.names[nick], self.totals[nick], self.kept[nick] = name, 0, Counter()

    def event(self, nick, text, total):
        if (going_out := re.fullmatch(GOING_OUT, text)) or text == NO_PENALTY:
            assert (self.kept[nick], self.totals[nick]) == (Counter(), int(total))
            if going_out:
                self.went_out = nick, going_out["rack"]
            return
        if taken_back := re.fullmatch(TAKEN_BACK, text):
            assert self.last_play[:3] == (nick, taken_back["rack"], -int(taken_back["score"]))
            self.board, self.kept[nick] = self.last_play[3], Counter(taken_back["rack"])
        if loss := taken_back or re.fullmatch(PENALTY, text):
            assert self.kept[nick] == Counter(loss["rack"])
            self.totals[nick] += int(loss["score"])
            assert self.totals[nick] == int(total)
            return
        (event,) = filter(
            None, [re.fullmatch(it, text) for it in (PLAY, PASS_OR_EXCHANGE, LAST_RACK)]
        )
        rack = Counter(event["rack"])
        assert self.kept[nick] <= rack, "a rack holds what the last turn left"
        if event.re.pattern == LAST_RACK:
            spent, score = "", -sum(VALUES.get(tile, 0) for tile in event["rack"])
        else:
            assert nick == list(self.names)[self.turns % 2], "player 1 starts, then turns alternate"
            self.turns += 1
            self.last_play = nick, event["rack"], int(event["score"]), dict(self.board)
            is_play = event.re.pattern == PLAY
            spent, score = (
                self.lay(event["place"], event["word"]) if is_play else (event["given"], 0)
            )
        assert Counter(spent) <= rack
        self.kept[nick] = rack - Counter(spent)
        self.totals[nick] += score
        assert (score, self.totals[nick]) == (int(event["score"]), int(total))

    def lay(self, place, word):
        row, col = int(re.sub(r"\D", "", place)) - 1, ord(re.sub(r"\d", "", place)) - ord("A")
        down, across = (0, 1) if place[0].isdigit() else (1, 0)
        squares = [(row + i * down, col + i * across) for i in range(len(word))]
        assert [square in self.board for square in squares] == [tile == "." for tile in word]
        new = {square: tile for square, tile in zip(squares, word, strict=True) if tile != "."}
        self.board |= new
        assert self.run(squares[0], down, across) == squares
        words = [squares, *(self.run(square, across, down) for square in new)]
        score = sum(self.value(word, new) for word in words if len(word) > 1)
        return re.sub("[a-z]", "?", "".join(new.values())), score + 50 * (len(new) == 7)

    def run(self, square, down, across):
        row, col = square
        while (row - down, col - across) in self.board:
            row, col = row - down, col - across
        squares = []
        while (row, col) in self.board:
            squares.append((row, col))
            row, col = row + down, col + across
        return squares

    def value(self, word, new):
        points, factor = 0, 1
        for row, col in word:
            premium = QUARTER[min(row, 14 - row)][min(col, 14 - col)] if (row, col) in new else "."
            points += VALUES.get(self.board[row, col], 0) * {"d": 2, "t": 3}.get(premium, 1)
            factor *= {"D": 2, "T": 3}.get(premium, 1)
        return points * factor


def totals_in_quackle(text):
    """Add a file up by Quackle's habits, which ignore the totals that are written."""
    totals, last, closing, scoreless, before = Counter(), None, {}, 0, 0
    for nick, fields in re.findall(r"^>(\S+): (.+)", text, re.MULTILINE):
        (first, second, *_), points = fields.split(), fields.split()[-2]
        if first.startswith("("):
            # Each closing line replaces the one before.
            closing = {nick: int(points)}
        elif second == "--":
            totals[last] += int(points)
            scoreless = before + 1
            assert scoreless < 6, "the game would end here"
        elif second == "(challenge)":
            # It changes the last turn, whoever it names.
            totals[last] += int(points)
        else:
            assert nick != last, "turns go to each player in turn, whoever they name"
            before, scoreless = scoreless, 0 if int(points) else scoreless + 1
            assert scoreless < 6, "the game would end here"
            last = nick
            totals[nick] += int(points)
    totals.update(closing)
    return dict(totals)
