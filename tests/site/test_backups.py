"""A backup gives back the very same site."""

import fcntl
import hashlib
import json
import threading
import zipfile
from datetime import timedelta
from io import StringIO
from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.db import connection, models
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from championship.models import Round
from championship.schedule import keep_schedule
from config.backups import stillness
from config.backups.manifest import MANIFEST
from config.backups.schema import Schema, is_up_to_date
from config.backups.tables import CODECS, Table
from config.models import Notice
from config.runtime import preparing
from games import heartbeat
from games.chevalet.models import ChevaletGame
from games.freecell.models import FreeCellGame
from games.models import Game, Heartbeat, Move
from tests.backups.club import AWKWARD, furnish, take_turn
from tests.playing import new_player, send

from .championship import differences
from .signing import can_sign_in

pytestmark = pytest.mark.django_db(transaction=True)

RELEASED = sorted(Path(__file__).parents[1].glob("backups/*.zip"))


@pytest.fixture(autouse=True)
def folders(settings, tmp_path):
    settings.DATA_DIR, settings.BACKUP_DIR = tmp_path, tmp_path / "backups"
    (tmp_path / "secret-key").write_text(settings.SECRET_KEY)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "ma sauvegarde.zip"


def run(*arguments):
    call_command(*arguments, stdout=(output := StringIO()))
    return output.getvalue()


def restore(*arguments):
    # The site is stopped.
    Heartbeat.objects.all().delete()
    return run("restore", *arguments)


