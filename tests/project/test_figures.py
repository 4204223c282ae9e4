from datetime import datetime

import pytest
from django.utils import translation

from games.templatetags.figures import dated


@pytest.mark.parametrize(
    ("language", "day", "written"),
    [
        ("fr", 1, "1er mars 2027, 1\xa0h\xa005"),
        ("fr", 21, "21 mars 2027, 1\xa0h\xa005"),
        ("en-gb", 1, "1 March 2027, 01:05"),
    ],
)
def test_dates_are_written_as_the_reader_writes_them(language, day, written):
    with translation.override(language):
        assert dated(datetime.fromisoformat(f"2027-03-{day:02} 01:05"), "j F Y, H:i") == written
