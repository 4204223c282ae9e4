"""What one player may ask of the site. docs/limits.md says what happens beyond."""

# In a minute, over all a player's pages and keys.
ALLOWANCES = {
    "requests": 600,
    "new_games": 60,
    "advice": 120,
    "phrases": 30,
    # Requests to the API without a key, by address.
    "visitors": 120,
}
