import json
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.api.keys import create_key
from accounts.models import Entry, FlaggedText, Invitation, Player
from accounts.names import folded
from accounts.privacy import flags, registry
from accounts.privacy.deletion import delete_account
from accounts.privacy.mentions import Mentions
from accounts.renaming import rename
from championship.schedule import keep_schedule
from config.models import Notice
from games.chevalet import actions as chevalet
from games.chevalet.analysis.actions import ask_for_analysis
from games.chevalet.analysis.models import Analysis
from games.chevalet.lexicons.models import Proposal
from games.chevalet.ratings.models import Rating, Rivalry
from games.freecell.actions import start_game
from games.models import DAY, Game
from games.referees import reloaded
from tests.playing import PASSWORD, new_player, refusal_of, send, with_address

from .admin_urls import confirm, url
from .api import Api
from .championship import differences, enter, open_round, play_chevalet, play_freecell, results
from .signing import SECRET, can_sign_in, client_of, is_signed_in, sign_in, sign_up, with_two_factor


def erase_all_that_is_flagged():
    for flag in FlaggedText.objects.all():
        flags.erase_word(flag)


def download(player):
    response = client_of(player).post("/preferences/data/")
    assert "attachment" in response["Content-Disposition"]

    async def read():
        return b"".join([chunk async for chunk in response])

    return async_to_sync(read)().decode()


def duel(host, guest, turns, **terms):
    """Start a game that replays, in which each turn exchanges the whole rack."""
    game = chevalet.open_table(host, turn_time=DAY, **terms)
    chevalet.join_table(guest, game)
    game = reloaded(game)
    for _ in range(turns):
        rack = game.match.racks[game.to_move]
        game = send(game.table[game.to_move].player, game, f"exchange {rack}")
    return game


def tables_that_hold(*words):
    """Read every column of every table, and what sessions hold under their encoding."""
    contents = {"decoded sessions": [it.get_decoded() for it in Session.objects.all()]}
    with connection.cursor() as cursor:
        for name in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(name)}")
            cells = (cell for row in cursor.fetchall() for cell in row)
            contents[name] = [cell for cell in cells if not isinstance(cell, bytes | memoryview)]
    texts = {name: folded(str(content)) for name, content in contents.items()}
    return {name for name, text in texts.items() if any(folded(word) in text for word in words)}


def test_every_field_that_refers_to_a_player_is_in_a_chapter():
    fields = {
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models()
        for field in (*model._meta.local_fields, *model._meta.local_many_to_many)
        if field.is_relation and Player in (model, field.related_model)
    }

    assert {name for chapter in registry.chapters() for name in chapter.covers} == fields


def test_a_download_holds_the_players_own_and_nothing_sealed_or_secret(zoe, noel, rounds):
    with_address(zoe, "zoe@example.org"), with_address(noel, "noel@example.org")
    codes = with_two_factor(zoe)
    play_freecell(new_player("Rivale"), rounds["freecell"], 0.1)
    attempt = play_freecell(zoe, rounds["freecell"])
    game = duel(zoe, noel, turns=2)
    start_game(zoe, number=617)
    key = create_key(zoe, "Mon programme")
    new_player("Fâchée").blocked.add(zoe)

    text = download(zoe)

    data = json.loads(text)
    assert (data["account"]["username"], data["account"]["email"]) == ("Zoé", "zoe@example.org")
    assert [entry["amount"] for entry in data["tokens"]] == [200, -5]
    assert data["standings"][0]["score"] == attempt.table[0].score
    assert data["freecell_records"]["best_score"]["score"] == attempt.table[0].score
    assert data["api_keys"][0]["name"] == "Mon programme"
    assert data["freecell_deals"][0]["deal_number"] == 617
    assert [it["moves"] and len(it["moves"]) for it in data["games"]] == [None, 2, []]
    assert game.moves.get(seat=0).command in text
    secrets = [
        *(it.seed for it in (*rounds.values(), game)),
        *(game.match.racks[1], game.match.bag.tiles, game.moves.get(seat=1).command),
        *(zoe.password, SECRET, *codes, "noel@example.org", "Rivale", "Fâchée"),
        *(key, zoe.api_keys.get().digest),
    ]
    assert [secret for secret in secrets if secret in text] == []


