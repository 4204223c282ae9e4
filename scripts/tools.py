"""Find the programs that the tests need, and install the missing ones where that is possible."""

import os
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


def on_path(*names: str) -> Path | None:
    return next((Path(found) for name in names if (found := shutil.which(name))), None)


def find_chromium() -> Path | None:
    # The headless shell first: it opens a page in half the time.
    first_choice = os.environ.get("CHROMIUM", "chromium-headless-shell")
    return on_path(first_choice, "chromium", "chromium-browser", "google-chrome")


def find_postgres() -> Path | None:
    """Return the folder of the server's programs, which Debian keeps off the PATH."""
    found = on_path("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return found.resolve().parent if found else None


def find_redis() -> Path | None:
    return on_path("redis-server", "valkey-server")


def find_nginx() -> Path | None:
    return on_path("nginx", "/usr/sbin/nginx")


def find_wfrench() -> Path | None:
    path = Path("/usr/share/dict/french")
    return path if path.exists() else None


def find_fc_solve() -> Path | None:
    return on_path("fc-solve")


@dataclass(frozen=True)
class Tool:
    name: str
    find: Callable[[], Path | None]
    debian_package: str
    needed_by: str

    @property
    def absence(self) -> str:
        return (
            f"{self.name} is missing, for {self.needed_by}. To get it on Debian: "
            f"sudo apt install {self.debian_package}; elsewhere, use your package manager."
        )


CHROMIUM = Tool("Chromium", find_chromium, "chromium-headless-shell", "the browser tests")
POSTGRES = Tool("PostgreSQL", find_postgres, "postgresql", "the tests of the production set-up")
REDIS = Tool("Redis", find_redis, "redis-server", "the tests of the production set-up")
WFRENCH = Tool(
    "Debian's French word list", find_wfrench, "wfrench", "the generator's reference counts"
)
FC_SOLVE = Tool("fc-solve", find_fc_solve, "freecell-solver-bin", "the check of FreeCell verdicts")
NGINX = Tool("nginx", find_nginx, "nginx-light", "the test of deploy/")
TOOLS = (CHROMIUM, POSTGRES, REDIS, NGINX, WFRENCH, FC_SOLVE)


def install_missing() -> list[Tool]:
    """Try apt if it needs no password, and return the tools that are still missing."""
    packages = [tool.debian_package for tool in TOOLS if not tool.find()]
    as_root = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if packages and on_path("apt-get") and (not as_root or on_path("sudo")):
        print(f"Installing {', '.join(packages)} with apt…", flush=True)
        apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "--yes"]
        for arguments in (["update"], ["install", "--no-install-recommends", *packages]):
            subprocess.run([*apt, *arguments], stdout=subprocess.DEVNULL, check=False)
    return [tool for tool in TOOLS if not tool.find()]