def everything():
    """Read the rows through today's models, not through the code under test."""
    return {
        model._meta.label: list(models.QuerySet(model).order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
        if model is not Heartbeat
    }


def names():
    return sorted(Player.objects.values_list("username", flat=True))


def test_every_value_comes_back_and_the_replaced_site_is_kept(clock, file, settings):
    furnish(clock)
    Move.objects.filter(pk=Move.objects.first().pk).update(
        id=2**53 + 1,
        detail={"big": 2**63 + 1, "small": 1e-7, "text": AWKWARD, "none": None},
        played_at=timezone.now() + timedelta(microseconds=123_457),
    )
    Game.objects.update(turn_time=timedelta(days=1, microseconds=1))
    before = everything()
    run("backup", file)
    new_player("Tardif")
    (settings.DATA_DIR / "secret-key").write_text("another")

    output = restore(file, "--overwrite")

    assert everything() == before
    assert (settings.DATA_DIR / "secret-key").read_text() == settings.SECRET_KEY
    assert file.stat().st_mode & 0o077 == 0
    assert take_turn(ChevaletGame.objects.unfinished().get()).moves.last().pk == 2**53 + 2
    [kept] = settings.BACKUP_DIR.glob("before-restore-*.zip")
    assert str(kept) in output
    assert b"Tardif" in zipfile.ZipFile(kept).read("tables/accounts_player.jsonl")


@pytest.mark.parametrize("released", RELEASED, ids=lambda path: path.stem)
def test_a_backup_by_any_release_restores_and_play_goes_on(released, clock, settings):
    restore(released)
    settings.SECRET_KEY = (settings.DATA_DIR / "secret-key").read_text()
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    clock.outage_until("2027-04-03 12:00")
    heartbeat.record()

    assert names() == ["Hôte", "Léon", "Noël", "Zoé"]
    assert Notice.get_solo().french == AWKWARD
    assert Player.objects.get(username="Noël").has_perms(
        ["config.change_notice", "accounts.adjust_balance"]
    )
    zoes_browser = Client()
    zoes_browser.cookies["sessionid"] = Session.objects.get().pk
    for game in Game.objects.filter(seats__player__username="Zoé"):
        assert zoes_browser.get(game.get_absolute_url()).status_code == 200
    assert can_sign_in("Noël", "au coin du feu")
    assert set(Game.objects.values_list("source", "attempt__round__kind")) == {
        *(("free", None), ("attempt", "freecell"), ("attempt", "chevalet"))
    }

    assert take_turn(ChevaletGame.objects.unfinished().get()).move_count == 3
    cards = FreeCellGame.objects.unfinished().get()
    assert send(cards.table[0].player, cards, "7b").move_count == 2
    keep_schedule()
    assert Round.objects.exclude(closed_at=None).count() == 4
    assert differences() == []


def test_every_kind_of_column_has_a_way_into_a_backup():
    plain = (models.IntegerField, models.FloatField, models.BooleanField, models.JSONField)
    texts = (models.CharField, models.TextField, models.GenericIPAddressField)
    fields = [field for table in Schema.of_the_database().tables() for field in table.fields]
    others = [it for it in fields if not isinstance(it, (*plain, *texts, models.ForeignKey))]

    assert {field.get_internal_type() for field in others} <= CODECS.keys()


def test_a_backup_is_of_one_instant_and_holds_nobody_up(zoe, file, monkeypatch):
    lines = Table.lines

    def sign_up():
        new_player("Tardif")
        connection.close()

    def with_a_sign_up_half_way(table):
        if table.name == "accounts_wallet":
            (thread := threading.Thread(target=sign_up)).start()
            thread.join()
        return lines(table)

    monkeypatch.setattr(Table, "lines", with_a_sign_up_half_way)
    run("backup", file)

    tables = json.loads(zipfile.ZipFile(file).read(MANIFEST))["tables"]
    assert (tables["accounts_player"]["rows"], tables["accounts_wallet"]["rows"]) == (1, 1)
    assert names() == ["Tardif", "Zoé"]


def test_an_upgrade_begins_with_a_backup_that_the_new_release_restores(zoe, settings, monkeypatch):
    # The site's own lexicon takes seconds to build.
    commands = {"migrate": call_command, "build_lexicon": lambda name: None}
    monkeypatch.setattr(preparing, "call_command", lambda it, **how: commands[it](it, **how))
    call_command("migrate", "admin", "0001", verbosity=0)
    call_command("migrate", "config", "zero", verbosity=0)

    preparing.prepare_storage(print)
    preparing.prepare_storage(print)

    [kept] = settings.BACKUP_DIR.iterdir()
    assert "config_notice" not in json.loads(zipfile.ZipFile(kept).read(MANIFEST))["tables"]
    Notice.objects.create(french="Depuis")
    restore(kept, "--overwrite")
    assert (names(), Notice.objects.count(), is_up_to_date()) == (["Zoé"], 0, True)


def test_a_restore_that_fails_half_way_changes_nothing(zoe, noel, file, tmp_path, settings):
    run("backup", file)
    # Whole by its own account, but with wallets whose players are missing.
    with zipfile.ZipFile(file) as good, zipfile.ZipFile(tmp_path / "bad.zip", "w") as bad:
        members = {name: good.read(name) for name in good.namelist()}
        manifest, players = json.loads(members[MANIFEST]), "tables/accounts_player.jsonl"
        manifest["tables"]["accounts_player"]["rows"] = 0
        manifest["sha256"][players] = hashlib.sha256().hexdigest()
        for name, content in (members | {players: "", MANIFEST: json.dumps(manifest)}).items():
            bad.writestr(name, content)
    new_player("Tardif")
    (settings.DATA_DIR / "secret-key").write_text("another")
    before = everything()

    with pytest.raises(CommandError, match=r"(?s)could not be restored.*Nothing was changed"):
        restore(tmp_path / "bad.zip", "--overwrite")

    assert everything() == before
    assert (settings.DATA_DIR / "secret-key").read_text() == "another"
    assert not list(tmp_path.glob("*.partial"))


def test_a_site_with_players_or_one_that_runs_is_not_replaced(zoe, file, settings, monkeypatch):
    run("backup", file)
    new_player("Tardif")

    with pytest.raises(CommandError, match="add --overwrite"):
        restore(file)
    with (settings.DATA_DIR / "serve.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_SH)
        with pytest.raises(CommandError, match="is running"):
            restore(file, "--overwrite")
    heartbeat.record()
    beat_elsewhere = timezone.now() + heartbeat.INTERVAL
    monkeypatch.setattr(stillness, "sleep", lambda _: Heartbeat.objects.update(at=beat_elsewhere))
    with pytest.raises(CommandError, match="is running"):
        run("restore", file, "--overwrite")

    assert names() == ["Tardif", "Zoé"]
