"""Print a digest of two championship games played from a fixed seed. Needs no Django."""

import hashlib

from spellchecker import SpellChecker

from games.chevalet.engine import Lexicon, Match, bots
from games.chevalet.engine.commands import Exchange
from games.freecell.engine import secret_deal

SEED = "veillee"

if __name__ == "__main__":
    words = SpellChecker(language="fr").word_frequency.dictionary
    lexicon = Lexicon(word for word in words if len(word) < 8)
    match, log = Match.start(SEED, two_ended=True), [str(secret_deal(SEED))]
    while not match.ending:
        command = bots.choose_command(bots.Outlook.of(match), lexicon, bots.MIDDLING)
        if match.turns in (2, 6):
            command = Exchange(match.racks[0][:3])
        match = match.apply(match.to_move, command, lexicon)
        log.append(f"{command} {match.racks}")
    print(match.turns, hashlib.sha256("\n".join(log).encode()).hexdigest()[:16])
