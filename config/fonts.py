"""Make the site's fonts from those that come as dependencies."""

from importlib.resources import files
from pathlib import Path

from fontTools import subset, ttLib
from fontTools.ttLib.tables import ttProgram
from fontTools.varLib import instancer

# Latin letters, and the punctuation of French.
TITLE_CHARACTERS = [*range(0x20, 0x180), *range(0x2010, 0x2030), 0x2212]
TITLE_STYLE = {"wght": 600, "SOFT": 60, "opsz": 36, "WONK": None}
TEXT_FONTS = ["AtkinsonHyperlegible-Regular.ttf", "AtkinsonHyperlegible-Bold.ttf"]


def make_fonts(folder: Path) -> None:
    _title_font().save(folder / "Fraunces-Titles.woff")
    for name in TEXT_FONTS:
        font = _open("fontpkg_atkinson_hyperlegible", name)
        _unslash_zero(font)
        font.save(folder / name)


def _open(package: str, name: str) -> ttLib.TTFont:
    return ttLib.TTFont(str(files(package) / "files" / name), recalcTimestamp=False)


def _title_font() -> ttLib.TTFont:
    """Keep the one style of Fraunces that we use: the whole font outweighs the rest of a page."""
    font = _open("fontpkg_fraunces", "Fraunces[SOFT,WONK,opsz,wght].ttf")
    subsetter = subset.Subsetter()
    subsetter.populate(unicodes=TITLE_CHARACTERS)
    subsetter.subset(font)
    instancer.instantiateVariableFont(font, TITLE_STYLE, inplace=True)
    font.flavor = "woff"
    return font


def _unslash_zero(font: ttLib.TTFont) -> None:
    """Atkinson has no plain zero, so fit the hole of its O where the slash leaves two."""
    zero, letter = font["glyf"]["zero"], font["glyf"]["O"]
    # The first contour of each is its outer edge.
    edge, letter_edge = zero.endPtsOfContours[0] + 1, letter.endPtsOfContours[0] + 1
    xs, ys = zip(*letter.coordinates[letter_edge:], strict=True)
    room_xs, room_ys = zip(*zero.coordinates[edge:], strict=True)
    hole = list(zip(_stretched(xs, room_xs), _stretched(ys, room_ys), strict=True))
    zero.coordinates = type(zero.coordinates)([*zero.coordinates[:edge], *hole])
    zero.flags = zero.flags[:edge] + letter.flags[letter_edge:]
    zero.endPtsOfContours, zero.numberOfContours = [edge - 1, edge + len(hole) - 1], 2
    # Its hints were for the old points, and the signature for the old file.
    zero.program = ttProgram.Program()
    zero.program.fromBytecode(b"")
    del font["DSIG"]


def _stretched(values: tuple[int, ...], room: tuple[int, ...]) -> list[int]:
    scale = (max(room) - min(room)) / (max(values) - min(values))
    return [round(min(room) + (value - min(values)) * scale) for value in values]
