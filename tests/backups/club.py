"""A small site, really played, with something in nearly every table."""

from datetime import timedelta

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Group, Permission

from accounts.api.keys import create_key
from accounts.blocks import block
from accounts.models import AccessSettings, Invitation
from accounts.moderation import adjust_balance
from accounts.profiles.follows import follow
from accounts.renaming import rename
from championship.boards import prepare_draw
from championship.sanctions import disqualify
from championship.schedule import keep_schedule
from config.models import LegalNotice, Notice, PrivacyPolicy
from games.chevalet import actions as chevalet
from games.chevalet.analysis.actions import analyse, ask_for_analysis
from games.chevalet.engine import Lexicon, best_plays
from games.chevalet.engine.base_forms import Form, paginate
from games.chevalet.engine.commands import Lay
from games.chevalet.lexicons.models import BaseFormPage, WordList
from games.chevalet.lexicons.proposals import propose
from games.chevalet.study import drills
from games.chevalet.study.decks import Deck
from games.freecell import actions as freecell
from games.referees import reloaded
from tests.playing import new_player, send, with_address
from tests.site.championship import open_round, play_chevalet, play_freecell
from tests.site.signing import client_of, with_two_factor

WORDS = """
    AI AN AS AU CE DE DO DU EN ES ET EU IL JE LA LE LU MA ME MI NE NI NU ON OR OS OU RE RI SA SE SI
    SU TA TE TU UN VA VU AIR AME AMI ANE ART EAU ETE FEU ILE JEU LIT LOI MER MOT NID OIE RAT ROI RUE
    SEL SOL THE UNE VIE AIRE ELAN LAIT LIRE LUNE NOTE NUIT RIEN ROSE SOIR TOUR AMIES LAINE TISANE
""".split()
# Everything that a text format could mangle.
AWKWARD = 'Soirée « crêpes » 🥞\r\n\t"100 %s" \\N \\ \u2028 null'


def furnish(clock):
    """Play from 10 March to noon on 2 April 2027, and leave a game of each kind unfinished."""
    WordList.objects.update(is_default=False)
    word_list = WordList.objects.store(Lexicon(WORDS), name="Petit lexique", is_default=True)
    BaseFormPage.objects.replace(paginate([Form("amies", "ami")]))
    clock.set("12:00")
    host = new_player("Hôte", is_staff=True, is_superuser=True)
    zoe, noel, leon = map(new_player, ["Zoé", "Noël", "Léo"])
    rename(leon, "Léon")
    leon.refresh_from_db()
    _settle_in(host, zoe, noel, leon)
    propose(zoe, word_list, ["veillée"])
    drills.guess(zoe, Deck.DEAR, rack="EJU", number=1, word="jeu")

    keep_schedule()
    cards = open_round("freecell")
    for player, share in ((leon, 1), (zoe, 0.9), (noel, 0.8)):
        play_freecell(player, cards, share)
    play_chevalet(noel, open_round("chevalet"), 3)
    game = _duel(zoe, noel, turns=6)
    send(game.table[game.to_move].player, game, "resign")
    ask_for_analysis(zoe, reloaded(game))
    analyse(game.pk)

    clock.set("2027-04-02 12:00")
    keep_schedule()
    prepare_draw("chevalet")
    disqualify(cards, leon, reason=AWKWARD, by=host)
    _duel(zoe, noel, turns=2)
    send(zoe, freecell.start_game(zoe, number=617), "7a")


def _settle_in(host, zoe, noel, leon):
    for text in (Notice, LegalNotice, PrivacyPolicy):
        text.objects.create(french=AWKWARD)
    LogEntry.objects.log_actions(host.pk, Notice.objects.all(), CHANGE)
    AccessSettings.get_solo()
    Invitation.objects.create(note="Le club")
    with_two_factor(host)
    client_of(with_address(zoe, "zoe@example.org"))
    create_key(zoe, "Mon robot")
    follow(zoe, noel)
    block(noel, leon)
    noel.groups.set(Group.objects.all())
    noel.user_permissions.add(Permission.objects.get(codename="change_notice"))
    adjust_balance(zoe, 5, reason="Bienvenue", request_id="first", by=host)


def _duel(host, guest, *, turns):
    game = chevalet.open_table(host, turn_time=timedelta(minutes=5), is_rated=True)
    chevalet.join_table(guest, game)
    game = reloaded(game)
    for _ in range(turns):
        game = take_turn(game)
    return game


def take_turn(game):
    match = game.match
    plays = best_plays(match.board, match.racks[game.to_move], game.word_list.lexicon)
    command = str(Lay.of(match.board.new_tiles(plays[0]))) if plays else "pass"
    return send(game.table[game.to_move].player, game, command)
