"""Disqualifying a player and voiding a round. Prizes already paid are corrected by new entries."""

from collections import Counter
from collections.abc import Iterable

from django.db import transaction
from django.db.models import Count, F, Max, QuerySet, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import ledger
from accounts.collection.badges import recount
from accounts.models import Entry, Player
from accounts.shared.refusals import Refusal
from games import news
from games.events import announce
from games.freecell.records import recount_players_of
from games.models import Game, Seat

from .badges import EVENINGS
from .closing import lock_games, rank
from .models import Attempt, PrizeChange, Quest, Round, Sanction, Standing, Trophy
from .quest import award_trophies
from .topics import RESULTS, ROUNDS


@transaction.atomic
def disqualify(round_: Round, player: Player, *, reason: str, by: Player) -> Sanction:
    round_ = _locked(round_)
    if round_.sanctions.filter(player=player).exists():
        raise Refusal("already_disqualified", _("%s est déjà hors de cette manche.") % player)
    sanction = round_.sanctions.create(player=player, reason=reason, decided_by=by)
    _strike_off_attempts(round_.attempts.filter(player=player))
    _pay(sanction, _strike_off(sanction, round_.standings.filter(player=player)), refunds={})
    return sanction


@transaction.atomic
def void(round_: Round, *, reason: str, by: Player) -> Sanction:
    """Refund every attempt and take back the prizes. An open round gives way to a new board."""
    round_ = _locked(round_)
    sanction = round_.sanctions.create(reason=reason, decided_by=by)
    _strike_off_attempts(round_.attempts.all())
    changes = _strike_off(sanction, round_.standings.all())
    round_.is_void, round_.closed_at = True, round_.closed_at or timezone.now()
    round_.save(update_fields=["is_void", "closed_at"])
    attempts = round_.attempts.values_list("player").annotate(Count("pk")).order_by()
    _pay(sanction, changes, {player_id: n * round_.entry_fee for player_id, n in attempts})
    return sanction


def _locked(round_: Round) -> Round:
    round_ = Round.objects.select_for_update(no_key=True).get(pk=round_.pk)
    if round_.is_void:
        raise Refusal("round_void", _("La manche %s est déjà annulée.") % round_)
    lock_games(round_)
    return round_


def _strike_off_attempts(attempts: QuerySet[Attempt]) -> None:
    strike_off_games(Game.objects.filter(attempt__in=attempts))
    # Marking each player's last game as unseen puts a notice of the sanction on their pages.
    lasts = attempts.exclude(ended_at=None).values("player").annotate(last=Max("game"))
    last_games = Game.objects.filter(pk__in=lasts.values("last"))
    Seat.objects.filter(game__in=last_games, index=0).update(has_seen_the_end=False)
    for game in last_games.only("pk"):
        announce(game)


def strike_off_games(games: QuerySet[Game]) -> None:
    games = Game.objects.filter(pk__in=list(games.values_list("pk", flat=True)))
    games.update(is_struck_off=True)
    recount_players_of(games)
    players = set(Seat.objects.filter(game__in=games).values_list("player", flat=True))
    recount(players, EVENINGS, *set(games.values_list("kind", flat=True)), may_withdraw=True)
    for game in games.unfinished().only("pk"):
        announce(game)
    news.tell_everyone(news.SEALS)


def _strike_off(sanction: Sanction, standings: QuerySet[Standing]) -> list[PrizeChange]:
    """Remove these standings, rank again, and return what that changes in prizes."""
    round_ = sanction.round
    quest = Quest.objects.select_for_update(no_key=True).get(pk=round_.quest_id)
    paid, trophies = _prizes(round_.standings.filter(prize__gt=0)), _prizes(quest.trophies.all())
    standings.delete()
    news.tell_everyone(ROUNDS)
    news.tell_everyone(RESULTS)
    if round_.closed_at is None:
        return []
    changes = _changes(sanction, None, paid, _prizes(rank(round_)))
    if quest.closed_at:
        changes += _changes(sanction, quest, trophies, _prizes(award_trophies(quest)))
    return changes


def _prizes(winners: Iterable[Standing | Trophy]) -> Counter[int]:
    return Counter({winner.player_id: winner.prize for winner in winners if winner.prize})


def _changes(
    sanction: Sanction, quest: Quest | None, before: Counter[int], after: Counter[int]
) -> list[PrizeChange]:
    changed = [player_id for player_id in before | after if before[player_id] != after[player_id]]
    # Show them a notice of their prize again.
    (quest.trophies if quest else sanction.round.standings).filter(player__in=changed).update(
        is_told=False
    )
    return [
        PrizeChange(sanction=sanction, quest=quest, player_id=id_, change=after[id_] - before[id_])
        for id_ in changed
    ]


def _pay(sanction: Sanction, changes: list[PrizeChange], refunds: dict[int, int]) -> None:
    round_ = sanction.round
    for player_id in sorted({*refunds, *(change.player_id for change in changes)}):
        subject = f"{round_.pk}:{player_id}"
        ledger.post(
            player_id, refunds.get(player_id, 0), Entry.Reason.REFUND, subject, round_.ledger_note
        )
        own = (change for change in changes if change.player_id == player_id)
        # Gains first, so that as much as possible can be taken back.
        for change in sorted(own, key=lambda change: -change.change):
            pay_change(change)


def pay_change(change: PrizeChange) -> None:
    """Save a change of prize, and move as much of it as the balance allows."""
    earlier = PrizeChange.objects.filter(player=change.player_id, quest=change.quest)
    if change.quest:
        note = change.quest.ledger_note
    else:
        assert change.sanction
        earlier = earlier.filter(sanction__round=change.sanction.round)
        note = change.sanction.round.ledger_note
    balance = ledger.locked_wallet(change.player_id).balance
    # What earlier corrections of this same prize could not take back.
    kept = earlier.aggregate(kept=Sum(F("moved") - F("change"), default=0))["kept"]
    change.moved = max(change.change - kept, -balance)
    change.save()
    ledger.post(change.player_id, change.moved, Entry.Reason.CORRECTION, change.subject, note)
