"""A throw-away site on loopback, each of whose processes can be killed and started again."""

import json
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Any

from config.runtime.web import allow_many_sockets
from scripts import tools
from scripts.services import Service, free_port, postgres_server, redis_server

ROOT = Path(__file__).resolve().parents[2]
MANAGE = str(ROOT / "manage.py")


class Mode(StrEnum):
    ONE_PROCESS = "one-process"
    PRODUCTION = "production"


class Site:
    def __init__(self, mode: Mode, folder: Path, stack: ExitStack) -> None:
        self.mode, self.folder, self._stack = mode, folder, stack
        # "serve"; or "postgres", "redis", "web-1", "web-2"…, "worker" and "beat".
        self.services: dict[str, Service] = {}
        self.webs: list[Service] = []
        # The caller's own site must stay out of reach.
        self.environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("VEILLEE_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL"))
        } | {
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "PYTHONPATH": str(ROOT),
            "VEILLEE_DATA_DIR": str(folder),
            # A site builds them once in its life, which is not what is being measured.
            "VEILLEE_DEFINITIONS_BY_HAND": "1",
        }

    def start(self, web_processes: int = 2) -> None:
        if self.mode is Mode.ONE_PROCESS:
            self._launch_web("serve", MANAGE, "serve")
        else:
            for number in range(1, web_processes + 1):
                self._launch_web(f"web-{number}", MANAGE, "web")
            self._launch("worker", MANAGE, "worker")
            self._launch("beat", MANAGE, "beat")
        for web in self.webs:
            web.wait_until_up()

    def check_logs(self) -> None:
        for name, service in self.services.items():
            if "Traceback" in (log := service.log.read_text()):
                raise RuntimeError(f"{name} met an error:\n{log[log.index('Traceback') :][:5000]}")

    def manage(self, *arguments: str) -> str:
        return self.python(MANAGE, *arguments)

    def call(self, function: str, **arguments: Any) -> Any:
        """Call "module:function" in a process that has the site's settings, by way of JSON."""
        output = self.python("-m", "benchmarks.load.inside", function, stdin=json.dumps(arguments))
        return json.loads(output.splitlines()[-1])

    def python(self, *arguments: str, stdin: str = "") -> str:
        run = subprocess.run(
            [sys.executable, *arguments],
            cwd=self.folder,
            env=self.environment,
            input=stdin,
            capture_output=True,
            text=True,
            check=False,
        )
        if run.returncode:
            raise RuntimeError(f"{' '.join(arguments)} failed:\n{run.stdout}{run.stderr}")
        return run.stdout

    def _launch_web(self, name: str, *arguments: str) -> None:
        port = free_port()
        web = self._launch(name, *arguments, "--port", str(port))
        web.url, web.probe = f"http://127.0.0.1:{port}", lambda: _ask_for_a_page(port)
        self.webs.append(web)

    def _launch(self, name: str, *arguments: str) -> Service:
        log = self.folder / f"{name}.log"
        service = Service([sys.executable, *arguments], log, environment=self.environment)
        service.launch()
        self._stack.callback(service.stop)
        self.services[name] = service
        return service


@contextmanager
def prepared_site(mode: Mode, **environment: str) -> Iterator[Site]:
    """Yield a site with its database and lexicon, to be filled and then started."""
    allow_many_sockets()
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="veillee-load-"))
        site = Site(mode, Path(folder), stack)
        if mode is Mode.PRODUCTION:
            postgres = stack.enter_context(postgres_server(_find(tools.POSTGRES), is_durable=True))
            redis = stack.enter_context(redis_server(_find(tools.REDIS)))
            site.services |= {"postgres": postgres, "redis": redis}
            site.environment |= {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        site.environment |= environment
        site.manage("prepare")
        yield site


def _find(tool: tools.Tool) -> Path:
    return tool.find() or sys.exit(tool.absence)


def _ask_for_a_page(port: int) -> None:
    # The port is open before the site is ready, so only an answer tells.
    with socket.create_connection(("127.0.0.1", port), timeout=5) as link:
        link.sendall(b"GET /accounts/login/ HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n")
        if not link.recv(1):
            raise ConnectionResetError
