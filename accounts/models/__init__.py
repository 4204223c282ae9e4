from .access import AccessSettings, Invitation
from .cards import SignInCode
from .emails import OutgoingEmail
from .flags import FlaggedText
from .players import AWAY_AFTER, FormerName, Player, here_since
from .tokens import TOKEN_LIMITS, Entry, TokenSettings, Wallet

__all__ = [
    "AWAY_AFTER",
    "TOKEN_LIMITS",
    "AccessSettings",
    "Entry",
    "FlaggedText",
    "FormerName",
    "Invitation",
    "OutgoingEmail",
    "Player",
    "SignInCode",
    "TokenSettings",
    "Wallet",
    "here_since",
]
