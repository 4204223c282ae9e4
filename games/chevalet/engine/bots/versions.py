"""Every bot that a stored game may name. A released one never changes its moves: add another."""

from collections.abc import Callable

from ..commands import Command
from ..lexicon import Lexicon
from ..manners import polite_part, sure_part
from . import levels
from .outlook import Outlook

Bot = Callable[[Outlook, Lexicon, int], Command]


def _with_manners(outlook: Outlook, lexicon: Lexicon, level: int) -> Command:
    return levels.choose_command(outlook, polite_part(lexicon), level)


def _with_sure_words(outlook: Outlook, lexicon: Lexicon, level: int) -> Command:
    return levels.choose_command(outlook, sure_part(lexicon), level)


VERSIONS: dict[int, Bot] = {1: levels.choose_command, 2: _with_manners, 3: _with_sure_words}
# For new games and rounds, and for every hint and analysis.
VERSION = max(VERSIONS)


def choose_command(
    outlook: Outlook, lexicon: Lexicon, level: int = levels.MIDDLING, version: int = VERSION
) -> Command:
    if version not in VERSIONS:
        raise ValueError(f"A bot's version is one of {tuple(VERSIONS)}, not {version!r}")
    return VERSIONS[version](outlook, lexicon, level)
