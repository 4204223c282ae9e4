import re
import tomllib
from importlib.resources import files

from babel.messages import mofile

from config.catalogues import LIBRARY_FRENCH

CORRECTIONS = tomllib.loads(LIBRARY_FRENCH.read_text())


def placeholders(text):
    return set(re.findall(r"%\(\w+\)[sd]|%[sd]|{\w*}", text))


def test_each_correction_is_for_a_message_that_django_still_has():
    known = set()
    for folder in ("conf", "contrib/admin", "contrib/auth"):
        with (files("django") / folder / "locale/fr/LC_MESSAGES/django.mo").open("rb") as file:
            known |= {message.id for message in mofile.read_mo(file) if not message.pluralizable}

    assert set(CORRECTIONS) - known == set()


def test_each_correction_can_be_filled_in():
    for english, french in CORRECTIONS.items():
        assert placeholders(french) <= placeholders(english), english
        assert french.count("%s") == english.count("%s"), english
