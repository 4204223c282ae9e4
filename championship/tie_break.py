"""The order of a round's ranking, for the ORM and for SQL. `audit` checks it with its own code."""

from django.db.models import Model, Q

# The higher score, then whoever reached it first, then the earlier attempt.
RANKING_ORDER = ("-score", "reached_at", "attempt_id")

_KEYS = [(name.removeprefix("-"), name.startswith("-")) for name in RANKING_ORDER]
ORDER_SQL = ", ".join(f"{name} DESC" if descends else name for name, descends in _KEYS)


def ahead_of(standing: Model) -> Q:
    """Select the standings that rank above this one.

    Each key is tested as "no worse, and better or ahead on the next keys", which an index serves.
    """
    ahead = Q()
    for name, descends in reversed(_KEYS):
        lookup, value = f"{name}__{'gt' if descends else 'lt'}", getattr(standing, name)
        better = Q((lookup, value))
        ahead = Q((f"{lookup}e", value)) & (better | ahead) if ahead else better
    return ahead


def ahead_sql(one: str, other: str) -> str:
    """As `ahead_of`, between two aliases of the table."""
    ahead = ""
    for name, descends in reversed(_KEYS):
        sign = ">" if descends else "<"
        better, no_worse = (f"{one}.{name} {it} {other}.{name}" for it in (sign, f"{sign}="))
        ahead = f"{no_worse} AND ({better} OR {ahead})" if ahead else better
    return ahead
