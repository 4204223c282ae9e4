"""What the trial does and reads inside the site, by way of `Site.call`."""

from datetime import timedelta
from random import Random

from django.db.models import F
from django.utils import timezone

from accounts.collection.badges import recount
from accounts.models import Entry
from benchmarks.load.seeding import new_player, sign_in
from championship.badges import EVENINGS
from championship.demo.players import Performer
from championship.models import Attempt, Round
from championship.schedule import keep_schedule
from games import heartbeat
from games.chevalet.duplicate.models import Answer
from games.models import Kind, Move
from games.referees import Json

# One more than the podium holds.
CONTENDERS = 4


def enter_championships() -> Json:
    """Have a few players finish an attempt in each round. Return the rounds and one's session."""
    # So that the site's start gives back what is spent setting the scene.
    heartbeat.record()
    keep_schedule()
    # Whatever the time of day, the trial alone decides when they close.
    Round.objects.update(closes_at=F("closes_at") + timedelta(hours=2))
    players = [new_player(f"Champion {number}") for number in range(CONTENDERS)]
    for round_ in Round.objects.all():
        for player in players:
            performer = Performer(player, Random(player.pk), wait=lambda seconds: None)
            share = 1 if round_.kind == Kind.FREECELL else 0.15
            # The tiles left on a rack can cancel a few weak words, and no points means no rank.
            while not round_.standings.filter(player=player).exists():
                performer.attempt(round_, share=share)
                share *= 2
    return {"rounds": dict(Round.objects.values_list("kind", "pk")), "session": sign_in(players[0])}


def ring_the_bell(round_id: int, seconds: float) -> None:
    """Bring a round's closing to this many seconds from now."""
    Round.objects.filter(pk=round_id).update(closes_at=timezone.now() + timedelta(seconds=seconds))
    # It may now be another evening's round.
    players = Attempt.objects.filter(round=round_id).values_list("player", flat=True)
    recount(set(players), EVENINGS, may_withdraw=True)


def stored(codes: list[str], round_ids: list[int]) -> Json:
    """Return the people's moves in these games, and the prizes due and paid in these rounds."""
    moves = Move.objects.filter(
        game__code__in=codes, game__seats__index=F("seat"), game__seats__bot_level=None
    )
    due = [
        (standing.player_id, prize)
        for round_ in Round.objects.filter(pk__in=round_ids)
        for standing, prize in zip(
            round_.standings.order_by("-score", "reached_at"), round_.prizes, strict=False
        )
    ]
    paid = Entry.objects.filter(reason=Entry.Reason.PRIZE).values_list("wallet", "amount")
    return {
        "moves": list(moves.values_list("game__code", "number", "command")),
        "answers": list(Answer.objects.values_list("participant", "number", "command")),
        "prizes_due": sorted(due),
        "prizes_paid": sorted(paid),
    }
