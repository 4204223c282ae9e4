"""Scores, ranks and days, as a reader writes them."""

import re
from datetime import date

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma, ordinal
from django.utils.formats import date_format
from django.utils.translation import get_language
from django.utils.translation import gettext as _

register = template.Library()


@register.filter
def score(points: int) -> str:
    """With a true minus sign, which is not mistaken for a dash."""
    return str(intcomma(points)).replace("-", "−")


@register.filter
def nth(rank: int) -> str:
    # Django's French ordinals are masculine, and in HTML.
    french = "1re" if rank == 1 else f"{rank}e"
    return french if _is_french() else str(ordinal(rank))


@register.filter
def place(rank: int) -> str:
    return _("%s place") % nth(rank)


@register.filter(expects_localtime=True)
def day(when: date) -> str:
    return dated(when, "j\N{NO-BREAK SPACE}F")


@register.filter(expects_localtime=True)
def dated(when: date, pattern: str = "DATE_FORMAT") -> str:
    """As Django's `date`, but French gets « 1er janvier » and « 14 h 05 »."""
    text = date_format(when, pattern)
    if not _is_french():
        return text
    return re.sub(r"\b0?(\d+):", "\\1\xa0h\xa0", re.sub(r"\b1(?=\s[a-z])", "1er", text))


def _is_french() -> bool:
    return get_language().startswith("fr")
