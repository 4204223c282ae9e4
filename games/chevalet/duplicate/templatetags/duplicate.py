from datetime import timedelta

from django import template
from django.utils.translation import gettext as _

from games.chevalet.duplicate.models import Answer
from games.chevalet.engine import Play
from games.templatetags.countdown import duration
from games.templatetags.figures import score

register = template.Library()


@register.filter
def negative(gap: int) -> str:
    """A solo, or a word that a sheet's list lacks, can take a player above the top."""
    return f"+{gap}" if gap > 0 else score(gap) if gap else _("top")


@register.filter
def gap_to(answer: Answer | None, top: Play) -> int:
    return (answer.points if answer else 0) - top.score


@register.filter
def stopwatch(time: timedelta | None) -> str:
    return duration(round(time.total_seconds())) if time else "—"
