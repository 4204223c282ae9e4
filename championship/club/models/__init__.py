from .club import LONGEST_CLUB_NAME, Club, Season
from .meetings import Attendee, Meeting, MeetingGame, PairedRound, Table

__all__ = [
    "LONGEST_CLUB_NAME",
    "Attendee",
    "Club",
    "Meeting",
    "MeetingGame",
    "PairedRound",
    "Season",
    "Table",
]
