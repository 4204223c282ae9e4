from .attempts import Attempt, Standing
from .bravos import Bravo
from .quests import Quest, Trophy
from .rounds import Draw, Round, SpareDraw
from .sanctions import PrizeChange, Sanction
from .terms import ChampionshipSettings, QuestPrizes, QuestSettings, Terms, values_of

__all__ = [
    "Attempt",
    "Bravo",
    "ChampionshipSettings",
    "Draw",
    "PrizeChange",
    "Quest",
    "QuestPrizes",
    "QuestSettings",
    "Round",
    "Sanction",
    "SpareDraw",
    "Standing",
    "Terms",
    "Trophy",
    "values_of",
]
