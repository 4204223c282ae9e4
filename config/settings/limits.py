"""What one player may ask of the site. docs/hosting/limits.md says what happens beyond."""

# Rate limits, in a minute, over all a player's pages and keys.
ALLOWANCES = {
    "requests": 600,
    "new_games": 60,
    # Training asks for a verdict after each move, and the quickest make three moves a second.
    "advice": 240,
    "phrases": 30,
    "bravos": 30,
    "searches": 120,
    # On a wall, and free text at a table.
    "messages": 6,
    "reports": 10,
    # Duplicate. Drawing a game, or reading its sheet, is a third of a second's work.
    "draws": 10,
    "sheets": 12,
    # Requests to the API without a key, by address.
    "visitors": 120,
}

# At once, then each second. After a cut, a page may send a whole game of FreeCell at once.
COMMANDS_OF_A_PLAYER = (300, 20)
MESSAGES_OF_A_SOCKET = (600, 40)

# Above the largest word list, so that staff who send one too big read why. nginx.conf agrees.
LARGEST_BODY = 64 * 1024 * 1024

MOST_SOCKETS = 20
# People walk away from FreeCell without quitting, and such a game costs the site nothing.
MOST_OPEN_GAMES = {"chevalet": 50, "freecell": 200}
MOST_OPEN_ROOMS = 20

# For each kind of request, in each web process: its threads, then how many may wait for one and
# for how many seconds. All but moves take fewer than half of PostgreSQL's pool.
REQUEST_LANES = {
    "moves": (3, 1000, 120),
    "actions": (3, 500, 30),
    "pages": (2, 200, 8),
    "health": (1, 20, 10),
}
