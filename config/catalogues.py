"""Compile the translations at start-up with Babel, since few machines have `msgfmt`."""

import atexit
import hashlib
import shutil
import tempfile
import tomllib
from contextlib import suppress
from pathlib import Path

LIBRARY_FRENCH = Path(__file__).with_name("library_french.toml")


def compiled_catalogues(source: Path, cache: Path) -> Path:
    """Return a locale folder made from the .po files of `source`, once for each version of them."""
    files = sorted(source.glob("*/LC_MESSAGES/*.po"))
    inputs = [Path(__file__), LIBRARY_FRENCH, *files]
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in inputs))
    folder = cache / digest.hexdigest()[:16]
    if not folder.exists():
        try:
            _fill(folder, files)
        except OSError:
            # A site whose disk is full or read-only can still be backed up.
            folder = Path(tempfile.mkdtemp(prefix="veillee-"), folder.name)
            atexit.register(shutil.rmtree, folder.parent, ignore_errors=True)
            _fill(folder, files)
    return folder


def _fill(folder: Path, files: list[Path]) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(dir=folder.parent))
    try:
        for file in files:
            _compile(file, draft)
        # Another process may have been first.
        with suppress(OSError):
            draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _compile(file: Path, folder: Path) -> None:
    # Late, as most starts have nothing to compile.
    from babel.messages import Catalog, mofile, pofile

    with file.open("rb") as source:
        translated = pofile.read_po(source)
    # The source is French, but without a catalogue gettext would write "0 points", as in English.
    french = Catalog("fr")
    for message in translated:
        if message.pluralizable:
            # Babel gives French a third form, and scripts would show a missing one as nothing.
            forms = [message.id[min(index, 1)] for index in range(french.num_plurals)]
            french.add(message.id, forms, context=message.context)
    if file.stem == "django":
        for english, text in tomllib.loads(LIBRARY_FRENCH.read_text("utf-8")).items():
            french.add(english, text)
    for language, catalogue in ((file.parents[1].name, translated), ("fr", french)):
        target = folder / language / "LC_MESSAGES" / f"{file.stem}.mo"
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("wb") as output:
            mofile.write_mo(output, catalogue)
