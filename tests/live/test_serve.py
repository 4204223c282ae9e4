import os
import signal
import socket
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.waiting import PATIENCE, wait_until

from .processes import MANAGE, Site

fetch = build_opener(ProxyHandler({})).open


def is_gone(process):
    """Say whether nothing is left alive of a process or of its children."""
    try:
        os.killpg(process.popen.pid, 0)
    except ProcessLookupError:
        return True
    return False


def test_the_first_start_prepares_everything_and_later_ones_reuse_it(tmp_path):
    with Site(tmp_path) as site:
        first = site.serve()
        assert "Jouer à FreeCell" in fetch(site.url).read().decode()
        assert first.stop() == 0
        secret = (tmp_path / "secret-key").read_text()
        for text in ("Building the lexicon", "50%", "createsuperuser", "Veillée has stopped."):
            assert text in first.output
        wait_until(lambda: is_gone(first))

        site.manage("createsuperuser", "--noinput", "--username=Hôte", "--email=h@example.org")
        second = site.serve()
        assert second.stop(signal.SIGTERM) == 0
        assert second.output.split() == (
            f"Veillée is open at {site.url}/ Press Ctrl-C to stop. Veillée has stopped.".split()
        )
        assert (tmp_path / "secret-key").read_text() == secret
        made = {path.name for path in tmp_path.iterdir() if not path.name.startswith("process-")}
        assert made - {"veillee.sqlite3-wal", "veillee.sqlite3-shm"} == {
            "cache",
            "secret-key",
            "serve.lock",
            "veillee.sqlite3",
        }


def refusal(site, *arguments):
    process = site.spawn(MANAGE, "serve", *arguments)
    assert process.popen.wait(PATIENCE) == 1
    [line] = process.output.splitlines()
    return line


def test_a_port_in_use_gets_a_plain_message(tmp_path):
    with Site(tmp_path) as site, socket.create_server(("127.0.0.1", site.port)):
        assert f"Port {site.port} is already in use" in refusal(site, "--port", str(site.port))
        assert "from 0 to 65535" in refusal(site, "--port", "70000")


def test_a_second_server_on_the_same_data_is_refused(site):
    assert "already running" in refusal(site, "--port", "0")


@pytest.mark.parametrize(
    "path",
    ["css/base.css", "fonts/AtkinsonHyperlegible-Regular.ttf", "admin/css/base.css"],
)
def test_static_files_are_served_without_being_collected(site, path):
    assert len(fetch(f"{site.url}/static/{path}").read()) > 1000
