from collections.abc import Callable
from datetime import date, datetime, timedelta
from random import Random

import time_machine
from django.db import transaction
from django.utils import timezone

from accounts import ledger
from accounts.models import Player
from accounts.shared.closing_time import closing_on, evening_of
from championship.boards import BOARDS
from championship.closing import close_round
from championship.models import Quest, Round, Standing
from championship.quest import close_quest, closing_of_month
from championship.schedule import keep_schedule, open_round
from games.models import DAY, Seat

from .duels import play_duels
from .duplicate import play_day, play_room
from .players import NAMES, Performer


def fill_site(days: int, password: str | None, *, report: Callable[[date], None]) -> list[Player]:
    """Play the last evenings with this process's clock turned back, then a little of today's."""
    now, chance = timezone.now(), Random()  # noqa: S311
    evenings = [evening_of(now) - back * DAY for back in range(days, 0, -1)]
    with time_machine.travel(closing_on(evenings[0] - DAY), tick=True) as clock:
        players = [
            Player.objects.create_user(name, password=password, is_demo=True) for name in NAMES
        ]
        performers = [Performer(player, chance, clock.shift) for player in players]
        for player in players:
            ledger.top_up(player)
        try:
            for evening in filter(_is_unplayed, evenings):
                _play_evening(evening, performers, clock.move_to)
                report(evening)
        finally:
            for quest in Quest.objects.filter(closed_at=None):
                Quest.objects.filter(pk=quest.pk).update(closes_at=closing_of_month(quest.month))
    # Whoever signs in as them gets notices of the last evening only.
    Seat.objects.filter(player__in=players).update(has_seen_the_end=True)
    Standing.objects.filter(round__closes_at__lt=closing_on(evenings[-1])).update(is_told=True)
    keep_schedule()
    # Low scores only, so that a real player can take tonight's prizes.
    for round_ in Round.objects.open_at(timezone.now()):
        for player in players[:3]:
            with transaction.atomic():
                Performer(player, chance, lambda seconds: None).attempt(
                    round_, share=chance.uniform(0.1, 0.2)
                )
    return players


def add_duplicate(players: list[Player]) -> None:
    """Play a room and the game of the day yesterday, and today's with one player."""
    now, chance = timezone.now(), Random()  # noqa: S311
    with time_machine.travel(closing_on(evening_of(now) - DAY) - timedelta(hours=7)) as clock:
        performers = [Performer(player, chance, clock.shift) for player in players]
        # In one transaction, or a site that is running would end these turns for being late.
        with transaction.atomic():
            play_room(performers)
            play_day(performers[:3])
    with transaction.atomic():
        play_day([Performer(players[-1], chance, lambda seconds: None)])


def _is_unplayed(evening: date) -> bool:
    is_settled = Quest.objects.filter(month=evening.replace(day=1)).exclude(closed_at=None).exists()
    return not is_settled and not Round.objects.filter(closes_at=closing_on(evening)).exists()


# One transaction an evening: a site that is running must see none of it half done.
@transaction.atomic
def _play_evening(
    evening: date, performers: list[Performer], move_to: Callable[[datetime], None]
) -> None:
    chance, closing = performers[0].chance, closing_on(evening)
    move_to(closing_on(evening - DAY))
    for kind in BOARDS:
        open_round(kind)
    rounds = list(Round.objects.filter(closes_at=closing))
    move_to(closing - timedelta(hours=11))
    play_duels(performers)
    move_to(closing - timedelta(hours=8))
    for round_ in rounds:
        for performer in chance.sample(performers, chance.randint(3, 4)):
            performer.attempt(round_, share=chance.choice([1, 1, 0.4, 0.6]))
    move_to(closing)
    for round_ in rounds:
        close_round(round_)
    # That site would pay a past month's quest at once, so put it off until its last evening.
    quest = rounds[0].quest
    quest.closes_at = closing if closing == closing_of_month(evening) else closing + 366 * DAY
    quest.save(update_fields=["closes_at"])
    close_quest(quest)
