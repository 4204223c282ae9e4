"""The manual's links and file names lead somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SOURCE_PATH = r"`((?:accounts|championship|config|games|scripts|static|templates|tests)/[\w./-]*)`"
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_its_links_lead_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!http)([\w./-]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), (path, anchor)


@each_page
def test_the_files_that_it_names_exist(page):
    named = re.findall(SOURCE_PATH, page.read_text())

    assert [path for path in named if "NAME" not in path and not (ROOT / path).exists()] == []


def test_the_table_of_rules_names_what_each_file_holds():
    table = (ROOT / "docs/developing/finding-things.md").read_text()
    rows = re.findall(r"\| `([\w/]+\.py)` \| (.*) \|$", table, re.MULTILINE)

    assert len(rows) > 20
    for path, names in rows:
        source = (ROOT / path).read_text()
        assert [it for it in re.findall(r"`(\w+)`", names) if it not in source] == [], path
