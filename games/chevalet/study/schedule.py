"""When a rack comes back. FSRS decides, from how each try went."""

from datetime import datetime, timedelta

import fsrs
from django.db.models import F

from .models import Card

# A missed rack returns in the same sitting, and from then on after days.
SOON = timedelta(minutes=5)

_scheduler = fsrs.Scheduler(learning_steps=[SOON], relearning_steps=[SOON], enable_fuzzing=False)


def grade(card: Card, *, is_solved: bool, now: datetime) -> None:
    before = fsrs.Card(
        # Without one, it sleeps a millisecond to make one up.
        card_id=0,
        state=fsrs.State(card.state),
        step=card.step,
        stability=card.stability,
        difficulty=card.difficulty,
        due=card.due_at,
        last_review=card.graded_at,
    )
    after, _log = _scheduler.review_card(before, _rating(card, is_solved), now)
    card.state, card.step = after.state.value, after.step
    card.stability, card.difficulty = after.stability, after.difficulty
    card.is_graded, card.graded_at, card.due_at = True, now, after.due


def rewind_cards(gap: timedelta, now: datetime) -> None:
    """After the clock is set back, keep the wait that each card was given."""
    ahead = Card.objects.filter(graded_at__gt=now)
    ahead.update(graded_at=F("graded_at") - gap, due_at=F("due_at") - gap)


def _rating(card: Card, is_solved: bool) -> fsrs.Rating:
    if not is_solved:
        return fsrs.Rating.Again
    if card.has_slipped:
        return fsrs.Rating.Hard
    return fsrs.Rating.Good if card.graded_at else fsrs.Rating.Easy
