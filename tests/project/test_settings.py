"""What an owner's environment does to a start, each in a process of its own."""

import os
import runpy
import ssl
import subprocess
import sys

import pytest
from django.conf import settings

from config.settings import mail
from config.settings.variables import names_read
from scripts.services import free_port
from tests.site.smtp import mail_server

PRODUCTION = {"DATABASE_URL": "postgres://v@127.0.0.1/v", "REDIS_URL": "redis://127.0.0.1"}


def run(*arguments, **variables):
    environment = {**os.environ, "DJANGO_SETTINGS_MODULE": "config.settings", **variables}
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, cwd=settings.BASE_DIR, env=environment, capture_output=True, text=True
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("VEILLEE_DEBUG", "peut-être"),
        ("VEILLEE_TIME_ZONE", "Paris"),
        ("VEILLEE_TIMEZONE", "Europe/Paris"),
        ("VEILLEE_DATABASE_URL", "postgres://v:hunter2@host/v"),
        ("VEILLEE_SECRET_KEY", "hunter2"),
        ("VEILLEE_SITE_URL", "example.org"),
        ("VEILLEE_SITE_URL", "https://example.org/jeux"),
        ("VEILLEE_SITE_URL", "https://veillée.example"),
        ("VEILLEE_ALLOWED_HOSTS", "a.example, https://b.example"),
        ("VEILLEE_PROXY_COUNT", "-1"),
        ("VEILLEE_DATA_DIR", "/dev/null/data"),
        ("VEILLEE_MAIL_FROM", "nobody"),
        ("VEILLEE_MAIL_FROM", "Veillée <club@example.org> jeux"),
        ("VEILLEE_BACKUP_DIR", "~no-such-user/backups"),
        ("VEILLEE_LOG_FORMAT", "xml"),
        ("EMAIL_URL", "imap://v:hunter2@host"),
        ("EMAIL_URL", "smtp://v:hunter2@"),
        ("DATABASE_URL", "mysql://v:hunter2@host/v"),
        ("DATABASE_URL", "postgres://v:hunter2@host:port/v"),
        ("DATABASE_URL", "postgres://v:hunter2@host"),
        ("REDIS_URL", "localhost:6379"),
    ],
)
def test_a_wrong_setting_stops_the_start_and_names_itself(name, value):
    result = run("-c", "import config.settings", **{name: value})

    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert line.startswith(f"{name} ")
    assert "hunter2" not in line


@pytest.mark.parametrize(
    ("command", "variables", "complaint"),
    [
        ("web", {}, "DATABASE_URL is missing"),
        ("worker", {**PRODUCTION, "REDIS_URL": ""}, "REDIS_URL is missing"),
        ("beat", {**PRODUCTION, "EMAIL_URL": "smtp://127.0.0.1"}, "VEILLEE_SITE_URL is missing"),
        ("prepare", {"DATABASE_URL": "postgres://v@127.0.0.1:{}/v"}, "DATABASE_URL does not work"),
        ("prepare", {"REDIS_URL": "redis://127.0.0.1:{}"}, "REDIS_URL does not work"),
    ],
)
def test_a_process_that_cannot_do_its_part_says_why(command, variables, complaint):
    variables = {name: value.format(free_port()) for name, value in variables.items()}

    result = run("manage.py", command, "--skip-checks", **variables)

    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert complaint in line


@pytest.mark.parametrize(
    ("command", "file", "content", "complaint"),
    [
        ("audit", "veillee.sqlite3", "", "Run `prepare` first"),
        ("prepare", "veillee.sqlite3", "Not a database at all", "Cannot read the database"),
        ("prepare", "secret-key", "", "secret-key is damaged"),
    ],
)
def test_a_data_folder_that_is_not_ready_is_explained(tmp_path, command, file, content, complaint):
    (tmp_path / file).write_text(content)

    result = run("manage.py", command, "--skip-checks", VEILLEE_DATA_DIR=str(tmp_path))

    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert complaint in line


def test_a_rediss_address_gives_the_broker_tls_and_checks_its_certificate():
    show = "from config.celery import app; print(app.connection_for_write().ssl)"

    result = run("-c", show, REDIS_URL="rediss://127.0.0.1")

    assert "CERT_REQUIRED" in result.stdout, result.stderr


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("smtps://mail.example.org", "EMAIL_USE_SSL"),
        ("smtps://mail.example.org:465", "EMAIL_USE_SSL"),
        ("smtp+ssl://mail.example.org:587", "EMAIL_USE_SSL"),
        ("smtp+tls://mail.example.org:465", "EMAIL_USE_SSL"),
        ("smtps://mail.example.org:587", "EMAIL_USE_TLS"),
        ("smtp+tls://mail.example.org:587", "EMAIL_USE_TLS"),
        ("smtp://mail.example.org:25", ""),
    ],
)
def test_the_scheme_and_the_port_choose_the_mail_servers_encryption(monkeypatch, address, expected):
    monkeypatch.setenv("EMAIL_URL", address)

    read = runpy.run_path(mail.__file__, run_name="config.settings.mail_again")

    assert "".join(it for it in ("EMAIL_USE_SSL", "EMAIL_USE_TLS") if read.get(it)) == expected


def test_smtps_reaches_a_server_that_speaks_tls_at_once(tmp_path):
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key -out cert"
    command += " -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    send = (
        "from django.conf import settings; from django.core import mail;"
        "server = mail.get_connection(settings.EMAIL_DELIVERY_BACKEND);"
        "mail.send_mail('Bonsoir', '', None, ['zoe@example.org'], connection=server)"
    )
    with mail_server() as server:
        server.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        server.tls.load_cert_chain(tmp_path / "cert", tmp_path / "key")
        address = f"smtps://127.0.0.1:{server.server_address[1]}"

        result = run("-c", send, EMAIL_URL=address, SSL_CERT_FILE=str(tmp_path / "cert"))

    assert server.recipients == ["zoe@example.org"], result.stderr


def test_an_https_address_is_all_that_the_deployment_checks_need():
    check = ["manage.py", "check", "--deploy", "--fail-level=WARNING"]

    result = run(*check, VEILLEE_SITE_URL="https://veillee.example.org")

    assert result.returncode == 0, result.stderr


def test_the_manual_lists_every_setting():
    manual = (settings.BASE_DIR / "docs/hosting/settings.md").read_text()

    assert [name for name in names_read if f"| `{name}` |" not in manual] == []
