from typing import Any

from django.db import migrations

from games.freecell.engine import IllegalMove, Position, Progress
from games.freecell.engine.record import TURNS_A_CHECKPOINT, Record


def add_checkpoints(apps: Any, schema_editor: Any) -> None:
    """Give unfinished training games the state that their moves now replay to."""
    games = apps.get_model("games", "Game").objects
    unfinished = games.filter(kind="freecell", is_training=True).exclude(status="finished")
    for pk in list(unfinished.values_list("pk", flat=True)):
        game = games.filter(pk=pk)
        state = game.values_list("state", flat=True).get()
        if len(state.get("line", ())) < TURNS_A_CHECKPOINT:
            continue
        try:
            opening = Position.parse(state["opening"])
            record = Record(opening, Progress(opening), tuple(state["line"])).with_checkpoints()
        except (IllegalMove, LookupError, ValueError):
            # A damaged game must not stop an upgrade. `audit` names it.
            continue
        game.update(state={**state, "checkpoints": list(map(list, record.checkpoints))})


class Migration(migrations.Migration):
    dependencies = [("freecell", "0001_initial")]

    operations = [migrations.RunPython(add_checkpoints, migrations.RunPython.noop)]
