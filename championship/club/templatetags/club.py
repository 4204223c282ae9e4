from django import template

from championship.club.models import Club

register = template.Library()


@register.simple_tag
def site_name() -> str:
    """For the subjects of e-mails, which have one line, and no request to give `club_name`."""
    return " ".join(Club.current_name().split()) or "Veillée"
