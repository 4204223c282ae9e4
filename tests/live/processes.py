"""The real site, in processes of its own."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from scripts.services import free_port
from tests.waiting import PATIENCE, wait_until

ROOT = Path(__file__).resolve().parents[2]
MANAGE = str(ROOT / "manage.py")

fetch = build_opener(ProxyHandler({})).open


class Process:
    def __init__(self, command, environment, log):
        self.log = log
        with log.open("w") as output:
            # A group of its own, as in a terminal, where Ctrl-C reaches the children too.
            self.popen = subprocess.Popen(
                command,
                cwd=log.parent,
                env=environment,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

    @property
    def output(self):
        return self.log.read_text()

    def wait_for(self, text):
        wait_until(
            lambda: text in self.output or self.popen.poll() is not None, lambda: self.output
        )
        assert text in self.output, self.output

    def stop(self, how=signal.SIGINT):
        if self.popen.poll() is None:
            os.killpg(self.popen.pid, how)
        return self.popen.wait(PATIENCE)


class Site:
    python = sys.executable

    def __init__(self, folder, **variables):
        self.folder, self.port = Path(folder), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "PYTHONPATH": str(ROOT),
            "VEILLEE_DATA_DIR": str(folder),
            # Or every site that lasts ten seconds would take a core from the other tests.
            "VEILLEE_DEFINITIONS_BY_HAND": "1",
            **variables,
        }
        self.clock = self.folder / "clock"
        self.processes = []

    def spawn(self, *arguments):
        log = self.folder / f"process-{len(self.processes)}.log"
        self.processes.append(Process([self.python, *arguments], self.environment, log))
        return self.processes[-1]

    def manage(self, *arguments):
        process = self.spawn(MANAGE, *arguments)
        assert process.popen.wait(PATIENCE) == 0, process.output
        return process.output

    def jump_to(self, moment, *, as_time_passing=False):
        self.clock.write_text(str(moment.timestamp()))
        self.server.popen.send_signal(signal.SIGUSR2 if as_time_passing else signal.SIGUSR1)
        wait_until(lambda: not self.clock.exists())

    def serve(self, at=None):
        program = [MANAGE]
        if at:
            self.clock.write_text(str(at.timestamp()))
            program = ["-m", "tests.live.serve_at", str(self.clock)]
        self.server = self.spawn(*program, "serve", "--port", str(self.port))
        self.server.wait_for(f"Veillée is open at {self.url}/")
        return self.server

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for process in self.processes:
            process.stop()
        for process in self.processes:
            assert "Traceback" not in process.output, process.output
