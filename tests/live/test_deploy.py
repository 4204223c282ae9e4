"""The wheel, and the files of deploy/, as docs/hosting/hosting.md has an owner use them."""

import configparser
import json
import os
import re
import signal
import ssl
import subprocess
from http.client import HTTPConnection, HTTPSConnection
from urllib.error import HTTPError

import pytest
from playwright.sync_api import expect

from config.runtime.addresses import network_addresses, qr_code
from scripts.services import free_port
from scripts.tools import NGINX
from tests.waiting import PATIENCE, wait_until

from .hands import follow, press, sign_up, take_turn, view_on, wait_for_move
from .installing import install_wheel
from .processes import ROOT, Process, Site, fetch

DEPLOY = ROOT / "deploy"


@pytest.fixture(scope="module")
def veillee(tmp_path_factory):
    return install_wheel(tmp_path_factory.mktemp("wheel"))


def installed_site(folder, veillee, **variables):
    site = Site(folder, **variables)
    site.python = veillee.with_name("python")
    del site.environment["PYTHONPATH"], site.environment["DJANGO_SETTINGS_MODULE"]
    return site


def play_against_the_bot(page, french):
    page.goto("/")
    follow(page, "Championnat de Chevalet")
    press(page, "Tenter un essai")
    page.wait_for_selector("#game[data-connected]")
    number = view_on(page)["number"]
    take_turn(page, french)
    wait_for_move(page, number + 2)


def is_gone(process):
    """Say whether nothing is left alive of a process or of its children."""
    try:
        os.killpg(process.popen.pid, 0)
    except ProcessLookupError:
        return True
    return False


def test_the_wheel_runs_a_clubs_evening_from_any_folder(tmp_path, veillee, new_page, french):
    with installed_site(tmp_path, veillee, XDG_DATA_HOME=str(tmp_path)) as site:
        del site.environment["VEILLEE_DATA_DIR"]
        first = site.spawn(veillee, "--host", "0.0.0.0", "--port", str(site.port))
        first.wait_for("Press Ctrl-C")
        # This machine's own address, as a tablet would use: browsers trust it less than loopback.
        for address in network_addresses()[:1]:
            site.url = f"http://{address}:{site.port}"
            assert qr_code(f"{site.url}/", in_colour=False) in first.output
        assert f"Veillée is open at {site.url}/" in first.output

        page = new_page(site)
        sign_up(page, "Zoé")
        play_against_the_bot(page, french)
        page.goto("/")
        press(page, "English")
        expect(page.get_by_role("link", name="Rules").first).to_be_visible()
        assert page.evaluate("document.fonts.load('600 1em Fraunces').then((it) => it.length)") == 1
        wait_until(lambda: health_of(site.port)["down"] == [])
        page.close()

        assert first.stop() == 0
        for text in ("Building the lexicon", "50%", f"{site.url}/setup/", "has stopped."):
            assert text in first.output
        wait_until(lambda: is_gone(first))
        secret = (tmp_path / "veillee" / "secret-key").read_text()

        staff = site.spawn(veillee, "createsuperuser", "--noinput", "--username=Hôte", "--email=")
        assert staff.popen.wait(PATIENCE) == 0, staff.output
        second = site.spawn(veillee, "serve", "--port", str(site.port))
        second.wait_for("Press Ctrl-C")
        assert second.stop(signal.SIGTERM) == 0
        assert " ".join(second.output.split()) == (
            f"Veillée is open at http://127.0.0.1:{site.port}/ "
            "Press Ctrl-C to stop. Veillée has stopped."
        )
        assert (tmp_path / "veillee" / "secret-key").read_text() == secret


def health_of(port):
    try:
        report = json.load(fetch(f"http://127.0.0.1:{port}/healthz"))
        assert report["down"] == []
    except HTTPError as refusal:
        report = json.load(refusal)
    return report


def start_unit(site, veillee, name, instance=""):
    unit = configparser.ConfigParser(interpolation=None)
    unit.read(DEPLOY / "systemd" / f"veillee-{name}.service")
    _, *arguments = unit["Service"]["ExecStart"].replace("%i", str(instance)).split()
    return site.spawn(veillee, *arguments)


