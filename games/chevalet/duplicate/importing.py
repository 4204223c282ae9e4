"""A game from elsewhere, pasted or uploaded as a sheet."""

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.shared.rate_limits import spend
from accounts.shared.refusals import Refusal
from games import compute
from games.chevalet.engine.duplicate import BadSheet, Fault, Game, read_any_sheet
from games.chevalet.engine.duplicate.sheets import LONGEST_SHEET
from games.chevalet.engine.importing.decoding import decode
from games.chevalet.engine.importing.report import Cause, NotAWordList
from games.chevalet.lexicons.models import WordList

from .wording import sheet_refusal

# No encoding takes more for a character.
MOST_BYTES = 4 * LONGEST_SHEET


def text_of(file: UploadedFile) -> str:
    if (file.size or 0) > MOST_BYTES:
        raise sheet_refusal(BadSheet(Fault.TOO_LONG, {"most": LONGEST_SHEET}))
    try:
        return decode(file.read())[0]
    except NotAWordList as error:
        if error.cause is Cause.ARCHIVE:
            message = _(
                "Ce fichier est un classeur, un document ou une archive. "
                "Enregistrez-le en texte ou en CSV, ou copiez ses lignes ici."
            )
        else:
            message = _("Ce fichier ne se lit pas comme du texte. Copiez plutôt ses lignes ici.")
        raise Refusal("bad_sheet", message, line=error.line) from None


def game_on_sheet(player: Player, text: str, word_list: WordList | None = None) -> Game:
    """Return the game, whose turns say where our list differs, or name the line at fault."""
    spend("sheets", player.pk)
    try:
        return compute.run(read_any_sheet, text, (word_list or WordList.objects.default()).lexicon)
    except BadSheet as bad:
        raise sheet_refusal(bad) from None
