"""What staff write: when it is shown, and what a deletion does to it."""

from datetime import date

from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group

from accounts.models import FlaggedText, Invitation
from accounts.privacy.deletion import delete_account
from accounts.tasks import clear_outdated_flags
from config.models import LegalNotice, Notice
from tests.playing import new_player

from .admin_urls import confirm, url
from .signing import client_of


def save(staff, path="/admin/config/notice/", **fields):
    return staff.post(path, fields, follow=True).text


def test_emptying_the_french_takes_the_notice_down(staff):
    Notice.objects.create(french="Crêpes", english="Pancakes")

    assert "dans aucune langue" in save(staff, english="Pancakes")

    for language in ("fr", "en"):
        assert "Pancakes" not in staff.get("/", headers={"Accept-Language": language}).text


def test_a_legal_page_in_english_alone_is_saved_with_a_warning(staff):
    assert "lit l’anglais" in save(staff, "/admin/config/legalnotice/", english="The club")


def test_a_date_that_has_passed_is_saved_with_a_warning(staff):
    assert "est passé" not in save(staff, french="Crêpes", last_day="10/03/2027")
    assert "est passé" in save(staff, french="Crêpes", last_day="09/03/2027")
    assert Notice.objects.get().last_day == date(2027, 3, 9)

    invitation = {"path": url(Invitation, "add"), "most_uses": 1, "expires_at_1": "10:00"}
    assert "est passée" not in save(staff, expires_at_0="11/03/2027", **invitation)
    assert "est passée" in save(staff, expires_at_0="10/03/2027", **invitation)
    assert "Vérifiez l’année" in save(staff, expires_at_0="01/01/0001", **invitation)


def test_a_deletion_flags_the_texts_that_hold_the_name_and_rewrites_none(staff, zoe, noel):
    Notice.objects.create(french="Joyeux Noël, joyeux NOEL", english="Merry Christmas")
    LegalNotice.objects.create(french="Édité par Noël")
    confirm(staff, "adjust_balance", zoe, amount=5, reason="Tombola de Noël")
    assert "Les relire" not in staff.get("/admin/").text

    delete_account(noel)

    assert "Joyeux Noël" in staff.get("/").text
    assert "Tombola de Noël" in client_of(zoe).get("/wallet/").text
    assert "Les relire" in staff.get("/admin/").text
    listed = staff.get(url(FlaggedText, "changelist")).text
    texts = ("Joyeux Noël", "Édité par Noël", "Tombola de Noël")
    assert [listed.count(text) for text in texts] == [1, 1, 2]


def test_an_owner_keeps_or_erases_each_word_and_a_volunteer_only_reads(staff, zoe, noel):
    Notice.objects.create(french="Joyeux Noël, et merci à Zoé")
    delete_account(noel), delete_account(zoe)
    word, name = FlaggedText.objects.order_by("word")
    volunteer = new_player("Margot", is_staff=True)
    volunteer.groups.add(Group.objects.get())
    assert "Joyeux Noël" in confirm(client_of(volunteer), "erase", word).text

    confirm(staff, "keep", word), confirm(staff, "erase", name)

    assert Notice.objects.get().french == "Joyeux Noël, et merci à …"
    assert (FlaggedText.objects.count(), LogEntry.objects.count()) == (0, 2)


def test_a_flag_goes_once_its_text_is_rewritten_or_deleted(staff, noel):
    Notice.objects.create(french="Merci à Noël")
    invitation = Invitation.objects.create(note="Noël")
    delete_account(noel)

    save(staff, french="Merci à tous")
    clear_outdated_flags()
    assert FlaggedText.objects.get().text == "Noël"

    invitation.delete()
    clear_outdated_flags()
    assert not FlaggedText.objects.exists()
