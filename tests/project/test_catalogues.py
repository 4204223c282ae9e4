"""`python -m scripts.messages` brings the catalogues in line with the source."""

import re
from functools import cache

import pytest

from scripts import messages

in_source = cache(messages.in_source)
pytestmark = pytest.mark.parametrize("domain", messages.SOURCES)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def markup(text):
    return sorted(re.findall(r"%\(\w+\)[sd]|%[sd]|</?\w+", text))


def test_the_catalogue_holds_the_messages_of_the_source(domain):
    stored = {(message.context, message.id) for message in messages.stored(domain)}

    assert stored == {(message.context, message.id) for message in in_source(domain)}


def test_every_message_is_translated_with_its_placeholders_and_tags(domain):
    faulty = [
        french
        for message in messages.stored(domain)
        if message.id
        for french, english in zip(forms(message.id), forms(message.string), strict=True)
        if not english or markup(french) != markup(english)
    ]

    assert faulty == []


def test_the_french_has_its_own_apostrophes_and_spaces(domain):
    texts = [text for message in in_source(domain) for text in forms(message.id)]

    assert [text for text in texts if re.search(r"'| [:;?!»]|« |n° |\d (\d{3}|h)\b", text)] == []


def test_no_name_follows_a_word_that_a_vowel_would_elide(domain):
    """« La salle de Anne » is not French."""
    before_a_name = re.compile(r"\b(de|que) %\((name|host|player|opponent)\)s", re.IGNORECASE)
    texts = [text for message in in_source(domain) for text in forms(message.id)]

    assert [text for text in texts if before_a_name.search(text)] == []
