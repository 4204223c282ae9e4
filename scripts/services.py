"""Programs that can be stopped, killed and started again, such as throw-away servers."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import psutil
import psycopg
import redis

SECONDS_TO_START = 120
SECONDS_TO_STOP = 30


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@dataclass
class Service:
    command: list[str]
    # It runs in this file's folder.
    log: Path
    # Raises until the service answers.
    probe: Callable[[], object] = lambda: None
    url: str = ""
    environment: Mapping[str, str] | None = None
    user: str | None = None
    process: subprocess.Popen[bytes] = field(init=False)

    def start(self) -> None:
        self.launch()
        self.wait_until_up()

    def launch(self) -> None:
        with self.log.open("a") as output:
            self.process = subprocess.Popen(
                self.command,
                cwd=self.log.parent,
                env=self.environment,
                user=self.user,
                stdout=output,
                stderr=output,
            )

    def wait_until_up(self) -> None:
        deadline = time.monotonic() + SECONDS_TO_START
        while not self._answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"{self.command} did not start:\n{self.log.read_text()}")
            time.sleep(0.1)

    def family(self) -> list[psutil.Process]:
        """Return the running process, then its descendants."""
        if self.process.poll() is not None:
            return []
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def kill(self) -> None:
        """End it and its children with SIGKILL."""
        # Stopped first, or it could start a child that the list would miss.
        self.process.send_signal(signal.SIGSTOP)
        self._signal_family(signal.SIGKILL)
        self.process.wait()

    def freeze(self) -> None:
        """Make it hang, with SIGSTOP: its connections stay open, and nothing answers."""
        self.process.send_signal(signal.SIGSTOP)
        self._signal_family(signal.SIGSTOP)

    def thaw(self) -> None:
        self._signal_family(signal.SIGCONT)

    def _signal_family(self, number: signal.Signals) -> None:
        for member in self.family():
            with suppress(psutil.NoSuchProcess):
                member.send_signal(number)

    def stop(self) -> None:
        self.thaw()
        self.process.send_signal(signal.SIGINT)
        try:
            self.process.wait(SECONDS_TO_STOP)
        except subprocess.TimeoutExpired:
            self.kill()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def _answers(self) -> bool:
        try:
            self.probe()
        except (OSError, psycopg.OperationalError, redis.ConnectionError):
            return False
        return True


@contextmanager
def postgres_server(programs: Path, *, is_durable: bool = False) -> Iterator[Service]:
    """Yield a new server. A durable one waits for the disk at each commit, as a real one does."""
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
        command = [str(programs / "postgres"), "-D", folder, "-k", folder, "-p", str(port)]
        command += [] if is_durable else ["-F"]
        log = Path(folder, "server.log")
        with Service(command, log, lambda: psycopg.connect(url).close(), url, user=user) as server:
            yield server


@contextmanager
def redis_server(program: Path) -> Iterator[Service]:
    port = free_port()
    url = f"redis://127.0.0.1:{port}"
    command = [str(program), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with (
        tempfile.TemporaryDirectory(prefix="veillee-redis-") as folder,
        Service(command, Path(folder, "server.log"), redis.Redis.from_url(url).ping, url) as server,
    ):
        yield server
