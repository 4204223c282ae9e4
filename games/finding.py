from typing import cast

from django.db.models import CharField, QuerySet
from django.utils.translation import gettext as _

from accounts.shared.prepared import Blank, Select
from accounts.shared.refusals import Refusal

from .models import G, Game


def game_with(code: str) -> Game:
    for game in _with_code(code=code):
        return game
    raise _no_such_game()


@Select
def _with_code() -> QuerySet[Game]:
    return Game.objects.filter(code=Blank("code", CharField()))


def game_of_kind(model: type[G], code: str) -> G:
    if game := model.objects.filter(code=code).first():
        return cast(G, game)
    raise _no_such_game()


def _no_such_game() -> Refusal:
    return Refusal("no_such_game", _("Cette partie n’existe pas."))
