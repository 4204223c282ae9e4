"""What tokens buy. An id is also the name of a class in things.css, or of a portrait's file."""

from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.shared.refusals import Refusal


class Slot(models.TextChoices):
    """A player uses one thing of each. The values are fields of `Player`."""

    PORTRAIT = "portrait", _("Portraits")
    FELT = "felt", _("Tapis")
    CARD_FACES = "card_faces", _("Cartes")
    CARD_BACK = "card_back", _("Dos de cartes")
    TILE_SET = "tile_set", _("Lettres")


class Thing(NamedTuple):
    id: str
    slot: Slot
    name: StrOrPromise
    price: int


_THINGS = (
    Thing("portrait-cat", Slot.PORTRAIT, _("Le chat"), 20),
    Thing("portrait-teapot", Slot.PORTRAIT, _("La théière"), 20),
    Thing("portrait-robin", Slot.PORTRAIT, _("Le rouge-gorge"), 40),
    Thing("portrait-sunflower", Slot.PORTRAIT, _("Le tournesol"), 40),
    Thing("portrait-hedgehog", Slot.PORTRAIT, _("Le hérisson"), 60),
    Thing("portrait-lighthouse", Slot.PORTRAIT, _("Le phare"), 90),
    Thing("portrait-fox", Slot.PORTRAIT, _("Le renard"), 150),
    Thing("portrait-owl", Slot.PORTRAIT, _("La chouette"), 250),
    Thing("portrait-moon", Slot.PORTRAIT, _("La lune"), 500),
    Thing("portrait-stag", Slot.PORTRAIT, _("Le cerf"), 1200),
    Thing("felt-slate", Slot.FELT, _("Ardoise"), 30),
    Thing("felt-wine", Slot.FELT, _("Bordeaux"), 50),
    Thing("felt-midnight", Slot.FELT, _("Bleu nuit"), 50),
    Thing("felt-damask", Slot.FELT, _("Damas prune"), 180),
    Thing("felt-tartan", Slot.FELT, _("Tartan"), 400),
    Thing("felt-stars", Slot.FELT, _("Nuit étoilée"), 900),
    Thing("faces-parchment", Slot.CARD_FACES, _("Parchemin"), 50),
    Thing("faces-garden", Slot.CARD_FACES, _("Jardin"), 90),
    Thing("faces-delft", Slot.CARD_FACES, _("Faïence"), 300),
    Thing("faces-deco", Slot.CARD_FACES, _("Art déco"), 750),
    Thing("back-gingham", Slot.CARD_BACK, _("Vichy"), 20),
    Thing("back-lattice", Slot.CARD_BACK, _("Croisillons"), 40),
    Thing("back-sunflowers", Slot.CARD_BACK, _("Tournesols"), 80),
    Thing("back-waves", Slot.CARD_BACK, _("Vagues"), 200),
    Thing("back-rose-window", Slot.CARD_BACK, _("Vitrail"), 600),
    Thing("tiles-boxwood", Slot.TILE_SET, _("Buis"), 50),
    Thing("tiles-pearl", Slot.TILE_SET, _("Nacre"), 90),
    Thing("tiles-delft", Slot.TILE_SET, _("Faïence"), 200),
    Thing("tiles-slate", Slot.TILE_SET, _("Ardoise et craie"), 450),
    Thing("tiles-mahogany", Slot.TILE_SET, _("Acajou"), 1000),
)
THINGS = {thing.id: thing for thing in _THINGS}


def thing_with(thing_id: str) -> Thing:
    if thing_id not in THINGS:
        raise Refusal("not_found", gettext("Cet objet n’existe pas."))
    return THINGS[thing_id]
