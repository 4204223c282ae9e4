from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.shared.closing_time import closing_hour
from accounts.shared.refusals import Refusal
from games.access import seat_or_refuse
from games.actions import begin
from games.game_limits import check_room_for
from games.models import Kind, Source

from .engine import grades
from .engine.deals import LAST_NUMBER, UNWINNABLE, random_winnable_number
from .models import FreeCellGame, state_of


def start_game(
    player: Player,
    *,
    number: int | None = None,
    grade: grades.Grade | None = None,
    is_training: bool = False,
) -> FreeCellGame:
    """Deal this number, or else any that can be won, of this grade if one is asked for."""
    if number is None:
        number = grades.random_number(grade) if grade else random_winnable_number()
    check_number(number)
    return _start(player, FreeCellGame(deal_number=number, is_training=is_training))


def check_number(number: int) -> None:
    if not 1 <= number <= LAST_NUMBER:
        raise Refusal("no_such_deal", _("Les donnes sont numérotées de 1 à 1 000 000."))
    if number in UNWINNABLE:
        message = _("La donne n° %d est l’une des huit qu’il est impossible de gagner.")
        raise Refusal("unwinnable_deal", message % number)


def start_on_board(
    player: Player, *, seed: str, until: datetime | None, source: Source = Source.ATTEMPT
) -> FreeCellGame:
    """Play a given shuffle: for a source and sealed until a time, or else as training."""
    if until is None:
        return _start(player, FreeCellGame(seed=seed, is_training=True))
    return _start(player, FreeCellGame(seed=seed, source=source, sealed_until=until))


def study_game(player: Player, game: FreeCellGame) -> FreeCellGame:
    """Reopen a game that was given up as a training game, with its turns there to undo."""
    seat_or_refuse(game, player)
    if game.is_sealed:
        message = _("La donne du championnat ne s’étudie qu’après %(hour)s.")
        raise Refusal("sealed", message % {"hour": closing_hour()})
    if not game.progress.has_quit:
        raise Refusal("nothing_to_study", _("Seule une partie quittée peut être reprise."))
    study = FreeCellGame(
        seed=game.seed,
        deal_number=game.deal_number,
        inherited_line=game.record.line,
        is_training=True,
    )
    return _start(player, study)


def _start(player: Player, game: FreeCellGame) -> FreeCellGame:
    # Before the transaction, since a game that is studied replays all that it inherits.
    game.kind, game.state = Kind.FREECELL, state_of(game.opening, may_undo=game.is_training)
    with transaction.atomic():
        check_room_for(player, game)
        game.save()
        game.seats.create(index=0, player=player)
        begin(game, to_move=0)
    return game
