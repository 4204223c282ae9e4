"""Opening, joining and closing tables. Turns go through games.actions."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.blocks import check_not_blocked, lock_pair
from accounts.models import Player
from accounts.shared.refusals import Refusal
from games import chance, news
from games.access import seat_or_refuse
from games.actions import begin, note_end_seen
from games.events import announce
from games.game_limits import check_room_for
from games.models import Kind, Source, Status
from games.referees import locked

from .engine import bots
from .lexicons.models import WordList
from .models import ChevaletGame, state_of


@transaction.atomic
def open_table(
    player: Player,
    *,
    turn_time: timedelta | None,
    word_list: WordList | None = None,
    is_private: bool = False,
    is_rated: bool = False,
    invitee: Player | None = None,
    is_quick: bool = False,
    game_clock: str = "",
    is_strict: bool = False,
) -> ChevaletGame:
    """Wait for anyone, for whoever has the link if the table is private, or for `invitee`."""
    if not (turn_time or game_clock or is_private or invitee):
        raise Refusal(
            "clock_needed", _("Sans limite de temps, on joue entre amis : table privée ou défi.")
        )
    game = _new_game(turn_time, word_list, game_clock, is_rated=is_rated, is_strict=is_strict)
    game.is_private, game.invitee, game.is_quick = is_private, invitee, is_quick
    if invitee:
        check_not_blocked(player, invitee)
    # This also locks the player, so that two taps open one table.
    player.note_present()
    return _same_table(player, game) or _offer(player, game)


@transaction.atomic
def join_table(player: Player, game: ChevaletGame) -> None:
    game = locked(game)
    if game.seat_of(player):
        return
    _check_waiting(game)
    if game.invitee not in (None, player):
        raise Refusal("not_invited", _("Cette place est réservée à un autre joueur."))
    host = Player.objects.get(seats__game=game)
    check_not_blocked(player, host)
    if not can_start(game, host):
        message = _("%s n’est plus sur le site : la partie pourra commencer à son retour.")
        raise Refusal("host_away", message % host)
    check_room_for(player, game)
    game.seats.create(index=1, player=player)
    begin(game, to_move=game.first_seat)


@transaction.atomic
def seat_players(
    first: Player,
    second: Player,
    *,
    turn_time: timedelta | None,
    word_list: WordList | None = None,
    is_private: bool = False,
    is_rated: bool = False,
    source: Source = Source.FREE,
    game_clock: str = "",
    is_strict: bool = False,
) -> ChevaletGame:
    """Start a game between two given players, in which `first` moves first.

    Neither need be on the site: the clocks wait until both have opened the game.
    """
    if first == second:
        raise Refusal("yourself", _("C’est votre propre pseudo."))
    game = _new_game(turn_time, word_list, game_clock, is_rated=is_rated, is_strict=is_strict)
    game.is_private, game.source, game.first_seat = is_private, source, 0
    for player, other in ((first, second), (second, first)):
        check_not_blocked(player, other)
        if not player.is_active:
            raise Refusal("unavailable", _("%s n’est pas disponible.") % player)
    lock_pair(first, second)
    _seat_host(first, game)
    check_room_for(second, game)
    game.seats.create(index=1, player=second)
    begin(game, to_move=0)
    return game


def can_start(game: ChevaletGame, host: Player) -> bool:
    """A quick game needs its host to be on the site."""
    return host.is_active and (host.is_here or not game.has_clock_of_minutes)


@transaction.atomic
def close_table(player: Player, game: ChevaletGame) -> None:
    """Withdraw one's own table, or decline a challenge."""
    game = locked(game)
    if player != game.invitee:
        seat_or_refuse(game, player)
    if game.started_at:
        raise Refusal("already_started", _("La partie a déjà commencé."))
    if player != game.invitee:
        note_end_seen(game, 0)
    _close(game)


@transaction.atomic
def close_if_expired(game: ChevaletGame) -> None:
    game = locked(game)
    if game.status == Status.WAITING and game.waits_until <= timezone.now():
        if game.is_quick:
            # Its host has been playing meanwhile, and needs no notice.
            note_end_seen(game, 0)
        _close(game)


def _close(game: ChevaletGame) -> None:
    game.status, game.ended_at = Status.CALLED_OFF, timezone.now()
    game.save(update_fields=["status", "ended_at"])
    announce(game)
    news.of_game(game)
    _withdraw_rematch(game)


@transaction.atomic
def seat_bot(player: Player, game: ChevaletGame, *, level: int) -> None:
    """Stop waiting for a person, and play this table against a bot."""
    game = locked(game)
    seat_or_refuse(game, player)
    # If a person has just sat down, the game goes on with them.
    if game.started_at is None:
        _check_waiting(game)
        # Before `invitee` is cleared, so that the invitee's pages are told.
        news.of_game(game)
        _withdraw_rematch(game)
        game.invitee, game.is_rated = None, False
        _begin_against_bot(game, level)


@transaction.atomic
def start_bot_game(
    player: Player,
    *,
    turn_time: timedelta | None,
    level: int = bots.MIDDLING,
    word_list: WordList | None = None,
    is_training: bool = False,
    game_clock: str = "",
    is_strict: bool = False,
) -> ChevaletGame:
    game = _new_game(turn_time, word_list, game_clock, is_training=is_training, is_strict=is_strict)
    return _begin_against_bot(_seat_host(player, game), level)


