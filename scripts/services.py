"""Throw-away PostgreSQL and Redis servers on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg
import redis

SECONDS_TO_START = 60


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def postgres_server(programs: Path) -> Iterator[str]:
    """Yield the URL of a new server."""
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    port = free_port()
    url = f"postgres://veillee@127.0.0.1:{port}/postgres"
    with tempfile.TemporaryDirectory(prefix="veillee-postgres-") as folder:
        if user:
            shutil.chown(folder, user)
        options = [
            "--auth=trust",
            "--username=veillee",
            "--encoding=UTF8",
            "--locale=C",
            "--no-sync",
        ]
        initdb = [str(programs / "initdb"), *options, folder]
        subprocess.run(initdb, user=user, cwd=folder, stdout=subprocess.DEVNULL, check=True)
        postgres = [str(programs / "postgres"), "-D", folder, "-k", folder, "-p", str(port)]
        with _running([*postgres, "-F"], folder, lambda: psycopg.connect(url).close(), user=user):
            yield url


@contextmanager
def redis_server(program: Path) -> Iterator[str]:
    """Yield the URL of a new server."""
    port = free_port()
    url = f"redis://127.0.0.1:{port}"
    command = [str(program), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with (
        tempfile.TemporaryDirectory(prefix="veillee-redis-") as folder,
        _running(command, folder, redis.Redis.from_url(url).ping),
    ):
        yield url


@contextmanager
def _running(
    command: list[str], folder: str, probe: Callable[[], object], user: str | None = None
) -> Iterator[None]:
    log = Path(folder, "server.log")
    with log.open("w") as output:
        server = subprocess.Popen(command, cwd=folder, user=user, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + SECONDS_TO_START
        while not _answers(probe):
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{command[0]} did not start:\n{log.read_text()}")
            time.sleep(0.1)
        yield
    finally:
        server.send_signal(signal.SIGINT)
        server.wait()


def _answers(probe: Callable[[], object]) -> bool:
    try:
        probe()
    except (psycopg.OperationalError, redis.ConnectionError):
        return False
    return True
