"""What is set up and read inside the site, by way of `Site.call`."""

from datetime import timedelta

from django.db import transaction

from benchmarks.load.seeding import new_player, sign_in
from games.chevalet.duplicate import rooms
from games.chevalet.duplicate.models import Answer, Participant
from games.chevalet.engine import best_plays
from games.chevalet.engine.commands import Lay
from games.chevalet.engine.duplicate import draw_game
from games.chevalet.lexicons.models import WordList
from games.referees import Json

PLAYS_A_TURN = 8


@transaction.atomic
def fill_room(players: int, turns: int, seconds: int) -> Json:
    """Return a room's code, its sessions with the host's first, and good plays for each turn."""
    lexicon = WordList.objects.default().lexicon
    game, host = draw_game("room", lexicon), new_player(f"Animateur {players}")
    room = rooms.open_room(host, turn_time=timedelta(seconds=seconds), host_plays=False, game=game)
    crowd = [new_player(f"Joueur {players:04}.{number:04}") for number in range(players)]
    Participant.objects.bulk_create(Participant(room=room, player=player) for player in crowd)
    plays = [
        [
            str(Lay.of(turn.board.new_tiles(play)))
            for play in best_plays(turn.board, turn.tiles, lexicon, PLAYS_A_TURN)
        ]
        for turn in game.turns[:turns]
    ]
    return {"code": room.code, "sessions": [sign_in(it) for it in (host, *crowd)], "plays": plays}


def answers_in(code: str) -> list[tuple[int, int, str]]:
    answers = Answer.objects.filter(participant__room__code=code)
    return list(answers.values_list("participant", "number", "command"))
