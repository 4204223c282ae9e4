"""Rows that real play has left, copied by the database for other clubs and earlier fortnights."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any, Self

from django.apps import apps
from django.db import connection, transaction
from django.db.models import DateTimeField, Max, Model

from championship.models import Quest, Round
from championship.quest import quest_of

DAYS_APART = 15
# Over how many the players have come and gone.
FORTNIGHTS = 80
# The ids of a copy are this far from those of the one before.
SPAN = 100_000

# What a model has one copy for: a club, a fortnight (`back` from now), or the pair (`n`).
SCALES = {
    "club": "accounts.Player accounts.Wallet ratings.Rating ratings.Rivalry freecell.Tally",
    "back": "championship.Round",
    "n": (
        "games.Game freecell.FreeCellGame chevalet.ChevaletGame games.Seat games.Move games.Result "
        "ratings.BestWord ratings.RatingChange championship.Attempt championship.Standing "
        "accounts.Entry duplicate.Room duplicate.Participant duplicate.Answer"
    ),
}
SCALE_OF = {apps.get_model(name): scale for scale in SCALES for name in SCALES[scale].split()}
# Pages read moves one game at a time, so a copy does without most.
KEPT = {
    "games.Move": "number = 1",
    "duplicate.Answer": "number = 1",
    "ratings.BestWord": "id % 3 = 0",
}
# Columns that are unique, or that would make every club tie with every other.
CHANGED = {
    "accounts.Player.username": "'Membre ' || id || '.' || club",
    "accounts.Player.name_key": "'membre ' || id || '.' || club",
    "accounts.Player.is_staff": "false",
    "accounts.Entry.key": "key || ':' || n",
    "games.Game.code": "CAST(id + n * 1000 AS text)",
    "duplicate.Room.code": "CAST(id + n * 1000 AS text)",
    "duplicate.Room.evening": "CASE WHEN back = 0 THEN evening END",
    "ratings.RatingChange.number": "number + back * 100",
    "championship.Attempt.moves_digest": "substr(moves_digest, 1, 20) || club",
    "championship.Standing.rank": "coalesce(rank, CASE WHEN back > 0 THEN 5 END) + club * 6",
    "championship.Standing.prize": "CASE WHEN club = 0 THEN prize ELSE 0 END",
    "championship.Standing.is_told": "true",
}


class Original:
    """The rows that are made inside its `with` block."""

    def __enter__(self) -> Self:
        self.after = _last_ids()
        self.made = {(0, 0): 0}
        return self

    def __exit__(self, *exception: object) -> None:
        self.up_to = _last_ids()
        game = apps.get_model("games.Game")
        self.games = self.up_to[game] - self.after[game]
        assert max(self.up_to.values()) < SPAN
        assert self.up_to[game] < 1000

    @transaction.atomic
    def copy(self, clubs_and_fortnights: Iterable[tuple[int, int]]) -> None:
        new = [pair for pair in clubs_and_fortnights if pair not in self.made]
        clubs = {club for club, _ in new} - {club for club, _ in self.made}
        for back in {back for _, back in new} - {back for _, back in self.made}:
            self._copy_rounds(back)
        # The oldest first, as they would have been stored.
        for pair in sorted(new, key=lambda pair: -pair[1]):
            self.made[pair] = len(self.made)
        copies = {
            "club": [(0, club, club % FORTNIGHTS) for club in sorted(clubs)],
            "n": sorted((self.made[pair], *pair) for pair in new),
        }
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                # Checking the foreign keys would take longer than all the rest.
                cursor.execute("SET LOCAL session_replication_role = replica")
            for model, scale in SCALE_OF.items():
                if copies.get(scale):
                    cursor.execute(self._sql(model, copies[scale]))

    def _sql(self, model: type[Model], copies: list[tuple[int, int, int]]) -> str:
        meta: Any = model._meta
        fields = meta.local_concrete_fields
        names = ", ".join(f'"{field.column}"' for field in fields)
        return f"""
            WITH copies (n, club, back) AS (VALUES {", ".join(map(str, copies))})
            INSERT INTO {meta.db_table} ({names})
            SELECT {", ".join(map(_copied, fields))} FROM copies CROSS JOIN {meta.db_table}
            WHERE {meta.pk.column} > {self.after[model]} AND {meta.pk.column} <= {self.up_to[model]}
            AND {KEPT.get(meta.label, "true")}
        """  # noqa: S608

    def _copy_rounds(self, back: int) -> None:
        earlier = timedelta(days=DAYS_APART * back)
        for round_ in Round.objects.filter(pk__gt=self.after[Round], pk__lte=self.up_to[Round]):
            round_.pk += back * SPAN
            round_.opened_at -= earlier
            round_.closed_at = round_.closes_at = round_.closes_at - earlier
            round_.quest = quest_of(round_.evening)
            round_.save(force_insert=True)
            past = Quest.objects.filter(
                pk=round_.quest_id, closes_at__lt=round_.closes_at + earlier
            )
            past.filter(closed_at=None).update(closed_at=round_.quest.closes_at)


def _copied(field: Any) -> str:
    column = f'"{field.column}"'
    if changed := CHANGED.get(f"{field.model._meta.label}.{field.name}"):
        return changed
    owner = field.related_model or (field.model if field.primary_key else None)
    if owner in SCALE_OF:
        return f"{column} + CAST({SCALE_OF[owner]} AS bigint) * {SPAN}"
    if isinstance(field, DateTimeField):
        if connection.vendor == "sqlite":
            return f"datetime({column}, (-back * {DAYS_APART}) || ' days')"
        return f"{column} - back * interval '{DAYS_APART} days'"
    return column


def _last_ids() -> dict[type[Model], int]:
    return {model: model._base_manager.aggregate(last=Max("pk"))["last"] or 0 for model in SCALE_OF}
