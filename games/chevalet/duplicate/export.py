"""Results as files: the ranking for a spreadsheet, and the game as a plain sheet."""

from typing import IO

from django.utils import timezone
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from accounts.shared.spreadsheets import as_text, excel_writer
from games.chevalet.engine.duplicate import write_sheet

from .results import Results


def write_results(results: Results, file: IO[str]) -> None:
    """Write a line for the tops, then one for each player, with their points turn by turn."""
    writer, turns = excel_writer(file), results.game.turns
    numbers = range(1, len(turns) + 1)
    headings = [_("Rang"), _("Joueur"), _("Total"), _("Négatif"), _("Pourcentage"), _("Tops")]
    last = _("Secondes") if results.is_topping else _("Solos")
    writer.writerow([*headings, last, *(_("Tour %d") % number for number in numbers)])
    tops = [turn.top.score for turn in turns]
    writer.writerow(["", _("Top"), results.tops_total, "", "", "", "", *tops])
    answers = results.answers.values_list("participant", "number", "points")
    points = {(participant, number): points for participant, number, points in answers}
    for line in results.lines:
        share = number_format(line.percentage, 2)
        figures = [line.total, line.negative, share, line.tops_found]
        figures.append(round(line.time_used.total_seconds()) if results.is_topping else line.solos)
        by_turn = [points.get((line.id, number), 0) for number in numbers]
        writer.writerow([line.rank, as_text(line.name), *figures, *by_turn])


def plain_sheet(results: Results) -> str:
    draw = results.draw
    title = f"Duplicate, {_date(results)}, {draw.get_variant_display()}, {draw.word_list}"
    # On one line, whatever the list's name holds.
    return f"# {' '.join(title.split())}\n{write_sheet(results.game)}"


def file_name(results: Results, extension: str) -> str:
    code = f"-{results.room.code}" if results.room else ""
    return f"duplicate-{_date(results)}{code}.{extension}"


def _date(results: Results) -> str:
    room = results.room
    return str(timezone.localdate(room.created_at) if room else results.draw.evening)
