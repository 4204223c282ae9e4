from . import access, emails, flags, groups, players, records

__all__ = ["access", "emails", "flags", "groups", "players", "records"]
