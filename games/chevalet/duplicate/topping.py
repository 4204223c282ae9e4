"""Topping: finding each top against the clock, with clues that cost time."""

from datetime import datetime, timedelta

from games.chevalet.engine import Play
from games.referees import Json

from . import clocks
from .models import Participant, Room

# What each clue tells of the top, in order, and the seconds that it adds.
CLUES = {"score": 10, "length": 20, "coordinates": 30, "word": 60}
# Numbered, so that a command sent twice takes one clue.
CLUE_COMMANDS = [f"clue {count}" for count in range(1, len(CLUES) + 1)]


def take_clue(participant: Participant, command: str) -> None:
    participant.clues = max(participant.clues, CLUE_COMMANDS.index(command) + 1)
    participant.save(update_fields=["clues"])


def told(top: Play, count: int) -> Json:
    facts = (top.score, len(top.word), top.coordinates, top.word)
    return dict([*zip(CLUES, facts, strict=True)][:count])


def penalty(count: int) -> timedelta:
    return timedelta(seconds=sum([*CLUES.values()][:count]))


def note_found(room: Room, participant: Participant, at: datetime) -> None:
    time = clocks.time_used(room, at) + penalty(participant.clues)
    participant.answers.filter(number=room.number).update(time_used=time, clues=participant.clues)
    participant.time_used, participant.clues = participant.time_used + time, 0
    participant.save(update_fields=["time_used", "clues"])
