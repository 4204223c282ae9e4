from datetime import datetime

from django import template
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.shared.closing_time import closing_hour

register = template.Library()
register.simple_tag(closing_hour)


@register.simple_tag
def countdown(until: datetime) -> SafeString:
    """Show the time left, which countdown.js keeps current without trusting the device's clock."""
    milliseconds = max(0, round((until - timezone.now()).total_seconds() * 1000))
    text = duration(milliseconds // 1000)
    html = '<time class="countdown" translate="no" data-ms="{}">{}</time>'
    return format_html(html, milliseconds, text)


@register.filter
def duration(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours} h {minutes:02} min" if hours else f"{minutes} min {seconds:02} s"


@register.filter
def hours_left(until: datetime) -> int:
    """Return the height of the candle: 24 when it is lit, 1 in its last hour."""
    return max(1, min(24, int((until - timezone.now()).total_seconds() // 3600) + 1))
