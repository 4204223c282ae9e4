"""Pages over real sockets: what is pushed, to whom, and at what cost."""

import html
import re
from datetime import timedelta
from functools import cache

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts import ledger
from accounts.audit import audit_ledger
from accounts.models import Entry
from championship import sanctions
from championship.excerpts import excerpts_of, gate_passers
from championship.ranking import may_see_ranking, ranking_for
from games.chevalet import actions as chevalet
from games.chevalet.duplicate.tasks import sweep_rooms
from games.chevalet.engine import Lexicon
from games.chevalet.lexicons import proposals
from games.chevalet.lexicons.models import Proposal, Verdict, WordList
from games.consumers import publisher
from games.live import Viewers, part_at
from games.models import DAY
from tests.playing import balance, joined, new_player, send, table

from .championship import close, enter, open_round, score

pytestmark = pytest.mark.django_db(transaction=True)

PATHS = ("/championship/chevalet/", "/", "/wallet/", "/championship/quest/", "/chevalet/")


def parts_at(player, path):
    client = Client()
    client.force_login(player)
    return dict(re.findall(r'data-part="(.*?)" data-state="(.*?)"', client.get(path).text))


class Reader:
    def __init__(self, socket, states):
        self.socket, self.states, self.html = socket, states, {}

    def subscribe(self, *addresses):
        self.socket.tell(parts={each: self.states[each] for each in addresses or self.states})

    def hear(self):
        parts = self.socket.next("parts")
        for address, part in parts.items():
            self.states[address] = part["state"]
            self.html[address] = html.unescape(part["html"]).replace("\xa0", " ")
        return parts

    def until(self, address, text):
        while text not in self.html.get(address, ""):
            self.hear()

    def catch_up(self):
        """Claim a wrong balance: once that is corrected, the subscription has been served."""
        self.states["balance"] = "wrong"
        self.subscribe()
        while self.states["balance"] == "wrong":
            self.hear()


@pytest.fixture
def read(open_page):
    def read(player, path, **headers):
        reader = Reader(open_page(player, path="page/", **headers), parts_at(player, path))
        reader.catch_up()
        return reader

    return read


