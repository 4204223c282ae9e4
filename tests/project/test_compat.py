"""The lint's check of what the oldest supported browsers lack."""

import pytest

from scripts.compat import check
from scripts.tools import NODE

TOO_NEW = {
    "css": {
        "a { width: 50cqw; }": "container_query_length_units",
        "a { --side: min(1rem, 50dvh); }": "viewport_percentage_units_dynamic",
        "a:has(b) { top: 0; }": "has is missing from",
        "a { color: color-mix(in srgb, red, blue); }": "color-mix",
        "a { user-select: none; }": "user-select is missing from Safari",
        'a::before { content: "x" / ""; }': "alt_text",
        "a { text-wrap: balance; }": "text-wrap",
        "a { justify-content: end; }": "justify-content.end",
        "a { align-content: center; }": "context_block",
        "a { overflow: clip; }": "overflow.clip",
        "a { & b { top: 0; } }": "nesting",
        "@container (min-width: 1px) { a { top: 0; } }": "at-rules.container",
        "@media (width < 1px) { a { top: 0; } }": "range_syntax",
    },
    "js": {
        "document.body.ariaPressed = true;": "ariaPressed is missing from Firefox 115",
        "Object.assign(document.body, { role: 'status' });": "role",
        "[].toSorted();": "toSorted",
        "Object.groupBy([], String);": "groupBy",
        "AbortSignal.timeout(1);": "timeout_static",
        "structuredClone({});": "structuredClone",
        "/(?<=a)b/.test('');": "lookbehind",
    },
    "html": {
        '<script src="{% static "a.js" %}" blocking="render"></script>': "script.blocking",
        "<div popover></div>": "popover",
    },
}
SAFE = {
    "css": 'a { -webkit-user-select: none; user-select: none; content: "x"; content: "x" / ""; }',
    "js": "const structuredClone = (tile) => ({ ...tile }); structuredClone([].at(-1)?.square);",
    "html": '<p title="popover" {% if inert %}hidden{% endif %}></p>',
}


@pytest.fixture
def written(tmp_path, require):
    require(NODE)

    def write(name, text):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


def test_each_feature_that_is_too_new_is_named_with_its_line(written):
    result = check(written(f"new.{kind}", "\n".join(lines)) for kind, lines in TOO_NEW.items())

    assert result.returncode == 1
    for kind, lines in TOO_NEW.items():
        for number, fault in enumerate(lines.values(), start=1):
            told = [line for line in result.stdout.splitlines() if f".{kind}:{number}: " in line]
            assert fault in "".join(told), result.stdout


def test_prefixes_fallbacks_and_our_own_names_pass(written):
    result = check(written(f"safe.{kind}", text) for kind, text in SAFE.items())

    assert result.returncode == 0, result.stdout


def test_a_library_is_held_to_its_syntax_and_the_notice_to_es5(written):
    careful = written("careful.js", "window.structuredClone && structuredClone({});")
    careless = written("careless.js", "/[a--b]/v;")

    result = check([written("old-browser.js", "() => 1;")], [careful, careless])

    assert [line.rpartition("/")[2].split(":")[0] for line in result.stdout.splitlines()] == [
        "old-browser.js",
        "careless.js",
    ]
