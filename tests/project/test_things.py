"""Whatever a player wears, the game stays readable. Colours are read from the CSS and the SVG."""

import re
from pathlib import Path
from xml.etree import ElementTree as ET

import pytest

CSS = Path(__file__).parents[2] / "static" / "css"
KINDS = ("felt", "back", "faces", "tiles")
HEX = r"#(?:[0-9a-f]{6}|[0-9a-f]{3})\b"
URL = r'url\("([^"]+)"\)'


def rules_of(name):
    text = re.sub(r"/\*.*?\*/", "", (CSS / name).read_text(encoding="utf-8"), flags=re.DOTALL)
    rules = {}
    for selector, body in re.findall(r"([^{}]+)\{([^{}]*)\}", text):
        declarations = re.findall(r"([\w-]+):\s*([^;]+);", body)
        rules.setdefault(selector.strip(), {}).update(declarations)
    return rules


ROOT = rules_of("base.css")[":root"]
THINGS = rules_of("things.css")
OBJECTS = rules_of("objects.css")
BOARD = rules_of("board.css")


def things(kind):
    return [name for name in THINGS if name.startswith(f".{kind}-") and "default" not in name]


def rgb(code):
    digits = code[1:] if len(code) == len("#rrggbb") else "".join(2 * each for each in code[1:])
    return tuple(bytes.fromhex(digits))


def colours(value):
    value = re.sub(r"var\((--[\w-]+)\)", lambda match: ROOT[match[1]], value)
    found = {rgb(code) for code in re.findall(HEX, value)}
    assert found, value
    return found


def blend(over, under, opacity):
    return tuple(a * opacity + b * (1 - opacity) for a, b in zip(over, under, strict=True))


def grounds(background):
    """Every colour a background may show, as if any shape of its pattern could cover any other."""
    found = colours(background)
    for url in re.findall(URL, background):
        for shape in ET.fromstring((CSS / url).read_bytes()):
            paints = " ".join(value for part in shape.iter() for value in part.attrib.values())
            opacity = float(shape.get("opacity", 1))
            overs = {rgb(code) for code in re.findall(HEX, paints)}
            found |= {blend(over, under, opacity) for over in overs for under in found}
    return found


def luminance(colour):
    shares = [channel / 255 for channel in colour]
    red, green, blue = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(inks, backgrounds):
    """The worst of WCAG's ratios."""
    pairs = (sorted((luminance(ink), luminance(under))) for ink in inks for under in backgrounds)
    return min((light + 0.05) / (dark + 0.05) for dark, light in pairs)


def test_contrast_is_wcags():
    assert contrast(colours("#000"), colours("#fff")) == pytest.approx(21)
    assert contrast(colours("#767676 #000"), colours("#fff")) == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("kind", KINDS)
def test_things_of_a_kind_set_the_properties_that_their_default_resets(kind):
    default = THINGS[f".{kind}-default"]

    assert set(default.values()) == {"initial"}
    assert all(name.startswith("--") for name in default)
    assert things(kind)
    for thing in things(kind):
        assert THINGS[thing].keys() == default.keys(), thing


@pytest.mark.parametrize("kind", KINDS)
def test_every_property_is_read_with_a_fallback(kind):
    read = " ".join(
        value for rules in (OBJECTS, BOARD, THINGS) for r in rules.values() for value in r.values()
    )

    assert [name for name in THINGS[f".{kind}-default"] if f"var({name}, " not in read] == []


@pytest.mark.parametrize("sheet", ["things.css", "objects.css"])
def test_every_picture_exists(sheet):
    text = (CSS / sheet).read_text(encoding="utf-8")
    urls = re.findall(URL, text)

    assert len(urls) == text.count("url(") > 0
    assert [url for url in urls if not (CSS / url).is_file()] == []


@pytest.mark.parametrize("felt", things("felt"))
def test_text_is_readable_on_a_felt(felt):
    inks = colours("var(--paper) var(--brass) var(--faded)")

    assert contrast(inks, grounds(THINGS[felt]["--cloth"])) >= 4.5


@pytest.mark.parametrize("faces", things("faces"))
def test_every_suit_is_readable_on_a_face(faces):
    suits = [rule["color"] for name, rule in OBJECTS.items() if ".card" in name and "color" in rule]

    assert len(suits) == 4
    assert contrast(colours(" ".join(suits)), colours(THINGS[faces]["--card-face"])) >= 4.5


@pytest.mark.parametrize("faces", things("faces"))
def test_an_ornament_stays_below_the_largest_index(faces):
    face = THINGS[faces]["--card-face"]
    top = OBJECTS[".card .corner"]["inset"].split()[0]
    height = OBJECTS[".large-print .card"]["--index"]
    index_ends = float(top.removesuffix("em")) + float(height.removesuffix("em"))
    margins = re.findall(r"\) bottom / 100% calc\(100% - ([\d.]+)em\) no-repeat", face)

    assert len(margins) == face.count("url(")
    assert all(float(margin) >= index_ends for margin in margins)


@pytest.mark.parametrize("tiles", things("tiles"))
def test_letters_and_the_last_play_show_on_a_tile(tiles):
    rule = THINGS[tiles]
    face = grounds(rule["--tile-face"])
    (letter,), (joker,) = colours(rule["--tile-ink"]), colours(rule["--joker-ink"])

    assert contrast([letter], face) >= 7
    assert contrast([joker], face) >= 4.5
    assert max(abs(a - b) for a, b in zip(letter, joker, strict=True)) >= 80
    assert contrast(colours(rule["--tile-ring"]), face) >= 3


def test_every_state_with_a_face_of_its_own_takes_back_the_dark_letter():
    states = {
        selector
        for sheet in CSS.glob("*.css")
        for selector, rule in rules_of(sheet.name).items()
        if "--face" in rule
    }
    reset = {
        selector
        for selectors, rule in THINGS.items()
        if rule.get("--tile-ink") == rule.get("--joker-ink") == "initial"
        for selector in selectors.split(", ")
    }

    assert states
    assert states - reset == set()


@pytest.mark.parametrize("premium", ["letter-2", "letter-3", "word-2", "word-3"])
def test_labels_are_readable_in_the_clubs_colours(premium):
    square = BOARD[".square"] | BOARD[f".square.{premium}"] | BOARD[f".club-colours .{premium}"]

    assert contrast(colours(square["color"]), colours(square["background"])) >= 4.5
