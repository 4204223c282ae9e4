"""Find the programs that the tests need, and install the missing ones where that is possible."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

# For what Debian does not package.
CONDA_PREFIX = Path(sys.prefix) / "conda"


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


def find_firefox() -> Path | None:
    return on_path("firefox-esr", "firefox")


def find_geckodriver() -> Path | None:
    return on_path("geckodriver", str(CONDA_PREFIX / "bin" / "geckodriver"))


def find_webkit_driver() -> Path | None:
    return on_path("WebKitWebDriver")


def find_xvfb() -> Path | None:
    return on_path("Xvfb")


def find_npm() -> Path | None:
    return on_path("npm")


@dataclass(frozen=True)
class Tool:
    name: str
    find: Callable[[], Path | None]
    package: str
    needed_by: str
    is_from_conda: bool = False

    @property
    def absence(self) -> str:
        remedy = (
            f"Put conda-forge's {self.package} on the PATH, or micromamba, which will fetch it."
            if self.is_from_conda
            else f"To get it on Debian: sudo apt install {self.package}; "
            "elsewhere, use your package manager."
        )
        return f"{self.name} is missing, for {self.needed_by}. {remedy}"


CHROMIUM = Tool("Chromium", find_chromium, "chromium-headless-shell", "the browser tests")
POSTGRES = Tool("PostgreSQL", find_postgres, "postgresql", "the tests of the production set-up")
REDIS = Tool("Redis", find_redis, "redis-server", "the tests of the production set-up")
WFRENCH = Tool(
    "Debian's French word list", find_wfrench, "wfrench", "the generator's reference counts"
)
FC_SOLVE = Tool("fc-solve", find_fc_solve, "freecell-solver-bin", "the check of FreeCell verdicts")
NGINX = Tool("nginx", find_nginx, "nginx-light", "the test of deploy/")
NODE = Tool("Node with npm", find_npm, "npm", "the check of what old browsers lack")
FIREFOX = Tool("Firefox", find_firefox, "firefox-esr", "the journey in Firefox")
GECKODRIVER = Tool(
    "geckodriver", find_geckodriver, "geckodriver", "the journey in Firefox", is_from_conda=True
)
WEBKIT = Tool("WebKitGTK", find_webkit_driver, "webkit2gtk-driver", "the journey in WebKit")
XVFB = Tool("Xvfb", find_xvfb, "xvfb", "the journey in WebKit")
TOOLS = (
    *(CHROMIUM, POSTGRES, REDIS, NGINX, WFRENCH, FC_SOLVE, NODE),
    *(FIREFOX, GECKODRIVER, WEBKIT, XVFB),
)


def install_missing(tools: Iterable[Tool] = TOOLS) -> list[Tool]:
    """Install what can be without a password, and return the tools that are still missing."""
    missing = [tool for tool in tools if not tool.find()]
    with ThreadPoolExecutor() as pool:
        conda = pool.submit(from_conda, [tool.package for tool in missing if tool.is_from_conda])
        from_apt([tool.package for tool in missing if not tool.is_from_conda])
        conda.result()
    return [tool for tool in missing if not tool.find()]


def from_apt(packages: list[str]) -> None:
    as_root = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if packages and on_path("apt-get") and (not as_root or on_path("sudo")):
        print(f"Installing {', '.join(packages)} with apt…", flush=True)
        apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "--yes"]
        for arguments in (["update"], ["install", "--no-install-recommends", *packages]):
            subprocess.run([*apt, *arguments], stdout=subprocess.DEVNULL, check=False)


def from_conda(packages: list[str]) -> None:
    if packages and on_path("micromamba"):
        print(f"Installing {', '.join(packages)} with micromamba…", flush=True)
        create = ["micromamba", "create", "--quiet", "--yes", f"--prefix={CONDA_PREFIX}"]
        subprocess.run([*create, "--channel=conda-forge", *packages], check=False)


if __name__ == "__main__":
    # Conda's tools go into the Python environment, which may not exist yet.
    install_missing([tool for tool in TOOLS if not tool.is_from_conda])
