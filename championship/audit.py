"""Work out rankings and payments again from the games, without the code that made them."""

from collections import Counter
from collections.abc import Iterable, Iterator

from accounts.ledger import key_of
from accounts.models import Entry
from games.models import Seat, Status

from .models import PrizeChange, Quest, Round
from .quest import points_for, totals

Reason = Entry.Reason
PAID_HERE = (Reason.ENTRY_FEE, Reason.REFUND, Reason.PRIZE, Reason.QUEST_PRIZE, Reason.CORRECTION)
# By key: the player and the amount.
Payments = dict[str, tuple[int, int]]


def audit_championship() -> Iterator[str]:
    due: Payments = {}
    for round_ in Round.objects.order_by("pk").iterator():
        yield from (f"Round {round_.pk} ({round_}): {text}" for text in _audit_round(round_, due))
    for quest in Quest.objects.all():
        yield from (f"Quest {quest}: {text}" for text in _audit_quest(quest, due))
    for change in PrizeChange.objects.all():
        due[key_of(Reason.CORRECTION, change.subject)] = change.player_id, change.moved

    entries = Entry.objects.filter(reason__in=PAID_HERE).values_list("key", "wallet", "amount")
    for key, player_id, amount in entries.iterator():
        if (expected := due.pop(key, (player_id, 0))) != (player_id, amount):
            yield f"Entry {key} is of {amount}, but {expected[1]} was due to player {expected[0]}"
    yield from (f"Entry {key} of {amount} is missing" for key, (_, amount) in due.items() if amount)


def _audit_round(round_: Round, due: Payments) -> Iterator[str]:
    seats = Seat.objects.filter(game__attempt__round=round_, index=0)
    played = {seat.game_id: seat for seat in seats.select_related("game").defer("game__state")}
    barred = set(round_.sanctions.values_list("player", flat=True))
    entries: Counter[int] = Counter()
    results = []
    for attempt in round_.attempts.order_by("pk"):
        seat = played[attempt.game_id]
        game = seat.game
        ended_at = game.ended_at if game.status == Status.FINISHED else None
        entries[attempt.player_id] += 1
        due[key_of(Reason.ENTRY_FEE, f"{attempt.pk}")] = attempt.player_id, -round_.entry_fee
        if (attempt.player_id, attempt.score, attempt.ended_at) != (
            seat.player_id,
            seat.score,
            ended_at,
        ):
            yield f"attempt {attempt.pk} does not have the result of its game, {game.code}"
        if game.seed != round_.seed:
            yield f"attempt {attempt.pk} was not played on the round's board"
        if game.is_struck_off:
            continue
        if seat.score and seat.score > 0 and ended_at and ended_at < round_.closes_at:
            results.append((-seat.score, ended_at, attempt.pk, attempt.player_id))

    for player_id, count in entries.items():
        if count > round_.attempts_allowed:
            yield f"player {player_id} made {count} attempts"
        if round_.is_void:
            due[key_of(Reason.REFUND, f"{round_.pk}:{player_id}")] = (
                player_id,
                count * round_.entry_fee,
            )

    best: dict[int, tuple[object, ...]] = {}
    for negative_score, ended_at, _, player_id in [] if round_.is_void else sorted(results):
        if player_id not in best and player_id not in barred:
            best[player_id] = (-negative_score, ended_at, *_reward(round_, rank=len(best) + 1))
    fields = ("score", "reached_at", "rank", "prize", "quest_points")
    stored = {row[0]: row[1:] for row in round_.standings.values_list("player", *fields)}
    for player_id in sorted(best.keys() | stored.keys()):
        if best.get(player_id) != stored.get(player_id):
            found, due_to_them = _show(stored.get(player_id)), _show(best.get(player_id))
            yield f"player {player_id} stands at {found}, not {due_to_them}"

    prizes = dict(zip(best, round_.prizes, strict=False)) if round_.closed_at else {}
    changes = PrizeChange.objects.filter(sanction__round=round_, quest=None)
    yield from _expect_prizes(due, Reason.PRIZE, round_.pk, prizes, changes)


def _reward(round_: Round, *, rank: int) -> tuple[int | None, int, int]:
    if round_.closed_at is None:
        return None, 0, 0
    return rank, dict(enumerate(round_.prizes, start=1)).get(rank, 0), points_for(rank)


def _show(standing: tuple[object, ...] | None) -> str:
    return "nothing" if standing is None else "{} at {} (rank {}, prize {})".format(*standing)


def _audit_quest(quest: Quest, due: Payments) -> Iterator[str]:
    leaders = [row["player"] for row in totals(quest)] if quest.closed_at else []
    prizes = dict(zip(leaders, quest.prizes, strict=False))
    if list(prizes.items()) != list(quest.trophies.values_list("player", "prize")):
        yield "its trophies are not those of its top three"
    changes = PrizeChange.objects.filter(quest=quest)
    yield from _expect_prizes(due, Reason.QUEST_PRIZE, quest.pk, prizes, changes)


def _expect_prizes(
    due: Payments, reason: Reason, id_: int, prizes: dict[int, int], changes: Iterable[PrizeChange]
) -> Iterator[str]:
    """What was first paid is what is due today, less the corrections since."""
    first_paid, unpaid = Counter(prizes), Counter[int]()
    for change in changes:
        first_paid[change.player_id] -= change.change
        unpaid[change.player_id] += change.change - change.moved
    for player_id, amount in first_paid.items():
        due[key_of(reason, f"{id_}:{player_id}")] = player_id, amount
        if unpaid[player_id] > 0:
            yield f"corrections still owe player {player_id} {unpaid[player_id]}"
