from . import attempts, rounds, settings

__all__ = ["attempts", "rounds", "settings"]
