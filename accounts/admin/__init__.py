from . import access, emails, players, records

__all__ = ["access", "emails", "players", "records"]
