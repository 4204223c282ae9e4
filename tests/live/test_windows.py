"""A club's evening on Windows, as docs/hosting/windows.md has an owner start it."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from scripts.services import free_port
from scripts.windows_tools import MICROMAMBA, MINGW, WINE
from tests.playing import PASSWORD
from tests.waiting import wait_until

from .hands import follow, press, sign_up, take_turn, view_on, wait_for_move
from .processes import ROOT
from .wine import Console, Laptop

pytestmark = pytest.mark.full

CTRL_C, ENTER = b"\x03", b"\r"
SET_CLOSING = (
    "from datetime import timedelta; from django.utils import timezone; "
    "from championship.models import Round; from games.models import Game; "
    "at = timezone.now() + timedelta(seconds={}); rounds = Round.objects.filter(closed_at=None); "
    "Game.objects.filter(attempt__round__in=rounds).update(sealed_until=at); "
    "rounds.update(closes_at=at)"
)


@pytest.fixture(scope="module")
def new_laptop(require, tmp_path_factory) -> Iterator[Laptop]:
    require(WINE)
    laptop = Laptop(folder := tmp_path_factory.mktemp("windows"))
    try:
        laptop.set_up(require(MICROMAMBA), require(MINGW))
        yield laptop
    finally:
        laptop.switch_off()
        shutil.rmtree(folder)


@pytest.fixture
def laptop(new_laptop: Laptop) -> Iterator[Laptop]:
    yield new_laptop
    new_laptop.switch_off()


def copy_the_source(folder: Path) -> None:
    for name in "accounts championship config games locale scripts static templates".split():
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("manage.py", "requirements.txt"):
        shutil.copy(ROOT / name, folder)


def become_the_owner(page, server: Console) -> None:
    page.goto(re.search(r"/setup/\S+", server.output)[0])
    page.get_by_label("Nom du club").fill("Les Mots d’Œuilly")
    page.get_by_label("Votre nom").fill("Hélène")
    page.get_by_label("Mot de passe", exact=True).fill(PASSWORD)
    page.get_by_label("Le même mot de passe").fill(PASSWORD)
    press(page, "Ouvrir le club")


def score_against_the_bot(page, lexicon) -> None:
    page.goto("/championship/chevalet/")
    press(page, "Tenter un essai")
    page.wait_for_selector("#game[data-connected]")
    while (view := view_on(page))["points"][0] < 80:
        take_turn(page, lexicon)
        wait_for_move(page, view["number"] + 2)
    assert view["points"][1] > 0
    press(page, "Abandonner")
    press(page, "Oui, j’abandonne")
    follow(page, "Voir le classement")


def stop(laptop: Laptop, server: Console) -> None:
    assert laptop.running_pythons()
    server.press(CTRL_C)
    server.wait_for("Veillée has stopped.")
    wait_until(lambda: not laptop.running_pythons(), laptop.running_pythons)
    server.press(ENTER)
    server.wait()
    assert not re.search("Traceback|ERROR", server.output), server.output


def hold_an_evening(laptop: Laptop, serve, manage, data: Path, new_page, lexicon) -> Console:
    """Go from a first start to a stop, and restore the evening's backup. Return the console."""
    port = str(free_port())
    site = SimpleNamespace(url=f"http://127.0.0.1:{port}")
    server = laptop.start_in_a_window(*serve, "--port", port)
    server.wait_for("Press Ctrl-C")
    assert f"Veillée is open at {site.url}/" in server.output
    assert (data / "veillee.sqlite3").exists()
    # Whatever the time of day, the round must outlast the game.
    laptop.run(*manage, "shell", "-c", SET_CLOSING.format(7200))

    owner, player = new_page(site), new_page(site)
    become_the_owner(owner, server)
    sign_up(player, "Zoé")
    score_against_the_bot(player, lexicon)
    expect(player.locator("#ranking .mine")).to_contain_text("Zoé")
    player.wait_for_selector("body[data-live]")
    laptop.run(*manage, "shell", "-c", SET_CLOSING.format(0))
    expect(player.locator("#results .mine")).to_contain_text("300 jetons")

    download = laptop.drive / "sauvegarde téléchargée.zip"
    with owner.expect_download() as pending:
        press(owner, "Télécharger une sauvegarde")
    pending.value.save_as(download)
    laptop.run(*manage, "backup", "--nightly")
    [nightly] = data.glob("backups/nightly-*.zip")
    assert "is whole" in laptop.run(*manage, "restore", "--check", nightly)
    second = laptop.start(*manage, "serve", "--port", str(free_port()))
    assert second.wait() == 1
    assert "already running" in second.output

    # With the pages still open, as at the end of an evening.
    stop(laptop, server)
    assert "Restored" in laptop.run(*manage, "restore", "--overwrite", download)
    laptop.run(*manage, "audit")
    return server


def test_run_cmd_holds_an_evening_from_a_folder_with_an_awkward_name(laptop, new_page, french):
    copy_the_source(folder := laptop.drive / "Veillée du club (1)")
    serve = ["cmd", "/c", "call", folder / "scripts" / "run.cmd"]
    manage = [folder / ".venv" / "Scripts" / "python.exe", folder / "manage.py"]

    first = hold_an_evening(laptop, serve, manage, folder / "data", new_page, french)

    assert "Installing requirements.txt" in first.output
    second = laptop.start_in_a_window(*serve, "--port", str(free_port()))
    second.wait_for("Press Ctrl-C")
    stop(laptop, second)
    assert not re.search("Installing|Preparing|no owner", second.output)


def test_run_cmd_says_that_python_is_missing(laptop):
    shutil.copy(ROOT / "scripts" / "run.cmd", laptop.drive)

    console = laptop.start("cmd", "/c", laptop.drive / "run.cmd", "--open", WINEPATH="")

    assert console.wait() == 1
    assert "needs Python 3.11 or later" in console.output


def test_the_wheels_command_holds_an_evening(laptop, new_page, french):
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel"]
    subprocess.run([*build, f"--directory={laptop.drive}"], cwd=ROOT, check=True)
    [wheel] = laptop.drive.glob("*.whl")
    programs = laptop.drive / "environment" / "Scripts"
    laptop.run("python", "-m", "venv", programs.parent)
    laptop.run(programs / "python.exe", "-m", "pip", "install", "--quiet", "--no-compile", wheel)
    [local] = laptop.drive.glob("users/*/AppData/Local")
    veillee = [programs / "veillee.exe"]

    server = hold_an_evening(laptop, veillee, veillee, local / "veillee", new_page, french)

    assert server.wait() == 0
