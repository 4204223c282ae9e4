import io
import unicodedata
import zipfile

import pytest
from openpyxl import Workbook

from championship.club.lists import BadList, Doubt, Order, read_names, rows_of_file, rows_of_text
from championship.club.lists.files import MOST_BYTES, MOST_ROWS, MOST_UNPACKED_BYTES

NAMES = ["Marcel Dupont", "Éloïse Le Gall", "Jean-Noël Lebœuf"]
SAVED = (
    "Club de Scrabble de Brest;;;\r\nSaison 2026-2027;;;\r\n;;;\r\n"
    "N°;Nom;Prénom;Cotisation\r\n1;DUPONT;Marcel;12,50\r\n;;;\r\n"
    '2;LE GALL;Éloïse;"20,00"\r\n3;Lebœuf ;jean-noël;\r\n;Total;;32,50\r\n'
)


def workbook(*sheets):
    book = Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def read(source, order=None):
    sheets = rows_of_file(source) if isinstance(source, bytes) else [rows_of_text(source)]
    return [entry.doubt or entry.name for entry in read_names(sheets, order)]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("separator", ";\t")
def test_a_csv_is_read_as_a_french_excel_saves_it(encoding, separator):
    assert read(SAVED.replace(";", separator).encode(encoding)) == NAMES


def test_a_workbook_is_read_from_the_sheet_that_has_names():
    rows = [line.split(";") for line in SAVED.splitlines()]

    entries = read_names(rows_of_file(workbook([["Recettes", 120.5]], rows)))

    assert [(it.line, it.name) for it in entries] == list(zip((5, 7, 8), NAMES, strict=True))


@pytest.mark.parametrize(
    "text",
    [
        "Prénom,Nom\nMarcel,Dupont\nÉloïse,Le Gall\nJean-Noël,Lebœuf",
        "NOM Prénom;Ville\nDupont Marcel;Brest\nLe Gall Éloïse;Brest\nLebœuf Jean-Noël;Brest",
        "Prénom et nom\nMARCEL DUPONT\nÉLOÏSE LE GALL\nJEAN-NOËL LEBŒUF",
        "Nom\nDUPONT Marcel\nÉloïse LE GALL\nLEBŒUF Jean-Noël",
        "DUPONT\tMarcel\nLE GALL\tÉloïse\nLEBŒUF\tJean-Noël",
        "Liste des membres\n\n1. M. Marcel Dupont\n2) Mme Éloïse Le Gall\n- Jean-Noël Lebœuf\n",
        "Marcel Dupont, Éloïse Le Gall, Jean-Noël Lebœuf",
        "Marcel Dupont\nLe Gall, Éloïse\nJean-Noël Lebœuf",
        "Marcel Dupont\nÉloïse Le Gall\nAdhérents\nJean-Noël Lebœuf",
        "Marcel Dupont\nÉloïse Le Gall\nJean-Noël Lebœuf\nMembres : 3",
        "Les Amis du Mardi\nMembres\nMarcel Dupont\nÉloïse Le Gall\nJean-Noël Lebœuf",
        "Marcel\xa0Dupont\u200b\n\u200eÉloïse Le Gall\nJean-Noël Le\xadbœuf",
        unicodedata.normalize("NFD", "\n".join(NAMES)),
    ],
)
def test_names_are_found_however_they_are_laid_out(text):
    assert read(text) == NAMES


def test_nobody_is_left_out_in_silence_for_a_word_that_titles_have():
    text = "Saison 2026\nClaire Saison\nSAISON Luc\nPaul Roux (membre du bureau)\nAnne Roux membre"

    assert read(text) == ["Claire Saison", "Luc Saison", Doubt.NOT_A_NAME, Doubt.NOT_A_NAME]


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Nom;Prénom\nDupont;", Doubt.HALF_A_NAME),
        ("Nom;Prénom\n#REF!;Marcel", Doubt.NOT_A_NAME),
        ("marcel@example.org", Doubt.NOT_A_NAME),
        ("DUPONT MARCEL", Doubt.WHICH_ORDER),
        ("Dupont;Marcel", Doubt.WHICH_ORDER),
        ("Nom Prénom\nDupont Martin Marie", Doubt.WHERE_TO_SPLIT),
    ],
)
def test_what_cannot_be_told_is_not_guessed(text, doubt):
    assert read(text) == [doubt]


def test_the_order_given_serves_only_where_capitals_do_not_tell():
    text = "DUPONT MARCEL\nLe Gall Éloïse\nJean-Noël LEBŒUF"

    assert read(text, Order.FAMILY_NAME_FIRST) == NAMES


@pytest.mark.parametrize("source", [b"", b";;\r\n", "Nom;Prénom\n".encode()])
def test_an_empty_list_has_no_names(source):
    assert read(source) == []


def test_what_is_no_list_or_too_large_is_refused_with_the_reason():
    with zipfile.ZipFile(swollen := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", bytes(MOST_UNPACKED_BYTES + 1))
    old_excel = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)

    for content, reason in [
        (workbook([["Nom"]])[:300], "ne se lit pas"),
        (old_excel, "ne se lit pas"),
        (b"%PDF-1.7\n" + bytes(range(256)), "ne se lit pas"),
        (b"a" * (MOST_BYTES + 1), "2.Mo"),
        (b"Marcel Dupont\n" * (MOST_ROWS + 1), "5000 lignes"),
        (swollen.getvalue(), "trop grand"),
    ]:
        with pytest.raises(BadList, match=reason):
            rows_of_file(content)
