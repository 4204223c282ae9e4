from collections.abc import Iterator

from accounts.shared.refusals import Refusal

from .models import Miss
from .puzzles import try_puzzle


def audit_misses() -> Iterator[str]:
    """Yield each missed move whose answer does not score what its player is told to find."""
    misses = Miss.objects.select_related("word_list").defer("word_list__packed").order_by("pk")
    for miss in misses.iterator():
        try:
            score = try_puzzle(miss, command=miss.best_command, was_told=True).choice.score
        except Refusal as refusal:
            yield f"The answer to missed move {miss.pk} is refused ({refusal.code})"
        else:
            if score != miss.best_score:
                yield f"The answer to missed move {miss.pk} scores {score}, not {miss.best_score}"
