"""Slips, results, exports and imports."""

import csv
import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import Player
from accounts.privacy.deletion import delete_account
from accounts.privacy.registry import as_json
from games.chevalet.duplicate import paper, rooms
from games.chevalet.duplicate.audit import audit_duplicate
from games.chevalet.duplicate.models import Correction, Draw, Room
from games.chevalet.engine.duplicate import read_sheet
from games.chevalet.lexicons.models import WordList
from tests.duplicate import (
    CIEL,
    CN,
    ECRINS,
    GAME,
    PARUSSES,
    SHEET,
    alone,
    end_turn,
    finished_day,
    fresh,
    new_room,
    seen_by,
    short_day,
    started,
    tell,
    totals,
)
from tests.playing import refusal_of

from .reading import client_of, press, read, text_of


@pytest.fixture
def room(zoe, noel):
    room = started(zoe, noel)
    paper.add_paper_player(zoe, room, " Marcel  Roy ")
    return end_turn(tell(noel, room, CIEL))


def slip(room, text, *, name="Marcel Roy", number=1):
    participant = next(it for it in room.participants.all() if str(it) == name)
    return paper.enter_slip(room.host, fresh(room), participant.pk, number=number, text=text)


def test_a_slip_puts_its_player_in_the_same_ranking(room, noel):
    receipt = slip(room, "h3 écrins 24")

    assert (receipt.answer.written, receipt.miscounted_as) == ("H3 ECRINS 22", 24)
    view = seen_by(noel, room)
    assert [it["name"] for it in view["standings"]] == ["Marcel Roy", "Noël", "Zoé"]
    assert view["top"]["found_by"] == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("H8 CN", "Tapez 0, ou 8 si vous l’acceptez."),
        ("H8 CIEUX", "Il manque U, X au tirage."),
        ("A1 CIEL", "Le premier mot doit passer par la case centrale."),
        ("CIEL", "Écrivez la case et le mot"),
        ("23", "23, c’est plus que le top, qui vaut 22."),
        ("1" * 61, "Un bulletin tient en 60 caractères."),
    ],
)
def test_an_illegal_slip_is_refused_with_its_cause_and_changes_nothing(room, text, message):
    slip(room, "7")

    assert message in refusal_of(slip, room, text).message
    assert (totals(room)["Marcel Roy"], Correction.objects.count()) == (7, 0)


def test_a_host_cannot_try_words_on_the_turn_under_way(room, zoe):
    tell(zoe, room, "start")

    assert refusal_of(slip, room, "8A PARUSSES", number=2).code == "not_finished"
    assert "PARUSSES" not in client_of(zoe).get(f"/duplicate/{room.code}/slips/?turn=2").text


def test_a_slip_is_corrected_even_after_the_end_and_the_results_keep_the_record(room, zoe, noel):
    slip(room, "7")
    slip(room, "7")
    tell(zoe, room, "finish")
    for text in ("H8 CIEL", "", "12"):
        slip(room, text)

    assert totals(room)["Marcel Roy"] == 12
    page = read(noel, room.get_absolute_url())
    for change in ("7 devient H8 CIEL 12", "H8 CIEL 12 devient —", "— devient 12"):
        assert f"Marcel Roy, tour 1 : {change} Zoé" in page
    assert Correction.objects.count() == 3
    assert list(audit_duplicate()) == []


def test_slips_give_and_take_solos(room, zoe):
    for number in range(13):
        paper.add_paper_player(zoe, room, f"Invité {number}")
    for number in range(12):
        slip(room, "0", name=f"Invité {number}")
    assert totals(room)["Noël"] == 12

    slip(room, "0", name="Invité 12")
    assert totals(room)["Noël"] == 22
    slip(room, "14")
    assert (totals(room)["Noël"], totals(room)["Marcel Roy"]) == (12, 24)
    assert list(audit_duplicate()) == []


