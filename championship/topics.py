"""The championship's topics in games.news."""

# A round has opened, closed or been corrected.
ROUNDS = "rounds"
# An open round's ranking has changed.
RANKING = "ranking"
