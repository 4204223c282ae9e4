"""Do whatever is due, so that a missed closing happens as soon as it can."""

from django.db import transaction
from django.utils import timezone

from accounts.shared.closing_time import closing_on, evening_of
from games import news
from games.sweeping import isolated

from . import boards
from .boards import BOARDS
from .closing import close_round
from .models import ChampionshipSettings, Draw, Quest, Round, SpareDraw, Terms, values_of
from .quest import quest_of
from .reopening import close_quest_again, reopen_quest
from .topics import ROUNDS


def keep_schedule() -> None:
    now = timezone.now()
    # Opening comes first: it is quick, and players are waiting for it.
    open_kinds = set(Round.objects.open_at(now).values_list("kind", flat=True))
    for kind in BOARDS:
        if kind not in open_kinds:
            with isolated(kind):
                open_round(kind)
    for round_ in Round.objects.overdue_at(now):
        with isolated(round_):
            close_round(round_)
    for quest in Quest.objects.filter(closed_at=None, closes_at__lte=now):
        with isolated(quest):
            close_quest_again(quest)


def open_round(kind: str) -> None:
    """Open the round that ends at the next closing time. Evenings missed entirely get none."""
    boards.prepare_draw(kind)
    with transaction.atomic():
        # Locking the settings makes two openers take turns.
        terms, _ = ChampionshipSettings.objects.select_for_update().get_or_create(kind=kind)
        now = timezone.now()
        evening = evening_of(now)
        if Round.objects.filter(kind=kind, closes_at=closing_on(evening), is_void=False).exists():
            return
        quest = quest_of(evening)
        if quest.closed_at:
            # By a clock that was ahead, since its month is not over.
            reopen_quest(quest)
        draw = SpareDraw.objects.get(kind=kind)
        Round.objects.create(
            opened_at=now,
            closes_at=closing_on(evening),
            quest=quest,
            **values_of(draw, Draw),
            **values_of(terms, Terms),
            **boards.fixed_for_the_round(kind),
        )
        draw.delete()
        news.tell_everyone(ROUNDS)
