import hashlib
import hmac
import subprocess
import sys

from games import chance
from games.chevalet.engine.bag import Bag
from games.freecell.engine import secret_deal


def test_a_shuffle_follows_the_documented_method():
    def digest(index):
        return hmac.new(b"seed", f"deck:{index}".encode(), hashlib.sha256).digest()

    assert chance.shuffled(range(52), "seed", "deck") == sorted(range(52), key=digest)


def test_a_seed_gives_the_same_boards_for_ever():
    assert " ".join(map(str, secret_deal("veillee").columns[0])) == "4C AH 7D TH 8S 3C JH"
    assert Bag.full("veillee").tiles[:20] == "AOMAANSVREAZMLRSEBX?"


def test_the_engines_need_neither_settings_nor_django():
    program = (
        "import sys, games.freecell.engine, games.chevalet.engine;sys.exit('django' in sys.modules)"
    )

    assert subprocess.run([sys.executable, "-c", program], env={}).returncode == 0