def start_nginx(site, nginx, web_ports):
    """Run deploy/nginx.conf with only its addresses and paths changed. Return its HTTP port."""
    folder, plain_port = site.folder, free_port()
    certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost"
    certificate += " -keyout privkey.pem -out fullchain.pem"
    subprocess.run(["openssl", *certificate.split()], cwd=folder, check=True, capture_output=True)
    example = re.sub(r"listen \[::\].*", "", (DEPLOY / "nginx.conf").read_text())
    for old, new in {
        ":8001 ": f":{web_ports[0]} ",
        ":8002 ": f":{web_ports[1]} ",
        "listen 80;": f"listen 127.0.0.1:{plain_port};",
        "/var/www/html": str(folder),
        "listen 443 ": f"listen 127.0.0.1:{site.port} ",
        "/etc/letsencrypt/live/veillee.example.org": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        example = example.replace(old, new)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/nginx.pid; events {{}}"
        f"http {{ access_log off; {scratch} {example} }}"
    )
    command = [nginx, "-e", "stderr", "-c", folder / "nginx.conf"]
    site.processes.append(Process(command, site.environment, folder / "nginx.log"))
    wait_until((folder / "nginx.pid").exists, lambda: site.processes[-1].output)
    return plain_port


def test_nginx_serves_certbots_challenge_and_logs_no_personal_link(tmp_path, require):
    challenge = tmp_path / ".well-known" / "acme-challenge" / "token"
    challenge.parent.mkdir(parents=True)
    challenge.write_text("proof")
    link, refusals = "/accounts/password/reset/key/1-secretpart/", []
    with Site(tmp_path) as site:
        # No web process runs, so nginx has errors to report.
        plain = HTTPConnection("127.0.0.1", start_nginx(site, require(NGINX), [free_port()] * 2))
        secure = HTTPSConnection("127.0.0.1", site.port, context=any_certificate())
        plain.request("GET", "/.well-known/acme-challenge/token")
        assert plain.getresponse().read() == b"proof"
        for connection, path in ((plain, link), (secure, link), (secure, "/")):
            connection.request("GET", path, headers={"Referer": f"https://localhost{link}"})
            refusals.append(connection.getresponse().status)
            connection.close()
        wait_until(lambda: (tmp_path / "veillee.log").read_text().count('"status": "502"') == 2)

    assert refusals == [301, 502, 502]
    assert [log.name for log in tmp_path.glob("*.log") if "secretpart" in log.read_text()] == []


def any_certificate():
    context = ssl.create_default_context()
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


@pytest.mark.parametrize("path", sorted(DEPLOY.glob("systemd/*.service")), ids=lambda it: it.name)
def test_a_unit_lets_backups_go_elsewhere_and_libpq_look_for_its_certificates(path):
    unit = configparser.ConfigParser(interpolation=None)
    unit.read(path)
    service = unit["Service"]

    assert (service["ProtectSystem"], service["ProtectHome"]) == ("full", "tmpfs")
    assert service["Environment"] == f"HOME=/var/lib/{service['StateDirectory']}"


@pytest.mark.full
def test_the_units_run_behind_nginx(tmp_path, veillee, servers, require, new_page, french):
    nginx, ports = require(NGINX), [free_port(), free_port()]
    with installed_site(tmp_path, veillee, **servers) as site:
        site.url = site.environment["VEILLEE_SITE_URL"] = f"https://localhost:{site.port}"
        too_early = start_unit(site, veillee, "worker")
        assert too_early.popen.wait(PATIENCE) == 1
        assert "Run `prepare` first" in too_early.output
        prepare = start_unit(site, veillee, "prepare")
        assert prepare.popen.wait(PATIENCE) == 0, prepare.output
        webs = [start_unit(site, veillee, "web@", port) for port in ports]
        for web in webs:
            web.wait_for("Listening at")
        assert health_of(ports[0])["down"] == ["worker", "beat"]
        parts = [start_unit(site, veillee, name) for name in ("worker", "beat")]
        start_nginx(site, nginx, ports)
        wait_until(lambda: health_of(ports[1])["down"] == [])

        page = new_page(site, ignore_https_errors=True)
        sign_up(page, "Zoé")
        wait_until(lambda: "Tenter un essai" in page.request.get("/championship/chevalet/").text())
        play_against_the_bot(page, french)
        page.goto("/accounts/password/reset/key/1-secretpart/")

        assert all(cookie["secure"] for cookie in page.context.cookies())
        assert "max-age" in page.request.get("/").headers["strict-transport-security"]
        access = (tmp_path / "veillee.log").read_text()
        assert "secretpart" not in access
        upstreams = {json.loads(line)["upstream"] for line in access.splitlines()}
        assert upstreams >= {f"127.0.0.1:{port}" for port in ports}
        page.close()
        for process in (*webs, *parts):
            assert process.stop(signal.SIGTERM) == 0
            assert {json.loads(line)["level"] for line in process.output.splitlines()} >= {"info"}
