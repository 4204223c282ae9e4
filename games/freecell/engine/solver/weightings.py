"""The weightings that the solver tries in turn. A deal that misleads one seldom misleads them all.

The grades count their positions: after a change, run `python -m scripts.grade_deals`.
"""

from .estimate import Weights

# The figures follow the order of the fields of Weights, as scripts/tune_solver.py prints them.
WEIGHTINGS = (
    # Tuned to be quick on most deals.
    Weights(45, 114, 63, 74, 23, 10, 80, 6, 73, 12, 328, -9, 174, 75, 15, 80, 35, 128),
    # Chosen to differ: it rushes cards home.
    Weights(40, 160, 20, 40, 20, 4, 60, 0, 60, 0, 300, 0, 100, 40, 30, 20, 10, 400),
    # Tuned on deals that resist the first: it untangles columns and keeps room.
    Weights(114, 29, 151, 128, 13, 12, 136, 14, 139, 17, 954, 24, 353, 49, 22, 102, 27, 208),
    # Chosen to differ: it parks cards freely.
    Weights(60, 60, 30, 80, 30, 10, 20, 2, 20, 2, 100, 0, 60, 30, 10, 20, 10, 300),
    # Tuned like the third.
    Weights(84, 58, 158, 70, 8, 18, 120, 7, 86, 15, 796, 14, 228, 95, 34, 120, 27, 161),
)
