"""Bring the English catalogues in line with the source: `python -m scripts.messages`.

It stands in for Django's `makemessages`, which needs GNU gettext.
"""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog, extract, pofile
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parent.parent
CATALOGUES = ROOT / "locale" / "en_GB" / "LC_MESSAGES"
SOURCES = {
    "django": (
        *(f"{app}/**/*.py" for app in ("accounts", "championship", "config", "games")),
        *("templates/**/*.html", "templates/**/*.txt"),
    ),
    "djangojs": ("static/js/**/*.js",),
}
KEYWORDS: dict[str, Any] = {
    **dict.fromkeys(("_", "gettext", "gettext_lazy", "gettext_noop")),
    **dict.fromkeys(("ngettext", "ngettext_lazy"), (1, 2)),
    **dict.fromkeys(("pgettext", "pgettext_lazy"), ((1, "c"), 2)),
    **dict.fromkeys(("npgettext", "npgettext_lazy"), ((1, "c"), 2, 3)),
}


def in_source(domain: str) -> Catalog:
    catalogue = Catalog("en_GB")
    for path in _files(domain):
        text = path.read_text()
        if path.suffix in (".html", ".txt"):
            # Django turns a template into calls of gettext, indented as no Python would be.
            text = "\n".join(line.lstrip() for line in templatize(text).splitlines())
        method = "javascript" if path.suffix == ".js" else "python"
        options = {"parse_template_string": True, "jsx": False}
        found = extract.extract(method, io.BytesIO(text.encode()), KEYWORDS, options=options)
        for _line, message, _comments, context in found:
            catalogue.add(message, context=context)
    return catalogue


def stored(domain: str) -> Catalog:
    with (CATALOGUES / f"{domain}.po").open("rb") as file:
        return pofile.read_po(file)


def save(domain: str, catalogue: Catalog) -> None:
    with (CATALOGUES / f"{domain}.po").open("wb") as file:
        pofile.write_po(file, catalogue, width=0, sort_output=True, ignore_obsolete=True)


def _files(domain: str) -> Iterator[Path]:
    for pattern in SOURCES[domain]:
        yield from sorted(ROOT.glob(pattern))


def main() -> None:
    for domain in SOURCES:
        catalogue = stored(domain)
        catalogue.update(in_source(domain), no_fuzzy_matching=True, update_creation_date=False)
        save(domain, catalogue)
        missing = sum(not any(message.string or "") for message in catalogue)
        print(f"{domain}.po: {len(catalogue)} messages, {missing} to translate")


if __name__ == "__main__":
    main()
