"""Take the games that staff had struck off out of their players' records."""

from typing import Any

from django.db import migrations

RESULT = ("game__code", "outcome", "score", "game__state__moves", "game__state__elapsed")


def recount(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("games", "Seat").objects.filter(
        game__kind="freecell", game__status="finished", game__is_training=False
    )
    players = seats.filter(game__is_struck_off=True).values("player")
    for tally in apps.get_model("freecell", "Tally").objects.filter(player__in=players):
        own = seats.filter(player=tally.pk, game__is_struck_off=False).order_by("result")
        rows = list(own.values_list("game__sealed_until", *RESULT))
        seals = [row[0] for row in rows]
        is_sealed = tally.sealed_until is not None and tally.sealed_until in seals
        before_seal = rows[: seals.index(tally.sealed_until)] if is_sealed else rows
        tally.records = records_of([row[1:] for row in rows])
        tally.records_before_seal = records_of([row[1:] for row in before_seal])
        if not is_sealed:
            tally.sealed_until = None
        tally.save()


def records_of(results: list[Any]) -> dict[str, Any]:
    wins = [result for result in results if result[1] == "won"]
    streaks = "".join("w" if result[1] == "won" else " " for result in results).split(" ")
    return {
        "played": len(results),
        "won": len(wins),
        "streak": len(streaks[-1]),
        "longest_streak": max(map(len, streaks)),
        "best_score": max(results, key=lambda result: result[2], default=None),
        "quickest": min(wins, key=lambda result: max(result[3:]), default=None),
        "shortest": min(wins, key=lambda result: result[3], default=None),
    }


class Migration(migrations.Migration):
    dependencies = (("freecell", "0002_undo_checkpoints"),)
    operations = (migrations.RunPython(recount, migrations.RunPython.noop),)
