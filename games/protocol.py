"""What a page or a program sends over a game's socket."""

import json
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.shared.refusals import Refusal

LONGEST_MESSAGE = 1000
MOST_PARTS = 20
LAST_NUMBER = 1_000_000


@dataclass(frozen=True)
class Submission:
    """Commands in order, and the number that the first expects to take."""

    number: int
    commands: tuple[str, ...]
    # It was sent before the last one was answered, and means nothing if that was refused.
    follows: bool = False


@dataclass(frozen=True)
class Remark:
    phrase: str


@dataclass(frozen=True)
class Question:
    question: str


@dataclass(frozen=True)
class Subscription:
    """The live parts that a page shows: the digest of each one's state, by address."""

    parts: dict[str, str]


class Shown:
    """The page is on its player's screen, with the last view that it was sent."""


class Ping:
    pass


Message = Submission | Remark | Question | Subscription | Shown | Ping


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
                return Submission(number, tuple(commands), message.get("follows") is True)
        case {"ping": True}:
            return Ping()
        case {"shown": True}:
            return Shown()
        case {"parts": dict(parts)} if len(parts) <= MOST_PARTS:
            return Subscription({address: str(state) for address, state in parts.items()})
        case {"say": str(phrase)}:
            return Remark(phrase)
        case {"ask": str(question)}:
            return Question(question)
    raise unreadable()


def _is_move_number(number: int) -> bool:
    return not isinstance(number, bool) and 0 < number <= LAST_NUMBER
