"""The results as SVG: a row for each mode, with its moves a second and its delays."""

from collections.abc import Iterator

from .pages import Json

COLOURS = {"site": "#9c3312", "floor": "#1f4536"}
WIDTH, ROW, PLOT = 820, 270, 160
BARS_LEFT, CURVES_LEFT, CURVES_WIDTH = 40, 340, 400


def draw(modes: dict[str, Json]) -> str:
    height = ROW * len(modes)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" role="img" '
        'font-family="sans-serif" font-size="13" fill="#2b1d16">',
        "<title>The site beside the floor: moves a second, and delays</title>",
        f'<rect width="{WIDTH}" height="{height}" fill="#f7eedc"/>',
    ]
    for row, (mode, results) in enumerate(modes.items()):
        parts += [
            f'<g transform="translate(0 {row * ROW})">',
            _text(BARS_LEFT, 26, mode, 'font-weight="bold" font-size="16"'),
            *_bars(results["saturation"]),
            *_curves(results["latency"]),
            "</g>",
        ]
    return "\n".join([*parts, "</svg>\n"])


def _bars(saturation: Json) -> Iterator[str]:
    yield _text(BARS_LEFT, 48, "Moves a second, at saturation")
    most = max(saturation[side]["moves_a_second"] for side in COLOURS)
    for index, (side, colour) in enumerate(COLOURS.items()):
        rate, left = saturation[side]["moves_a_second"], BARS_LEFT + 100 * index
        top = _height(rate, most)
        yield f'<path d="M{left} {_height(0, most)}V{top}h80V{_height(0, most)}z" fill="{colour}"/>'
        yield _text(left + 40, top - 5, rate, 'text-anchor="middle"')
        yield _text(left + 40, _height(0, most) + 18, side, 'text-anchor="middle"')


def _curves(latency: Json) -> Iterator[str]:
    yield _text(CURVES_LEFT - 40, 48, "Milliseconds from a move to the opponent, by percentile")
    most = max(ms for side in COLOURS for ms in latency[side]["ms"].values())
    step = next(s * 10**n for n in range(9) for s in (1, 2, 5) if most / (s * 10**n) <= 5)
    most = step * (int(most // step) + 1)
    for ms in range(0, most + 1, step):
        yield f'<path d="M{CURVES_LEFT} {_height(ms, most)}h{CURVES_WIDTH}" stroke="#d9ccb0"/>'
        yield _text(CURVES_LEFT - 8, _height(ms, most) + 4, ms, 'text-anchor="end"')
    names = list(latency["site"]["ms"])
    lefts = [CURVES_LEFT + CURVES_WIDTH * n // (len(names) - 1) for n in range(len(names))]
    for left, name in zip(lefts, names, strict=True):
        yield _text(left, _height(0, most) + 18, name.removeprefix("p"), 'text-anchor="middle"')
    for index, (side, colour) in enumerate(COLOURS.items()):
        tops = [_height(ms, most) for ms in latency[side]["ms"].values()]
        points = " ".join(f"{left},{top}" for left, top in zip(lefts, tops, strict=True))
        stroke = f'stroke="{colour}" stroke-width="2.5" stroke-dasharray="{6 * index}"'
        yield f'<polyline points="{points}" fill="none" {stroke}/>'
        key = _height(most, most) + 14 + 18 * index
        yield f'<path d="M{CURVES_LEFT + 10} {key - 4}h30" {stroke}/>'
        yield _text(CURVES_LEFT + 46, key, side)


def _height(value: float, most: float) -> int:
    return round(75 + PLOT * (1 - value / most))


def _text(left: int, top: int, content: object, style: str = "") -> str:
    return f'<text x="{left}" y="{top}" {style}>{content}</text>'
