from django import template

from accounts.chat.models import LONGEST_TEXT, ChatSettings, Message

register = template.Library()


@register.simple_tag
def longest_text() -> int:
    """Return 0 on a site that takes only set phrases."""
    return LONGEST_TEXT if ChatSettings.get_solo().allows_text else 0


@register.simple_tag
def reported_message_count() -> int:
    return Message.objects.filter(awaits_review=True).count()


@register.simple_tag
def kept_days() -> int:
    return ChatSettings.get_solo().days_kept
