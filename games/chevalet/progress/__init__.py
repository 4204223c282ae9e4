"""A player's own progress: figures over time, the bots beaten, and missed moves as puzzles."""