@transaction.atomic
def start_on_board(
    player: Player,
    *,
    seed: str,
    until: datetime | None,
    turn_time: timedelta | None,
    word_list: WordList,
    bot_version: int,
    source: Source = Source.ATTEMPT,
) -> ChevaletGame:
    """Play a given two-ended bag: for a source and sealed until a time, or else as training."""
    game = ChevaletGame(
        seed=seed,
        source=source if until else Source.FREE,
        sealed_until=until,
        is_training=until is None,
        turn_time=turn_time,
        word_list=word_list,
        bot_version=bot_version,
        first_seat=0,
        two_ended_bag=True,
    )
    return _begin_against_bot(_seat_host(player, game), bots.MIDDLING)


@transaction.atomic
def ask_rematch(player: Player, game: ChevaletGame) -> ChevaletGame:
    """Offer another game, which the other player starts, or accept the one on offer."""
    game = locked(game)
    seat = seat_or_refuse(game, player)
    opponent = game.opponent_of(seat)
    if not game.is_over or game.source != Source.FREE or opponent is None:
        raise Refusal("no_rematch", _("Cette partie n’appelle pas de revanche."))
    # From an old game's page, it follows the last of the rematches that have been played.
    while (following := _rematch_of(game)) and following.status == Status.FINISHED:
        game = locked(following)
    if following and not following.is_over:
        join_table(player, following)
        return following
    seat = seat_or_refuse(game, player)
    rematch = _new_game(
        game.turn_time,
        WordList.objects.offered().filter(name=game.word_list.name).first(),
        game.game_clock,
        is_strict=game.is_strict,
        is_private=game.is_private,
        is_training=game.is_training,
        is_rated=game.is_rated,
        invitee=opponent.player,
    )
    # The asker takes seat 0.
    rematch.first_seat = 1 if game.first_seat == seat.index else 0
    if opponent.player:
        check_not_blocked(player, opponent.player)
        player.note_present()
        game.rematch = _offer(player, rematch)
    else:
        game.rematch = _begin_against_bot(_seat_host(player, rematch), opponent.bot_level)
    game.save(update_fields=["rematch"])
    announce(game)
    return rematch


def _new_game(
    turn_time: timedelta | None, word_list: WordList | None, game_clock: str, **fields: object
) -> ChevaletGame:
    if turn_time and game_clock:
        message = _(
            "Le temps se compte par tour ou pour toute la partie : choisissez l’un des deux."
        )
        raise Refusal("two_clocks", message)
    if fields.get("is_rated") and not (turn_time or game_clock):
        message = _("Une partie classée demande une pendule. Sans limite, elle est amicale.")
        raise Refusal("rated_needs_clock", message)
    seed = chance.new_seed()
    return ChevaletGame(
        seed=seed,
        turn_time=turn_time,
        game_clock=game_clock,
        word_list=word_list or WordList.objects.default(),
        first_seat=chance.number_below(2, seed, "first"),
        **fields,
    )


def _same_table(player: Player, game: ChevaletGame) -> ChevaletGame | None:
    """Return the table that the player has already opened to the same people on these terms."""
    # Each private table has its own link, for a different friend.
    if game.is_private and not game.invitee:
        return None
    names = (
        "turn_time",
        "game_clock",
        "is_strict",
        "word_list",
        "is_private",
        "is_rated",
        "invitee",
    )
    terms = {name: getattr(game, name) for name in names}
    return ChevaletGame.objects.filter(status=Status.WAITING, seats__player=player, **terms).first()


def _offer(player: Player, game: ChevaletGame) -> ChevaletGame:
    news.of_game(_seat_host(player, game))
    return game


def _seat_host(player: Player, game: ChevaletGame) -> ChevaletGame:
    game.kind, game.state = Kind.CHEVALET, state_of(game.opening)
    check_room_for(player, game)
    game.save()
    game.seats.create(index=0, player=player)
    return game


def _begin_against_bot(game: ChevaletGame, level: int | None) -> ChevaletGame:
    game.bot_version = game.bot_version or bots.VERSION
    game.seats.create(index=1, bot_level=level)
    begin(game, to_move=game.first_seat)
    return game


def _withdraw_rematch(game: ChevaletGame) -> None:
    """Have the game before this one stop showing its offer."""
    for previous in ChevaletGame.objects.filter(rematch=game):
        announce(previous)


def _rematch_of(game: ChevaletGame) -> ChevaletGame | None:
    """Return the rematch, unless its host has given the empty seat to a bot."""
    rematch = game.rematch
    return rematch if rematch and _people_at(rematch) == _people_at(game) else None


def _people_at(game: ChevaletGame) -> set[int | None]:
    return {game.invitee_id, *(seat.player_id for seat in game.table)} - {None}


def _check_waiting(game: ChevaletGame) -> None:
    if game.started_at:
        raise Refusal("table_full", _("Quelqu’un vient de prendre cette place."))
    if game.status != Status.WAITING:
        raise Refusal("table_closed", _("Cette table a été fermée."))
