"""A Windows laptop with nothing on it but Python, played by Wine."""

import os
import pty
import re
import subprocess
import termios
import threading
import time
from contextlib import suppress
from pathlib import Path, PureWindowsPath

import psutil

from tests.wheels import WINDOWS, download_wheels

PYTHON = "3.11"
# A first start installs every package and builds the lexicon, several times slower than on Linux.
PATIENCE = 900
# Wheels written in Rust draw random numbers from a library that Wine 8 lacks.
BCRYPT_PRIMITIVES = """
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) {
    return RtlGenRandom(data, size);
}
"""
# Wine's cmd.exe dies of Ctrl-C, with status 0, and takes the console with it. A real window stays
# open. This one goes by that status, as it may hear of Ctrl-C only afterwards.
WINDOW = """
import signal, subprocess, sys
signal.signal(signal.SIGINT, lambda *it: None)
status = subprocess.call(sys.argv[1:])
if status == 0:
    input()
sys.exit(status)
"""
ESCAPES = re.compile(r"\x1b\[[\d;?]*[A-Za-z]|\x1b\].*?\x07|\r")


class Console:
    """A program in a console window, where Ctrl-C is a key and not a signal."""

    def __init__(self, command: list[str], environment: dict[str, str], folder: Path) -> None:
        self.keyboard, terminal = pty.openpty()
        termios.tcsetwinsize(terminal, (200, 250))
        self.popen = subprocess.Popen(
            ["setsid", "--ctty", "--wait", "wine", *command],
            cwd=folder,
            env=environment,
            stdin=terminal,
            stdout=terminal,
            stderr=terminal,
        )
        os.close(terminal)
        self.shown = b""
        self.reader = threading.Thread(target=self._read, daemon=True)
        self.reader.start()

    def _read(self) -> None:
        # Linux answers with an error once the window has closed.
        with suppress(OSError):
            while chunk := os.read(self.keyboard, 65536):
                self.shown += chunk

    @property
    def output(self) -> str:
        return ESCAPES.sub("", self.shown.decode(errors="replace"))

    def wait_for(self, text: str) -> None:
        deadline = time.monotonic() + PATIENCE
        while text not in self.output and self.popen.poll() is None:
            assert time.monotonic() < deadline, self.output
            time.sleep(0.1)
        if text not in self.output:
            self.wait()
        assert text in self.output, self.output

    def press(self, key: bytes) -> None:
        os.write(self.keyboard, key)

    def wait(self) -> int:
        status = self.popen.wait(PATIENCE)
        self.reader.join(2)
        return status


class Laptop:
    def __init__(self, folder: Path) -> None:
        self.drive = folder / "prefix" / "drive_c"
        self.consoles: list[Console] = []
        # Nothing else of this machine's environment, as Wine would hand it on.
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(self.drive.parent),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
            "WINEPATH": r"C:\Python;C:\Python\Library\bin",
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": r"C:\wheels",
        }

    def set_up(self, micromamba: Path, compiler: Path) -> None:
        subprocess.run(["wine", "winecfg", "-v", "win10"], env=self.environment, check=True)
        create = [micromamba, "create", "--quiet", "--yes", "--channel=conda-forge"]
        python = ["--platform=win-64", f"--prefix={self.drive / 'Python'}", f"python={PYTHON}"]
        subprocess.run([*create, *python], check=True)
        download_wheels(WINDOWS, PYTHON, self.drive / "wheels")
        (self.drive / "window.py").write_text(WINDOW)
        library = self.drive / "windows" / "system32" / "bcryptprimitives.dll"
        if not library.exists():
            build = [compiler, "-shared", "-o", library, "-x", "c", "-"]
            subprocess.run(build, input=BCRYPT_PRIMITIVES, text=True, check=True)

    def name_of(self, path: Path) -> str:
        return str(PureWindowsPath("C:/", path.relative_to(self.drive)))

    def start(self, *command: str | Path, **variables: str) -> Console:
        words = [self.name_of(word) if isinstance(word, Path) else word for word in command]
        self.consoles.append(Console(words, self.environment | variables, self.drive))
        return self.consoles[-1]

    def run(self, *command: str | Path, **variables: str) -> str:
        console = self.start(*command, **variables)
        assert console.wait() == 0, console.output
        return console.output

    def start_in_a_window(self, *command: str | Path) -> Console:
        return self.start("python", self.drive / "window.py", *command)

    def running_pythons(self) -> list[list[str]]:
        """Return the command lines of this laptop's Python programs, apart from its windows."""
        return [
            process.info["cmdline"]
            for process in psutil.process_iter(["name", "cmdline", "environ"])
            if process.info["name"] == "python.exe"
            and (process.info["environ"] or {}).get("WINEPREFIX") == self.environment["WINEPREFIX"]
            and "window.py" not in " ".join(process.info["cmdline"] or [])
        ]

    def switch_off(self) -> None:
        """End the programs of this laptop, and of no other Wine."""
        subprocess.run(["wineserver", "--kill"], env=self.environment, check=False)
        while self.consoles:
            (console := self.consoles.pop()).wait()
            os.close(console.keyboard)
