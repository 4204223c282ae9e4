"""The championship's topics in games.news."""

# A round has opened, closed or been corrected.
ROUNDS = "rounds"
# Prizes, ranks or quest points have been given or corrected.
RESULTS = "results"
# An open round's ranking has changed. It is followed by ":" and the kind of game.
RANKING = "ranking"
