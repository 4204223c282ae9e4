"""Play a whole game of Chevalet against a bot, knowing only what docs/developing/api.md says.

pip install websockets
VEILLEE_KEY=veillee_… python play_chevalet.py http://127.0.0.1:8000
"""

import json
import os
import re
import sys
import time
from itertools import permutations, product
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.sync.client import connect

API = sys.argv[1].rstrip("/") + "/api/v1/"
HEADERS = {"Authorization": f"Bearer {os.environ['VEILLEE_KEY']}"}


def call(path: str, body: object = None) -> Any:
    """GET, or POST if there is a body."""
    data = None if body is None else json.dumps(body).encode()
    request = Request(API + path, data, HEADERS | {"Content-Type": "application/json"})
    while True:
        try:
            with urlopen(request) as response:
                return json.load(response)
        except HTTPError as refusal:
            if refusal.code != 429:
                sys.exit("{code}: {message}".format(**json.load(refusal)["error"]))
            time.sleep(int(refusal.headers["Retry-After"]))


def word_through(line: str, index: int, letter: str) -> str:
    before, after = line[:index].split(".")[-1], line[index + 1 :].split(".")[0]
    return (before + letter + after).upper()


def choose(game: Any, words: set[str]) -> str:
    """Open with two tiles, then lay one at a time wherever it makes only short words."""
    board, letters = game["board"], game["rack"].replace("?", "")
    if board[7][7] == ".":
        for first, second in permutations(letters, 2):
            if first + second in words:
                return f"lay H8={first} H9={second}"
    for row, column, letter in product(range(15), range(15), letters):
        across = word_through(board[row], column, letter)
        down = word_through("".join(line[column] for line in board), row, letter)
        made = {word for word in (across, down) if len(word) > 1}
        if board[row][column] == "." and made and made <= words:
            return f"lay {'ABCDEFGHIJKLMNO'[row]}{column + 1}={letter}"
    return f"exchange {game['rack']}" if game["can_exchange"] else "pass"


def main() -> None:
    game = call("chevalet/games/", {"bot_level": 2, "turn_seconds": None})
    path = f"games/{game['code']}/"
    words = set(call(f"word-lists/{game['word_list']}/short-words/")["words"])
    played = 0
    url = re.sub("^http", "ws", API) + path + "socket/"
    with connect(url, additional_headers=HEADERS) as socket:
        while game["status"] == "playing":
            game = json.loads(socket.recv()).get("game", game)
            number = game["move_count"] + 1
            # The same state may come twice.
            if game["to_move"] == game["my_seat"] and number > played:
                played, command = number, choose(game, words)
                call(path + "moves/", {"number": number, "command": command})
                print(f"{number}. {command}")
    for seat in game["seats"]:
        print(f"{seat['name']}: {seat['score']}, {seat['outcome']}")


if __name__ == "__main__":
    main()