def test_a_download_makes_no_query_for_each_game_and_is_rationed(zoe, noel):
    counts = []
    for _ in range(5):
        duel(zoe, noel, turns=1)
        with CaptureQueriesContext(connection) as queries:
            download(zoe)
        counts.append(len(queries))

    assert len(set(counts[1:])) == 1
    assert client_of(zoe).post("/preferences/data/").status_code == 429


def test_a_deleted_player_is_nowhere_and_all_else_stays_whole(staff, clock, noel, rounds):
    player = with_address(new_player("Philomène", is_staff=True), "phi.lo@example.org")
    confirm(staff, "adjust_balance", player, amount=5, reason="Tombola de PHILOMENE")
    rename(player, "Cunégonde")
    player.refresh_from_db()
    for each, share in ((player, 1), (noel, 0.2)):
        play_freecell(each, rounds["freecell"], share)
    play_chevalet(player, rounds["chevalet"], turns=1)
    confirm(staff, "disqualify", player.attempts.last(), reason="cunegonde a deux comptes")
    clock.set("21:00")
    keep_schedule()
    confirm(staff, "adjust_balance", noel, amount=5, reason="A aidé Philomène (phi.lo@example.org)")
    confirm(staff, "void", open_round("freecell"), reason="Signalé par Cunégonde")
    Invitation.objects.create(note="Les amis de Cunégonde")
    Notice.objects.create(french="Bravo, Cunégonde !", english="Well done, Cunegonde!")
    create_key(player, "Le programme de Cunégonde")
    Proposal.objects.create(list_name="Grammalecte", word="CUNEGONDE").players.add(player)
    noel.followed.add(player), player.blocked.add(new_player("Léa"))
    enter(player, open_round()), start_game(player), duel(player, noel, turns=2)
    sign_in(client := Client(), "Phi.Lo@example.org")
    sign_in(elsewhere := Client(), "Cunégonde")
    with_two_factor(player)
    sign_in(Client(), "Cunégonde")
    traces = ("Cunégonde", "Philomène", "phi.lo", SECRET)
    assert len(tables_that_hold(*traces)) == 12
    ledger = list(Entry.objects.order_by("pk").values_list("key", "amount"))
    ranking, logged = results(rounds["freecell"]), LogEntry.objects.count()

    page = client.post("/preferences/delete/", {"password": PASSWORD}, follow=True)

    assert "compte est supprimé" in page.text
    erase_all_that_is_flagged()
    assert tables_that_hold(*traces) == set()
    assert (is_signed_in(client), is_signed_in(elsewhere), is_signed_in(staff)) == (0, 0, 1)
    assert list(Entry.objects.order_by("pk").values_list("key", "amount")) == ledger
    assert results(rounds["freecell"]) == [("Joueur supprimé", *ranking[0][1:]), ranking[1]]
    assert (LogEntry.objects.count(), Game.objects.unfinished().count()) == (logged, 0)
    assert noel.wallet.entries.get(reason="adjustment").note == "A aidé … (…)"
    for path in (rounds["freecell"].get_absolute_url(), "/championship/quest/"):
        assert "Joueur supprimé" in client_of(noel).get(path, follow=True).text
    clock.set("2027-03-11 21:00")
    keep_schedule()
    assert differences() == []


