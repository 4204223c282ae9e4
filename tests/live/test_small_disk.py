"""`serve` on a real disk, which fills up and then turns read-only."""

import json
import subprocess
from contextlib import suppress
from itertools import count
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request

import pytest

from tests.waiting import PATIENCE, wait_until

from .processes import MANAGE, Site, fetch

pytestmark = pytest.mark.full


@pytest.fixture
def disk(tmp_path):
    (folder := tmp_path / "disk").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=100m", "tmpfs", folder]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("Mounting a small disk needs root.")
    yield folder
    subprocess.run(["umount", folder], check=True)


def ask(request):
    try:
        response = fetch(request)
    except HTTPError as error:
        response = error
    with response:
        return response.status, response.read().decode()


def test_a_full_disk_is_named_and_a_read_only_one_can_be_backed_up(disk, tmp_path):
    numbers = count()

    def fill():
        with suppress(OSError), (disk / "filler").open("ab", buffering=0) as filler:
            while filler.write(bytes(4096)):
                pass

    def parts():
        return json.loads(ask(f"{site.url}/healthz")[1])["parts"]

    def sign_up():
        token, password = "a" * 32, "une bougie sur la table"
        form = {"username": f"Zoé{next(numbers)}", "password1": password, "password2": password}
        headers = {"Cookie": f"csrftoken={token}", "X-CSRFToken": token}
        return ask(Request(f"{site.url}/accounts/signup/", urlencode(form).encode(), headers))

    def failure_of(*arguments):
        process = site.spawn(MANAGE, *arguments)
        assert process.popen.wait(PATIENCE) == 1
        [line] = process.output.splitlines()
        return line

    with Site(tmp_path, VEILLEE_DATA_DIR=str(disk / "data")) as site:
        site.serve()
        fill()
        assert parts()["disk"] == "down: the data folder is full"
        # SQLite first uses up the room that its log already has.
        status, page = wait_until(lambda: (answer := sign_up())[0] != 200 and answer)
        assert (status, "son disque est plein" in page) == (503, True)

        (disk / "filler").unlink()
        wait_until(lambda: ask(f"{site.url}/healthz")[0] == 200, parts)
        assert sign_up()[0] == 200
        site.server.stop()

        fill()
        assert "is full" in failure_of("serve", "--port", str(site.port))
        site.manage("backup", str(tmp_path / "full.zip"))

        subprocess.run(["mount", "-o", "remount,ro", disk], check=True)
        assert "is read-only" in failure_of("serve", "--port", str(site.port))
        site.manage("backup", str(tmp_path / "read-only.zip"))
        for name in ("full.zip", "read-only.zip"):
            assert "is whole" in site.manage("restore", "--check", str(tmp_path / name))
