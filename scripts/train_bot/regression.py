"""Ridge regression, for a few hundred unknowns."""

from operator import mul

# The features that an example has: the index of each, and its count.
Features = list[tuple[int, int]]


class Regression:
    def __init__(self, doubts: list[int]) -> None:
        """A weight's doubt is how many examples it takes to believe half of it."""
        self.examples: list[Features] = []
        self.together = [[0] * len(doubts) for _ in doubts]
        for index, doubt in enumerate(doubts):
            self.together[index][index] = doubt

    def add(self, features: Features) -> None:
        self.examples.append(features)
        for index, count in features:
            row = self.together[index]
            for other, other_count in features:
                row[other] += count * other_count

    def fit(self, outcomes: list[int]) -> list[int]:
        """Return the weights that best tell each example's outcome from the mean."""
        mean, totals = sum(outcomes) // len(outcomes), [0] * len(self.together)
        for features, outcome in zip(self.examples, outcomes, strict=True):
            for index, count in features:
                totals[index] += count * (outcome - mean)
        return [round(weight) for weight in _solve(self.together, totals)]


def _solve(matrix: list[list[int]], totals: list[int]) -> list[float]:
    """Solve a positive definite system by Gaussian elimination, which then needs no pivoting."""
    rows = [[*map(float, row), float(total)] for row, total in zip(matrix, totals, strict=True)]
    for index, pivot in enumerate(rows):
        for row in rows[index + 1 :]:
            ratio = row[index] / pivot[index]
            row[index:] = [a - ratio * b for a, b in zip(row[index:], pivot[index:], strict=True)]
    solution: list[float] = []
    for index, row in reversed(list(enumerate(rows))):
        solution.insert(0, (row[-1] - sum(map(mul, row[index + 1 :], solution))) / row[index])
    return solution
