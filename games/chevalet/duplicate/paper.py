"""Players on paper, whose slips the host types."""

from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.collection.badges import recount
from accounts.models import Player
from accounts.names import LONGEST, name_key, tidy_name, validate_name
from accounts.shared.refusals import Refusal
from games import news
from games.chevalet.engine import IllegalPlay
from games.chevalet.engine.duplicate import BadSlip, Slip, read_slip
from games.chevalet.wording import unknown_words

from .access import check_is_host
from .badges import DUPLICATE
from .events import save_and_announce
from .models import Answer, Participant, Phase, Room
from .rooms import add_participant
from .scoring import rescore
from .wording import slip_refusal

MOST_ON_PAPER = 200
LONGEST_SLIP = 60


@transaction.atomic
def add_paper_player(host: Player, room: Room, name: str) -> Participant:
    """Add a guest. The name of someone who is in the room moves them to paper instead."""
    room = _locked(host, room)
    try:
        validate_name(name)
    except ValidationError:
        message = _("Un nom s’écrit en lettres et en chiffres, en %d caractères au plus.")
        raise Refusal("invalid", message % LONGEST) from None
    on_paper = list(room.participants.filter(is_on_paper=True).select_related("player"))
    present = room.participants.filter(player__name_key=name_key(name), is_on_paper=False).first()
    same = next((it for it in on_paper if name_key(str(it)) == name_key(name)), None)
    if same and not present:
        return same
    if len(on_paper) >= MOST_ON_PAPER:
        message = _("Une salle compte au plus %d joueurs sur papier.")
        raise Refusal("table_full", message % MOST_ON_PAPER)
    if present:
        present.is_on_paper, present.has_left = True, False
        present.save()
        save_and_announce(room)
        return present
    return add_participant(room, name=tidy_name(name), is_on_paper=True)


@transaction.atomic
def set_place(room: Room, player: Player, *, is_here: bool, is_on_paper: bool) -> None:
    """Seat a player on someone else's word, as a meeting does, or stop waiting for them."""
    room = room.locked()
    place = room.participants.filter(player=player)
    if room.is_over or not (is_here or place.exists()):
        return
    if not is_here and room.phase == Phase.WAITING:
        place.delete()
    elif not place.update(has_left=not is_here, is_on_paper=is_on_paper):
        add_participant(room, player=player, is_on_paper=is_on_paper)
    save_and_announce(room)
    news.tell(player.pk)


@transaction.atomic
def remove_paper_player(host: Player, room: Room, participant_id: int) -> None:
    room = _locked(host, room)
    if not (participant := room.participants.filter(pk=participant_id, is_on_paper=True).first()):
        return
    if participant.answers.filter(is_slip=True).exists() or participant.corrections.exists():
        message = _("%s a déjà des bulletins, et reste au classement.")
        raise Refusal("has_slips", message % participant)
    if participant.player_id:
        participant.is_on_paper = False
        participant.save()
    else:
        participant.delete()
    rescore(room, range(1, room.turns_ended + 1))
    save_and_announce(room)


@dataclass(frozen=True)
class Receipt:
    # None if the slip was wiped.
    answer: Answer | None
    # The score on the slip, if it is not the one that counts.
    miscounted_as: int | None = None


def enter_slip(host: Player, room: Room, participant_id: int, *, number: int, text: str) -> Receipt:
    """Enter, correct or, with no text, wipe a slip.

    Only for a turn that has ended: a host who plays could otherwise try words with it.
    """
    check_is_host(host, room)
    if not 1 <= number <= room.turns_ended:
        raise Refusal(
            "not_finished", _("Les bulletins d’un tour se saisissent une fois le tour fini.")
        )
    slip = _read(room, number, text) if text.strip() else None
    with transaction.atomic():
        room = _locked(host, room)
        participant = room.participants.filter(pk=participant_id, is_on_paper=True).first()
        if participant is None:
            raise Refusal("no_such_player", _("Ce joueur ne joue pas sur papier dans cette salle."))
        answer = _store(host, room, participant, number, slip)
        # A slip for an earlier turn may give it, and those that follow, enough players for a solo.
        rescore(room, range(number, max(number + 1, participant.first_turn)))
        if room.is_over:
            recount([participant.player_id], DUPLICATE)
        save_and_announce(room)
    return Receipt(answer, slip.claimed if slip and slip.is_miscounted else None)


def _read(room: Room, number: int, text: str) -> Slip:
    if len(text) > LONGEST_SLIP:
        raise Refusal("invalid", _("Un bulletin tient en %d caractères.") % LONGEST_SLIP)
    turn, word_list = room.turn(number), room.draw.word_list
    try:
        slip = read_slip(text, turn)
    except (BadSlip, IllegalPlay) as error:
        raise slip_refusal(error) from None
    if slip.play and (words := room.draw.game.unknown_words(number, slip.play, word_list.lexicon)):
        refusal = unknown_words(words, word_list)
        advice = _("Tapez 0, ou %d si vous l’acceptez.") % min(slip.score, turn.top.score)
        raise Refusal(refusal.code, f"{refusal.message} {advice}", **refusal.details)
    if not slip.play and slip.score > turn.top.score:
        message = _("%(score)d, c’est plus que le top, qui vaut %(top)d.")
        raise Refusal("above_the_top", message % {"score": slip.score, "top": turn.top.score})
    return slip


def _store(
    host: Player, room: Room, participant: Participant, number: int, slip: Slip | None
) -> Answer | None:
    held = participant.answers.filter(number=number).first()
    before, answer = held.written if held else "", None
    if slip:
        answer = held or Answer(participant=participant, number=number)
        answer.fill(room.turn(number), slip.play, points=slip.score)
        answer.is_slip, answer.given_at = True, timezone.now()
        answer.save()
        room.participants.filter(pk=participant.pk, first_turn__gt=number).update(first_turn=number)
    elif held:
        held.delete()
    after = answer.written if answer else ""
    # On record: a change, the return of a wiped slip, and a host's own, as they have seen the top.
    is_on_record = held or participant.corrections.filter(number=number).exists()
    if before != after and (is_on_record or participant.player_id == host.pk):
        participant.corrections.create(number=number, before=before, after=after, made_by=host)
    return answer


def _locked(host: Player, room: Room) -> Room:
    check_is_host(host, room)
    if room.is_solo:
        raise Refusal("rooms_only", _("Cette commande ne sert qu’en salle."))
    return room.locked()
