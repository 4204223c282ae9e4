from typing import cast

from django.utils.translation import gettext as _

from accounts.refusals import Refusal

from .models import G, Game


def game_with(code: str) -> Game:
    return game_of_kind(Game, code)


def game_of_kind(model: type[G], code: str) -> G:
    if game := model.objects.filter(code=code).first():
        return cast(G, game)
    raise Refusal("no_such_game", _("Cette partie n’existe pas."))
