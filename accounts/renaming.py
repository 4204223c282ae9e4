from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from . import names
from .models import Player
from .models.players import NAME_HELD_FOR
from .reserved_names import validate_not_imitation
from .shared.refusals import Refusal

# Each change holds a name, and makes a player harder to recognise.
MOST_NAMES_HELD = 3


def validate_new_name(name: str, *, for_id: int | None = None) -> None:
    names.validate_name(name)
    validate_not_imitation(name)
    Player.objects.check_name_is_free(name, for_id=for_id)


@transaction.atomic
def rename(player: Player, name: str) -> None:
    player = Player.objects.select_for_update(no_key=True).get(pk=player.pk, deleted_at=None)
    former = player.username
    if names.tidy_name(name) == former:
        return
    try:
        validate_new_name(name, for_id=player.pk)
    except ValidationError as error:
        raise Refusal(error.code or "invalid", error.messages[0]) from error
    key = names.name_key(name)
    # Taking one back holds no more names than before.
    if key != player.name_key and not player.former_names.held().filter(name_key=key).exists():
        _check_pace(player)
    player.username = name
    try:
        player.save(update_fields=["username"])
    except IntegrityError as error:
        raise Refusal("name_taken", _("Ce pseudo est déjà pris.")) from error
    remember_name(player, former)


def remember_name(player: Player, former: str) -> None:
    player.former_names.filter(name_key=player.name_key).delete()
    if (key := names.name_key(former)) != player.name_key:
        player.former_names.create(name=former, name_key=key)


def _check_pace(player: Player) -> None:
    held = list(player.former_names.held().order_by("-left_at")[:MOST_NAMES_HELD])
    if len(held) == MOST_NAMES_HELD:
        moment = timezone.localtime(held[-1].left_at + NAME_HELD_FOR)
        message = _(
            "Vous avez souvent changé de pseudo. Vous pourrez en changer de nouveau le %(date)s. "
            "D’ici là, vous pouvez reprendre l’un des trois derniers."
        )
        raise Refusal(
            "renamed_too_often", message % {"date": date_format(moment, "DATETIME_FORMAT")}
        )