def test_a_player_whose_tablet_dies_goes_on_paper_and_keeps_what_they_played(room, zoe):
    paper.add_paper_player(zoe, room, "noel")
    end_turn(tell(zoe, room, "start"))

    slip(room, "40", name="Noël", number=2)

    assert totals(room)["Noël"] == 52
    rooms.leave(room.participants.get(player__username="Noël").player, room)
    assert not room.participants.filter(has_left=True).exists()
    slip(room, "22", name="Noël")
    assert list(Correction.objects.values_list("before", "after")) == [("H8 CIEL 12", "22")]
    assert refusal_of(slip, room, "22", name="Zoé").code == "no_such_player"


def test_a_hosts_own_slip_is_always_on_record(room, zoe):
    paper.add_paper_player(zoe, room, "Zoé")

    slip(room, "22", name="Zoé")

    assert list(Correction.objects.values_list("before", "after")) == [("", "22")]


def test_a_name_is_added_once_checked_and_removed_only_without_slips(room, zoe):
    marcel = paper.add_paper_player(zoe, room, "marcel roy")
    extra = paper.add_paper_player(zoe, room, "Odette")
    slip(room, "7")
    paper.remove_paper_player(zoe, room, extra.pk)

    assert list(totals(room)) == ["Zoé", "Noël", "Marcel Roy"]
    assert refusal_of(paper.add_paper_player, zoe, room, "=1+1").code == "invalid"
    assert refusal_of(paper.remove_paper_player, zoe, room, marcel.pk).code == "has_slips"


def test_a_turn_never_ends_sooner_for_a_room_with_paper_players(room, zoe, noel):
    deadline = tell(zoe, room, "start", "done").deadline

    assert tell(noel, room, "done").deadline == deadline


@pytest.fixture
def played(room, zoe, noel):
    slip(room, "12")
    tell(zoe, room, "start", PARUSSES)
    return tell(zoe, end_turn(room), "finish")


def test_the_results_give_each_players_figures_and_turns(played, noel):
    page = read(noel, played.get_absolute_url())

    assert "1 Zoé 83 −22 79,05 1 2 Noël 12 −93 11,43 0 2 Marcel Roy (papier) 12 −93" in page
    assert "n’est pas la liste officielle" in page
    turns = read(noel, f"/duplicate/{played.code}/turns/{played.participants.get(player=noel).pk}/")
    assert "H3 ECRINS 22 SIENCRL H8 CIEL 12 −10 2 8A PARUSSES 83 -USSRAEP — −83" in turns
    assert "REMBINEE" not in page + turns
    assert "vous : 11,43 %" in read(noel, "/duplicate/finished/")


def test_an_official_list_gets_no_warning(played, noel):
    WordList.objects.update(is_official=True)

    assert "liste officielle" not in read(noel, played.get_absolute_url())


def test_the_csv_opens_in_a_french_excel_and_keeps_names_as_text(played, noel):
    Player.objects.filter(pk=noel.pk).update(username="1-2")

    text = client_of(played.host).get(f"/duplicate/{played.code}/csv/").content.decode("utf-8-sig")

    assert list(csv.reader(io.StringIO(text), delimiter=";")) == [
        ["Rang", "Joueur", "Total", "Négatif", "Pourcentage", "Tops", "Solos", "Tour 1", "Tour 2"],
        ["", "Top", "105", "", "", "", "", "22", "83"],
        ["1", "Zoé", "83", "-22", "79,05", "1", "0", "0", "83"],
        ["2", '="1-2"', "12", "-93", "11,43", "0", "0", "12", "0"],
        ["2", "Marcel Roy", "12", "-93", "11,43", "0", "0", "12", "0"],
    ]


def test_the_plain_sheet_reads_back(played, noel, french):
    text = client_of(noel).get(f"/duplicate/{played.code}/sheet/").text

    assert [it.top for it in read_sheet(text, french).turns] == [it.top for it in GAME.turns[:2]]


