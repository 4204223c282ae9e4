"""Rankings as CSV."""

from typing import IO

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.shared.spreadsheets import as_text, excel_writer

from .models import Round


def write_ranking(round_: Round, file: IO[str]) -> None:
    writer = excel_writer(file)
    is_final = round_.closed_at is not None
    first = _("Rang") if is_final else _("Rang provisoire")
    writer.writerow(
        [first, _("Joueur"), _("Score"), _("Atteint le"), _("Prix"), _("Points de quête")]
    )
    for rank, standing in enumerate(round_.standings.select_related("player"), start=1):
        reached_at = f"{timezone.localtime(standing.reached_at):%d/%m/%Y %H:%M:%S}"
        awards = (standing.prize, standing.quest_points) if is_final else ("", "")
        writer.writerow([rank, as_text(str(standing.player)), standing.score, reached_at, *awards])


def file_name(round_: Round) -> str:
    state = "-annule" if round_.is_void else "" if round_.closed_at else "-provisoire"
    return f"classement-{round_.kind}-{round_.evening}{state}.csv"
