from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import ledger
from accounts.collection.badges import recount
from accounts.models import Entry, Player
from accounts.shared.closing_time import closing_hour
from accounts.shared.refusals import Refusal
from games import news
from games.models import Game

from . import boards
from .badges import EVENINGS
from .models import Attempt, Round, Standing
from .suspicion import examine
from .topics import RANKING


@transaction.atomic
def start_attempt(player: Player, round_: Round, *, accepts_lateness: bool = False) -> Attempt:
    """Pay for a new attempt, or return the one that is running."""
    # Lock before looking: two taps must cost one fee.
    round_ = Round.objects.select_for_update(no_key=True).get(pk=round_.pk)
    if round_.sanctions.filter(player=player).exists():
        raise Refusal("disqualified", _("L’équipe du site a écarté vos essais de cette manche."))
    attempts = list(round_.attempts.filter(player=player))
    if running := next((attempt for attempt in attempts if attempt.ended_at is None), None):
        return running
    _check_entry(round_, attempts_used=len(attempts), accepts_lateness=accepts_lateness)
    ledger.top_up(player)
    game = boards.start_game(player, round_)
    attempt = round_.attempts.create(player=player, number=len(attempts) + 1, game=game)
    ledger.post(
        player.pk, -round_.entry_fee, Entry.Reason.ENTRY_FEE, f"{attempt.pk}", round_.ledger_note
    )
    return attempt


def record_result(game: Game) -> None:
    """Keep the score of an attempt that has just finished."""
    attempt = Attempt.objects.select_related("round").get(game_id=game.pk)
    round_, score, ended_at = attempt.round, game.table[0].score, game.ended_at
    assert score is not None
    assert ended_at is not None
    attempt.score, attempt.ended_at = score, ended_at
    attempt.counts = ended_at < round_.closes_at and round_.closed_at is None
    attempt.moves_digest, attempt.is_hasty = examine(game)
    attempt.save()
    recount([attempt.player_id], EVENINGS)
    standings = Standing.objects.filter(round=round_, player_id=attempt.player_id)
    if not attempt.counts or score <= 0 or standings.filter(score__gte=score).exists():
        return
    if not round_.sanctions.filter(player_id=attempt.player_id).exists():
        news.tell_everyone(f"{RANKING}:{round_.kind}")
        Standing.objects.update_or_create(
            round=round_,
            player_id=attempt.player_id,
            defaults={"attempt": attempt, "score": score, "reached_at": ended_at},
        )


def fees_left(player: Player) -> int:
    """Return what the player's remaining attempts would cost, in all the open rounds."""
    rounds = Round.objects.open_at(timezone.now()).exclude(sanctions__player=player)
    return sum(
        round_.entry_fee
        * max(0, round_.attempts_allowed - round_.attempts.filter(player=player).count())
        for round_ in rounds.defer("solution")
    )


def _check_entry(round_: Round, *, attempts_used: int, accepts_lateness: bool) -> None:
    if round_.closed_at or timezone.now() >= round_.closes_at:
        raise Refusal("round_closed", _("Cette manche est close. Aucun jeton n’a été pris."))
    if attempts_used >= round_.attempts_allowed:
        raise Refusal(
            "no_attempts_left",
            _("Vous avez utilisé tous vos essais. Une nouvelle manche s’ouvre à %(hour)s.")
            % {"hour": closing_hour()},
        )
    if round_.is_closing_soon and not accepts_lateness:
        raise Refusal(
            "late_entry",
            _("La manche se clôt bientôt : lisez l’avertissement avant de vous lancer."),
        )
