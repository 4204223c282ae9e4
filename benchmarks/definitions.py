"""What the definitions cover, and what they cost a site: python -m benchmarks.definitions"""

import argparse
import os
import sys
from contextlib import suppress
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter, sleep

import psutil

from games.chevalet.engine import Lexicon, Match
from games.chevalet.engine.base_forms import look_up, page_of, paginate
from games.chevalet.engine.bots import QUICK_LEVELS, Outlook, choose_command
from games.chevalet.engine.commands import Lay
from games.chevalet.engine.definitions import building
from games.chevalet.engine.definitions.meanings import meanings
from games.chevalet.engine.french import french_forms
from games.chevalet.engine.hunspell import Entry
from games.chevalet.engine.inflections import Analogy, forms_of
from games.chevalet.engine.spelling import fold

from .load.site import Mode, Site, prepared_site

TARGET = 0.95
PATIENCE_SECONDS = 300
HELD_OUT = 10


def main_words(level: int, games: int, lexicon: Lexicon) -> list[str]:
    words = []
    for number in range(games):
        match = Match.start(f"definitions {number}")
        while not match.ending:
            command = choose_command(Outlook.of(match), lexicon, level)
            if isinstance(command, Lay):
                words.append(match.board.read_play(dict(command.tiles)).word.upper())
            match = match.apply(match.to_move, command, lexicon)
    return words


def ask(site: Site, words: list[str]) -> list[float]:
    """Fetch each word's entry as a tap does, and return the milliseconds."""
    link = HTTPConnection(site.webs[0].url.removeprefix("http://"))
    times = []
    for word in words:
        start = perf_counter()
        link.request("GET", f"/words/1/word/{word}/", headers={"HX-Request": "true"})
        if b"valable" not in link.getresponse().read():
            sys.exit(f"The site gave no entry for {word}.")
        times.append(1000 * (perf_counter() - start))
    link.close()
    return times


def measure_first_start(*, with_definitions: bool) -> None:
    """From an empty data folder to a first page."""
    start, before = perf_counter(), os.times()
    by_hand = str(not with_definitions)
    with prepared_site(Mode.ONE_PROCESS, VEILLEE_DEFINITIONS_BY_HAND=by_hand) as site:
        site.start()
        preparing = sum(os.times()[2:4]) - sum(before[2:4])
        serving = sum(sum(it.cpu_times()[:2]) for it in site.services["serve"].family())
        print(
            f"A first start {'with' if with_definitions else 'without'} definitions: "
            f"{perf_counter() - start:.1f} s, and {preparing + serving:.1f} s of processor"
        )


def wait_for_the_build(site: Site) -> Path:
    start, seconds, megabytes = perf_counter(), 0.0, 0.0
    folder = site.folder / "cache" / "definitions"
    while not (file := folder / f"{building.recipe()}.sqlite3").exists():
        if perf_counter() - start > PATIENCE_SECONDS:
            sys.exit(f"No definitions came within {PATIENCE_SECONDS} s.")
        for child in site.services["serve"].family():
            with suppress(psutil.Error):
                if "build_definitions" in child.cmdline():
                    seconds = sum(child.cpu_times()[:2])
                    megabytes = max(megabytes, child.memory_info().rss / 1e6)
        sleep(0.1)
    print(
        f"Built {perf_counter() - start:.0f} s after the first page: {seconds:.0f} s of processor "
        f"in {megabytes:.0f} MB, for a file of {file.stat().st_size / 1e6:.0f} MB"
    )
    return file


def measure_look_ups(site: Site, words: list[str], file: Path) -> None:
    """Ask a fresh `serve` for these words with the file, then another without it."""
    site.environment["VEILLEE_DEFINITIONS_BY_HAND"] = "1"
    for name in ("With", "Without"):
        site.services["serve"].stop()
        site.webs.clear()
        site.start()
        times = ask(site, words)
        megabytes = site.services["serve"].family()[0].memory_info().rss / 1e6
        print(
            f"{name} definitions, {len(words):,} entries: median {median(times):.1f} ms, "
            f"99th percentile {quantiles(times, n=100)[-1]:.1f} ms; "
            f"`serve` then takes {megabytes:.1f} MB"
        )
        file.unlink(missing_ok=True)


def measure_inflections() -> None:
    """Guess the forms of one dictionary entry in ten from the nine others."""
    flags_of = building.dictionary_flags()
    senses_of = building.senses_by_headword(building.read_glosses(), flags_of)
    held_out = [stem for stem in flags_of if stem in senses_of][::HELD_OUT]
    known = {stem: flags_of[stem] for stem in flags_of.keys() - held_out}
    analogy = Analogy(building.examples(senses_of, dict(sorted(known.items()))))
    exact = right = guessed = wanted = 0
    for stem in held_out:
        flags = analogy.flags_for(stem, building.kind_from(senses_of[stem]))
        ours, theirs = (
            set(map(fold, forms_of(Entry(stem, it)))) - {fold(stem)}
            for it in (flags, flags_of[stem])
        )
        exact, right = exact + (ours == theirs), right + len(ours & theirs)
        guessed, wanted = guessed + len(ours), wanted + len(theirs)
    print(
        f"Inflections of {len(held_out):,} entries: all right for {exact / len(held_out):.1%}; "
        f"{right / guessed:.1%} of the forms guessed are right, {right / wanted:.1%} are found"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=60, help="of each level against itself")
    parser.add_argument("--starts", type=int, default=2, help="first starts, with and without")
    options = parser.parse_args()
    forms = list(french_forms())
    lexicon, pages = Lexicon(form.written for form in forms), paginate(forms)
    played = {level: main_words(level, options.games, lexicon) for level in QUICK_LEVELS}
    shares = []
    with prepared_site(Mode.ONE_PROCESS, VEILLEE_DEFINITIONS_BY_HAND="0") as site:
        site.start()
        file = wait_for_the_build(site)

        def share_defined(words: list[str]) -> float:
            found = (meanings(it, look_up(it, pages[page_of(it)]), file) for it in words)
            return sum(any(it.values()) for it in found) / len(words)

        for level, words in played.items():
            shares.append(share_defined(words))
            print(f"Level {level}: {shares[-1]:.1%} of {len(words):,} main words are defined")
        print(f"One word in fifty of the whole list: {share_defined(list(lexicon)[::50]):.1%}")
        measure_look_ups(site, list(dict.fromkeys(played[max(QUICK_LEVELS)])), file)
        site.check_logs()
    measure_inflections()
    for with_definitions in (False, True) * options.starts:
        measure_first_start(with_definitions=with_definitions)
    is_met = min(shares) >= TARGET
    print(f"{'met   ' if is_met else 'MISSED'} {TARGET:.0%} of the words that each level plays")
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
