from . import access, players, records

__all__ = ["access", "players", "records"]
