from django import template

from accounts.models import FlaggedText

register = template.Library()


@register.simple_tag
def flagged_text_count() -> int:
    return FlaggedText.objects.count()