def upload(player, content):
    return press(player, "/duplicate/sheet/", file=SimpleUploadedFile("partie.csv", content))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_uploaded_sheet_becomes_a_room_after_the_host_has_read_our_remarks(zoe, encoding):
    text = "Partie du mardi, déjà jouée\r\nMot;Case;Tirage\r\n;;\r\ncn;H8;SIENCRL\r\n"

    page = upload(zoe, text.encode(encoding))

    assert "Tour 1 · Il ne connaît pas CN. Il permet" in text_of(page)
    assert "points au lieu de 8" in text_of(page)
    assert not Room.objects.exists()
    room = press(zoe, "/duplicate/sheet/", text=page.context["text"], room="", turn_time=30)
    assert room.context["room"].draw.sheet.split() == ["1", "SIENCRL", "CN", "H8", "8"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("83", "84", "Ligne 2. Avec PARUSSES, on compte 83, et non 84."),
        ("8A", "", "Ligne 2. Il manque la case"),
        ("8A    83", "H12", "Ligne 2. Le mot sort de la grille."),
        ("PARUSSES", "", "Ligne 2. Il faut un tirage et un mot"),
        ("-USSRAEP", "USSRAE", "Ligne 2. Le tirage a 6 lettres au lieu de 7."),
        ("-USSRAEP", "USSRAKK", "Ligne 2. Il ne reste plus de K pour ce tirage."),
        (
            "IMERBEN",
            "I+MERBEN",
            "Ligne 3. Le tirage garde I, mais le mot précédent laissait : rien.",
        ),
        (" 3  ", " 4  ", "Ligne 3. C’est le tour 3, et non 4."),
        (SHEET, "<b>Bonjour</b>", "Aucune ligne ne donne un tirage"),
        (SHEET, "x" * 100_001, "Cette feuille dépasse 100000 caractères."),
    ],
    ids=range(10),
)
def test_a_wrong_line_is_named_with_its_cause_and_the_text_comes_back(zoe, old, new, message):
    page = press(zoe, "/duplicate/sheet/", text=SHEET.replace(old, new))

    assert message in text_of(page)
    assert page.context["form"]["text"].value() == SHEET.replace(old, new)
    assert "<b>Bonjour" not in page.text


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"PK\x03\x04abc", "classeur"), (b"x" * 400_001, "dépasse"), (b"", "vide")],
    ids=range(3),
)
def test_a_file_that_is_no_sheet_says_why(zoe, content, message):
    assert message in text_of(upload(zoe, content))


def test_a_download_has_the_turns_that_have_ended(zoe):
    room = end_turn(tell(zoe, started(zoe, is_strict=True), CN))
    tell(zoe, room, "start", PARUSSES)

    data = json.loads("".join(as_json(zoe)))

    [game] = data["duplicate_games"]
    assert [(it["word"], it["points"]) for it in game["answers"]] == [("CN", 0)]
    assert data["duplicate_rooms_hosted"][0]["code"] == room.code


def test_a_deleted_hosts_rooms_run_on_or_close_and_their_games_alone_go(zoe, noel):
    short_day()
    running, waiting = end_turn(tell(zoe, started(zoe, noel), ECRINS)), new_room(zoe, noel)
    day, _ = finished_day(zoe), alone(zoe)

    delete_account(zoe)

    assert set(Room.objects.all()) == {running, waiting, day}
    assert Draw.objects.count() == 3
    assert (fresh(waiting).is_over, fresh(running).deadline is None) == (True, False)
    assert seen_by(noel, running)["standings"][0] | {"id": 0} == {
        **{"id": 0, "rank": 1, "name": None, "total": 22, "points": 22}
    }
    assert "Zoé" not in read(noel, f"/duplicate/{running.code}/results/")
    rooms.join(Player.objects.create(username="Aimé"), fresh(running))
    assert list(audit_duplicate()) == []


def test_staff_can_change_a_guests_name(room, staff):
    guest = room.participants.get(player=None)

    staff.post(f"/admin/duplicate/participant/{guest.pk}/change/", {"name": "Invité"})

    assert list(totals(room)) == ["Zoé", "Noël", "Invité"]
