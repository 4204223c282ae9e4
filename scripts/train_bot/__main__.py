import argparse
import json

from games.chevalet.engine import FRENCH, Lexicon
from games.chevalet.engine.bots import leaves, openings
from games.chevalet.engine.french import french_words
from games.chevalet.engine.generator import HUNDREDTHS

from . import board, tiles


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn the top bot's weights by self-play.")
    parser.add_argument("--only", choices=("tiles", "board"))
    only, lexicon = parser.parse_args().only, Lexicon(french_words())
    if only != "board":
        for number, weights in enumerate(tiles.train(lexicon, tiles.ROUNDS), start=1):
            kept = leaves.Leaves(weights, FRENCH.tiles)
            worths = " ".join(f"{tile}{kept[tile] / HUNDREDTHS:+.1f}" for tile in tiles.TILES)
            print(f"Round {number}, each tile kept alone: {worths}", flush=True)
        leaves.WEIGHTS_FILE.write_text(tiles.as_json(weights), encoding="ascii")
    if only != "tiles":
        learned = board.train(lexicon, leaves.learned_weights(), board.GAMES)
        openings.WEIGHTS_FILE.write_text(json.dumps(learned, indent=2) + "\n", encoding="ascii")


if __name__ == "__main__":
    main()