def crowd_in(round_, count):
    players = [new_player(f"Joueur {n}") for n in range(count)]
    for n, player in enumerate(players):
        score(player, round_, 300 - n // 2)
    return players


def test_a_page_that_is_up_to_date_is_sent_nothing_else(read, zoe, rounds):
    score(zoe, rounds["chevalet"], 100)

    for path in PATHS:
        assert list(read(zoe, path).html) == ["balance"], path


def test_at_21_every_page_turns_to_what_a_reload_would_show(read, clock, zoe, noel, rounds):
    score(zoe, rounds["chevalet"], 100)
    ledger.post(noel.pk, -160, Entry.Reason.ADJUSTMENT, "spent")
    readers = {(player, path): read(player, path) for player in (zoe, noel) for path in PATHS}

    close(clock)
    sweep_rooms()

    readers[zoe, "/"].until("notices", "Votre 1re place à Chevalet")
    readers[zoe, "/wallet/"].until("entries", "Prix du championnat")
    readers[zoe, "/wallet/"].until("balance", "495 jetons")
    readers[zoe, "/championship/quest/"].until(f"quest:{open_round().quest_id}", ">25<")
    readers[zoe, "/championship/chevalet/"].until("results:chevalet", "300 jetons")
    # An open page is the day's first visit.
    readers[noel, "/wallet/"].until("entries", "Complément du jour")
    for (player, path), reader in readers.items():
        reloaded = parts_at(player, path)
        # Who is here changes with time alone, and waits for the regular reading.
        reloaded.pop("company", None)
        reloaded.pop("opponents", None)
        while behind := [it for it, state in reloaded.items() if reader.states[it] != state]:
            try:
                reader.hear()
            except TimeoutError:
                pytest.fail(f"On {player}'s {path}, {behind} never caught up")
    assert (balance(noel), list(audit_ledger())) == (100, [])


def test_a_hidden_ranking_is_in_nothing_that_is_pushed(read, clock, zoe, noel, rounds):
    running = enter(noel, rounds["chevalet"])
    page, quest = read(noel, "/championship/chevalet/"), read(noel, "/championship/quest/")
    witness = read(zoe, "/championship/chevalet/")

    score(zoe, rounds["chevalet"], 321)
    witness.until("ranking:chevalet", ">321<")
    close(clock)
    page.until("results:chevalet", "se découvre après une première partie")
    for reader in (page, quest):
        reader.states = dict.fromkeys(reader.states, "anything")
        reader.catch_up()

    assert not re.search("Zo|321", "".join([*page.html.values(), *quest.html.values()]))
    assert not re.search(r"Zo\\u|>321<", str([page.socket.heard, quest.socket.heard]))
    send(noel, running, "resign")
    page.until("results:chevalet", "Zoé")


def test_a_hidden_tab_is_sent_nothing_and_catches_up_when_shown(read, clock, zoe, noel, rounds):
    score(zoe, rounds["chevalet"], 100)
    hidden, shown = read(zoe, "/"), read(zoe, "/")
    hidden.subscribe("alerts")
    hidden.socket.catch_up()

    close(clock)
    shown.until("notices", "Bravo")
    chevalet.open_table(noel, turn_time=DAY, invitee=zoe)

    assert list(hidden.hear()) == ["alerts"]
    hidden.subscribe()
    hidden.until("notices", "Bravo")


def test_an_attempt_reaches_only_the_pages_that_it_changes(read, zoe, rounds):
    *_, passed, last = crowd_in(rounds["chevalet"], 13)
    leader = new_player("Meneuse")
    score(leader, rounds["chevalet"], 400)
    above, below = read(leader, PATHS[0]), read(passed, PATHS[0])

    score(last, rounds["chevalet"], 296)

    assert list(below.hear()) == ["ranking:chevalet"]
    assert "<td>14</td>" in below.html["ranking:chevalet"]
    above.catch_up()
    assert list(above.html) == ["balance"]


def test_each_page_is_told_in_its_own_language(read, clock, zoe, rounds):
    score(zoe, rounds["chevalet"], 100)
    french, english = read(zoe, "/"), read(zoe, "/", **{"Accept-Language": "en"})

    close(clock)

    french.until("balance", "495 jetons")
    english.until("balance", "495 tokens")


def test_an_accepted_word_turns_valid_on_its_proposers_open_page(read, zoe, noel):
    club = WordList.objects.store(Lexicon(["KA"]), name="Club")
    path, address = f"/words/{club.pk}/word/ZOU/", f"word:{club.pk}-ZOU"
    page = read(zoe, path)

    proposals.propose(zoe, club, ["ZOU"])
    page.until(address, "Vous l’avez proposé")
    proposals.decide(noel, Proposal.objects.all(), Verdict.ACCEPTED)

    page.until(address, "<b>valable</b>")
    page.until("notices", "Votre mot <b>ZOU</b> entre")
    assert page.states == parts_at(zoe, path)


def test_a_sanction_corrects_open_pages(read, clock, zoe, noel, rounds):
    score(zoe, rounds["chevalet"], 200), score(noel, rounds["chevalet"], 100)
    close(clock)
    page = read(noel, PATHS[0])

    sanctions.disqualify(rounds["chevalet"], zoe, reason="Triche", by=noel)

    page.until("balance", "495 jetons")
    page.until("results:chevalet", "1re place")


@pytest.fixture
def frequent_readings(monkeypatch):
    monkeypatch.setattr("games.consumers.publisher.SECONDS_BETWEEN_FULL_READS", 0.2)
    # The one that is running has begun its long pause.
    monkeypatch.setattr(publisher, "_publisher_of", cache(publisher._publisher_of.__wrapped__))


def test_what_changes_with_time_alone_comes_with_the_regular_reading(
    frequent_readings, read, clock, zoe, rounds
):
    page = read(zoe, PATHS[0])

    clock.set("20:30")

    page.until("entry:chevalet", "bientôt 21 h")


@pytest.mark.parametrize(
    "part",
    ["nothing", "ranking:chess", "quest:x", "quest:999999", "balance:1", "time-left:../x"],
)
def test_an_address_that_names_nothing_harms_no_other(read, zoe, rounds, part):
    page = read(zoe, "/")
    page.states[part] = "unknown"

    page.catch_up()

    assert "200 jetons" in page.html["balance"]


def test_a_batch_makes_as_many_queries_for_many_viewers_as_for_few(clock, rounds):
    players = crowd_in(rounds["chevalet"], 30)
    close(clock)
    for player in players:
        score(player, open_round(), 100)
    addresses = {address for path in PATHS for address in parts_at(players[0], path)}

    def queries_for(some):
        viewers = Viewers([player.pk for player in some])
        with CaptureQueriesContext(connection) as queries:
            for address in addresses:
                part_at(address).states(viewers)
        return len(queries)

    assert queries_for(players[-2:]) == queries_for(players)


def test_a_viewer_gets_the_same_states_alone_and_in_a_batch(clock, zoe, noel, rounds):
    players = [zoe, noel, *crowd_in(rounds["chevalet"], 24)]
    close(clock)
    for n, player in enumerate(players[2:]):
        score(player, open_round(), 290 + n % 15)
    chevalet.open_table(players[3], turn_time=timedelta(minutes=3))
    table(players[4], players[5])
    zoe.blocked.add(players[3], players[-1])
    noel.followed.add(zoe)
    together = Viewers([player.pk for player in players])

    for address in {address for path in PATHS for address in parts_at(zoe, path)}:
        part = part_at(address)
        states = part.states(together)
        for player in players:
            alone = part.states(Viewers([player.pk])).get(player.pk)
            assert states.get(player.pk) == alone, (address, player)


def test_pages_and_the_api_rank_alike(zoe, rounds):
    round_ = rounds["chevalet"]
    players = [zoe, *crowd_in(round_, 14)]

    excerpts = excerpts_of(round_, gate_passers([it.pk for it in players], [round_.kind]))

    assert set(excerpts) == {it.pk for it in players if may_see_ranking(it, round_.kind)}
    for player in players[1:]:
        excerpt, ranking = excerpts[player.pk], ranking_for(player, round_)
        rows = [(row.rank, str(row.player)) for row in (*excerpt.rows, *excerpt.rows_below)]
        assert rows == [(row.rank, str(row.player)) for row in ranking.rows]


def test_topping_up_many_is_topping_up_each_once(clock, zoe, noel, lea):
    for player in (zoe, noel):
        ledger.post(player.pk, -170, Entry.Reason.ADJUSTMENT, f"{player.pk}")
    clock.set("21:00")
    ledger.top_up(noel)
    ledger.post(noel.pk, -5, Entry.Reason.ADJUSTMENT, "fee")

    for _ in range(2):
        wallets = ledger.top_up_many([zoe.pk, noel.pk, lea.pk])

        assert [wallet.balance for wallet in wallets] == [100, 95, 200]
    assert ([balance(it) for it in (zoe, noel, lea)], list(audit_ledger())) == ([100, 95, 200], [])


def test_any_page_hears_of_a_challenge_a_start_and_a_turn(read, open_page, zoe, noel, lea):
    elsewhere = table(lea, zoe)
    address = f"alerts:{elsewhere.code}"
    at_a_table = Reader(open_page(zoe, elsewhere), {address: "unknown"})
    at_a_table.subscribe()
    readers = {address: at_a_table, "alerts": read(zoe, "/wallet/")}

    def all_hear(text):
        for address, reader in readers.items():
            reader.until(address, text)

    chevalet.open_table(noel, turn_time=DAY, invitee=zoe)
    all_hear("Noël</a></b> vous défie")
    game = joined(noel, zoe)
    all_hear("Votre partie contre <b>Noël</b> a commencé")
    parts_at(zoe, game.get_absolute_url())
    send(noel, game, "pass")
    all_hear("À vous de jouer contre <b>Noël</b> : votre temps s’écoule")

    send(lea, elsewhere, "pass")
    readers["alerts"].until("alerts", "À vous de jouer contre <b>Léa</b>")
    assert "Léa" not in at_a_table.html[address]
