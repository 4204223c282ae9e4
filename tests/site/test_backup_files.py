"""Where backups go, how long they stay, and what is said of a bad one."""

import json
import os
import random
import zipfile
from contextlib import suppress
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db.migrations.recorder import MigrationRecorder

from config.backups import nightly
from config.backups.errors import BackupError
from config.backups.manifest import MANIFEST
from config.backups.reading import checked_backup
from config.backups.tables import Table

GOOD = Path(__file__).parents[1] / "backups" / "0.1.0.zip"
PLAYERS = "tables/accounts_player.jsonl"


@pytest.fixture(autouse=True)
def folder(settings, tmp_path):
    settings.BACKUP_DIR = tmp_path / "backups"
    return settings.BACKUP_DIR


def members_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            if content is not None:
                archive.writestr(name, content)
    return path


def refusal_of(*command):
    with pytest.raises(CommandError) as caught:
        call_command(*command, stdout=StringIO())
    return str(caught.value)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda good: b"", "the file is empty"),
        (lambda good: good[: len(good) // 2], "cut short"),
        (lambda good: good[:9000] + bytes(50) + good[9050:], r"damaged: tables/\w+\.jsonl"),
        (lambda good: b"SQLite format 3\0" + bytes(99), "an SQLite database, not a backup"),
        (lambda good: b"<html>", "not a backup"),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause(tmp_path, change, cause):
    (tmp_path / "bad").write_bytes(change(GOOD.read_bytes()))

    with pytest.raises(CommandError, match=cause):
        call_command("restore", tmp_path / "bad", "--overwrite")


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({PLAYERS: None}, f"{PLAYERS} is missing"),
        ({PLAYERS: b"[]\n"}, f"{PLAYERS} has changed"),
        ({"secret-key": b"guess"}, "secret-key has changed"),
        ({MANIFEST: None}, "not a backup"),
        ({MANIFEST: b"[]"}, "cannot be read"),
        ({MANIFEST: b"{}"}, "lacks 'format'"),
    ],
)
def test_a_changed_member_is_named(tmp_path, members, cause):
    assert cause in refusal_of("restore", zipped(tmp_path / "bad", members_of(GOOD) | members))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda it: it.update(format=2, tables=None), "newer release"),
        (lambda it: it["migrations"].append("games.9999_later"), "newer release"),
        (lambda it: it["migrations"].remove("accounts.0001_initial"), "migrations is incomplete"),
        (lambda it: it["tables"].pop("games_move"), "table games_move is not as"),
        (lambda it: it["tables"]["accounts_player"].update(rows=5), "4 rows instead of 5"),
        (lambda it: it.update(migrations=[7]), "cannot be read"),
    ],
)
def test_a_manifest_that_does_not_fit_is_refused(tmp_path, change, cause):
    members = members_of(GOOD)
    change(manifest := json.loads(members[MANIFEST]))
    bad = zipped(tmp_path / "bad", members | {MANIFEST: json.dumps(manifest)})

    assert cause in refusal_of("restore", bad)


@pytest.mark.parametrize("flips", [20, pytest.param(2000, marks=pytest.mark.full)])
def test_a_flipped_bit_is_refused_unless_it_changes_no_member(tmp_path, flips):
    chance, good, path = random.Random(1), members_of(GOOD), tmp_path / "flipped"
    for _ in range(flips):
        content = bytearray(GOOD.read_bytes())
        content[chance.randrange(len(content))] ^= 1 << chance.randrange(8)
        path.write_bytes(content)
        with suppress(BackupError), checked_backup(path):
            assert members_of(path) == good


def test_a_backup_that_was_unpacked_and_zipped_again_is_whole(tmp_path, capsys):
    members = {f"Ma copie/{name}": content for name, content in members_of(GOOD).items()}
    again = zipped(tmp_path / "again", {**members, f"__MACOSX/Ma copie/._{MANIFEST}": b"?"})

    call_command("restore", again, "--check")

    assert "2027-04-02 12:00 is whole" in capsys.readouterr().out
    assert "zip it again" in refusal_of("restore", tmp_path)
    assert "No such file" in refusal_of("restore", tmp_path / "absent")


def test_a_backup_replaces_only_another_backup(tmp_path, folder, clock):
    (precious := tmp_path / "thesis").write_text("Ten years of work")

    assert "is not a backup" in refusal_of("backup", precious)
    assert "No such file" in refusal_of("backup", tmp_path / "absent" / "site.zip")
    for target in ([], [folder], [folder / "site.zip"], [folder / "site.zip"]):
        call_command("backup", *target)

    assert precious.read_text() == "Ten years of work"
    assert sorted(os.listdir(folder)) == ["site.zip", "veillee-2027-03-10-120000.zip"]


def test_a_key_from_the_environment_stays_out(tmp_path, settings):
    settings.SECRET_KEY = "given by the owner"

    call_command("backup", tmp_path / "site.zip")

    assert "secret-key" not in members_of(tmp_path / "site.zip")


def test_an_empty_or_newer_database_is_named(tmp_path):
    applied = MigrationRecorder.Migration.objects
    applied.create(app="games", name="9999_later")
    assert "newer release" in refusal_of("backup", tmp_path / "site.zip")
    assert "restore into an empty database" in refusal_of("restore", GOOD, "--overwrite")
    applied.all().delete()
    assert "no site to back up" in refusal_of("backup", tmp_path / "site.zip")
    assert os.listdir(tmp_path) == []


def test_a_week_of_nights_is_kept_and_a_failure_deletes_none(folder, clock, settings, monkeypatch):
    folder.mkdir()
    week = [f"nightly-2027-03-0{day}.zip" for day in range(3, 10)]
    for name in ("mine.zip", ".veillee-killed.partial", *week):
        (folder / name).touch()
        os.utime(folder / name, (0, 0))

    def kept():
        return sorted(set(os.listdir(folder)) - {".nightly.lock"})

    def disk_full(table):
        raise OSError(28, "No space left on device")

    clock.set("03:59")
    assert nightly.back_up_if_due() is None
    clock.set("04:00")
    with monkeypatch.context() as patch:
        patch.setattr(Table, "lines", disk_full)
        with pytest.raises(BackupError, match="No space left"):
            nightly.back_up_if_due()
    assert kept() == ["mine.zip", *week]

    assert nightly.back_up_if_due()
    assert nightly.back_up_if_due() is None
    assert kept() == ["mine.zip", *week[1:], "nightly-2027-03-10.zip"]
    clock.set("2027-03-11 12:00")
    settings.NIGHTLY_BACKUPS = 0
    assert not nightly.is_due()