def test_what_a_leaver_gave_an_opponent_stays_theirs(clock, zoe, noel):
    game = send(zoe, duel(zoe, noel, turns=4, is_rated=True), "resign")
    ask_for_analysis(zoe, game)
    start_game(zoe, number=617)
    data, rating = json.loads(download(zoe)), Rating.objects.values().get(player=noel)
    assert [change["after"] for change in data["rating_changes"]] == [1439]
    assert data["head_to_head"] == [
        {"opponent": "Noël", "played": 1, "won": 0, "drawn": 0, "lost": 1}
    ]
    assert data["analyses_asked"][0]["game_code"] == game.code

    delete_account(zoe)

    assert Rating.objects.values().get(player=noel) == rating
    assert [(str(it), it.won) for it in Rivalry.objects.all()] == [("Joueur supprimé", 1)]
    assert Analysis.objects.get().asked_by is None
    assert "Joueur supprimé" in client_of(noel).get("/freecell/deals/617/").text
    api = Api(noel)
    leaver = api.get(f"games/{game.code}/")["seats"][0]
    assert (leaver["name"], leaver["player"]) == ("Joueur supprimé", None)
    assert api.get("freecell/deals/617/")["scores"][0]["name"] == "Joueur supprimé"
    assert differences() == []


def test_leaving_ends_each_table_as_the_player_could_have(clock, zoe, noel):
    begun, barely_begun = duel(zoe, noel, turns=3), duel(noel, zoe, turns=1)
    waiting = chevalet.open_table(zoe, turn_time=DAY)
    challenge = chevalet.open_table(noel, turn_time=DAY, invitee=zoe)
    unrelated = chevalet.open_table(noel, turn_time=DAY)
    clock.set("2027-03-11 12:01")
    chevalet.join_table(zoe, just_begun := chevalet.open_table(noel, turn_time=DAY / 24))

    delete_account(zoe)

    assert reloaded(begun).seat_of(noel).outcome == "won"
    # Its second turn ran out first.
    assert reloaded(barely_begun).seat_of(noel).outcome == "won"
    statuses = [reloaded(it).status for it in (just_begun, waiting, challenge, unrelated)]
    assert statuses == ["called-off", "called-off", "called-off", "waiting"]
    assert "Joueur supprimé" in client_of(noel).get(begun.get_absolute_url()).text
    assert refusal_of(chevalet.ask_rematch, noel, begun).code == "unavailable"
    assert differences() == []


def test_deleting_needs_the_password_and_leaves_the_site_an_owner(staff, zoe):
    assert (
        "pas votre mot de passe"
        in client_of(zoe).post("/preferences/delete/", {"password": "non"}).text
    )
    assert (
        "pas d’autre propriétaire"
        in staff.post("/preferences/delete/", {"password": PASSWORD}).text
    )
    assert (can_sign_in("Zoé"), can_sign_in("Hôte")) == (True, True)

    Player.objects.filter(pk=zoe.pk).update(is_staff=True, is_superuser=True)
    staff.post("/preferences/delete/", {"password": PASSWORD})

    assert not can_sign_in("Hôte")
    assert Player.objects.get(is_superuser=True) == zoe


def test_staff_cannot_bring_a_deleted_account_back_and_its_name_is_free(staff, zoe):
    delete_account(zoe)

    for action in ("reinstate", "give_reset_link"):
        assert "sans retour possible" in confirm(staff, action, zoe).text
    assert staff.post(url(zoe, "change", zoe.pk), {"username": "Zoé"}).status_code == 403
    assert staff.get(f"/admin/accounts/player/{zoe.pk}/password/").status_code == 403
    assert "200 jetons" in sign_up(Client(), "Zoé").text


def test_a_deletion_spares_the_names_of_others(clock):
    jean = new_player("Léon")
    rename(jean, "Jean")
    clock.traveller.shift(timedelta(days=31))
    new_player("Léon"), new_player("Jean-Noël")
    Invitation.objects.create(note="Jean-Noël, Jeanne, Léon et JEAN")

    delete_account(jean)
    erase_all_that_is_flagged()

    assert Invitation.objects.get().note == "Jean-Noël, Jeanne, Léon et …"


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Sœur d’Œdipe, œdipe.", "Sœur d’…, …."),
        ("Zoe\u0301 et ZOÉ_", "… et …_"),
        ("Zoéline", "Zoéline"),
    ],
)
def test_a_name_is_found_however_it_was_typed(text, left):
    assert Mentions(["oedipe", "Zoé"]).without(text) == left
