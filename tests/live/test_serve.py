import gzip
import socket
from urllib.request import Request

import pytest
from django.templatetags.static import static

from tests.waiting import PATIENCE

from .processes import MANAGE, Site, fetch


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
    "path", ["css/base.css", "fonts/AtkinsonHyperlegible-Regular.ttf", "admin/css/base.css"]
)
def test_static_files_come_compressed_and_are_kept_for_good(site, path):
    response = fetch(Request(site.url + static(path), headers={"Accept-Encoding": "gzip"}))

    assert len(gzip.decompress(response.read())) > 1000
    assert "immutable" in response.headers["Cache-Control"]
