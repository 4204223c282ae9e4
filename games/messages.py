"""What a page or a program sends over a game's socket."""

import json
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.refusals import Refusal

LONGEST_MESSAGE = 1000
LAST_NUMBER = 1_000_000


@dataclass(frozen=True)
class Submission:
    """Commands in order, and the number that the first expects to take."""

    number: int
    commands: tuple[str, ...]


@dataclass(frozen=True)
class Remark:
    phrase: str


@dataclass(frozen=True)
class Question:
    question: str


class Ping:
    pass


Message = Submission | Remark | Question | Ping


def unreadable() -> Refusal:
    return Refusal("malformed", _("Cette commande est illisible."))


def read_message(text: str | None) -> Message:
    if text and len(text) > LONGEST_MESSAGE:
        reason = _("Ce message est trop long : %(most)d caractères au plus.")
        raise Refusal("too_large", reason % {"most": LONGEST_MESSAGE})
    try:
        message = json.loads(text or "")
    except (ValueError, RecursionError):
        message = None
    match message:
        case {"number": int(number), "command": str(command)} if _is_move_number(number):
            return Submission(number, (command,))
        case {"number": int(number), "commands": [_, *_] as commands} if _is_move_number(number):
            if all(isinstance(command, str) for command in commands):
                return Submission(number, tuple(commands))
        case {"ping": True}:
            return Ping()
        case {"say": str(phrase)}:
            return Remark(phrase)
        case {"ask": str(question)}:
            return Question(question)
    raise unreadable()


def _is_move_number(number: int) -> bool:
    return not isinstance(number, bool) and 0 < number <= LAST_NUMBER
