from .draws import Draw, Variant
from .players import Answer, Correction, Participant
from .rooms import Mode, Phase, Room

__all__ = ["Answer", "Correction", "Draw", "Mode", "Participant", "Phase", "Room", "Variant"]
