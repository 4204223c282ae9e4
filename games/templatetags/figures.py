"""Scores, ranks and days, as a reader writes them."""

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
def place(rank: int) -> str:
    # Django's French ordinals are masculine, and in HTML.
    french = "1re" if rank == 1 else f"{rank}e"
    return _("%s place") % (french if _is_french() else ordinal(rank))


@register.filter(expects_localtime=True)
def day(when: date) -> str:
    first = "1er" if _is_french() else "1"
    return f"{first if when.day == 1 else when.day}\N{NO-BREAK SPACE}{date_format(when, 'F')}"


def _is_french() -> bool:
    return get_language().startswith("fr")
