"""Compile the translations at start-up with Babel, since few machines have `msgfmt`."""

import hashlib
import shutil
import tempfile
from pathlib import Path


def compiled_catalogues(source: Path, cache: Path) -> Path:
    """Return a locale folder made from the .po files of `source`, once for each version of them."""
    files = sorted(source.glob("*/LC_MESSAGES/*.po"))
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in [Path(__file__), *files]))
    folder = cache / digest.hexdigest()[:16]
    if not folder.exists():
        cache.mkdir(parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(dir=cache))
        for file in files:
            _compile(file, draft)
        try:
            draft.rename(folder)
        except OSError:
            # Another process was first.
            shutil.rmtree(draft)
    return folder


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
    for language, catalogue in ((file.parents[1].name, translated), ("fr", french)):
        target = folder / language / "LC_MESSAGES" / f"{file.stem}.mo"
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("wb") as output:
            mofile.write_mo(output, catalogue)
