from django import template

from accounts.names import shown_name

register = template.Library()
# For rows that hold a `username` and no player: a deleted player's is not to be shown.
register.filter(shown_name)
