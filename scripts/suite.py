"""Run the tests: on SQLite, on PostgreSQL with Redis, then against the running site."""

import argparse
import os
import subprocess
import sys
from contextlib import ExitStack

from . import services, tools

# Playwright's event loop disturbs other tests, and a process has one kind of database.
STAGES = {
    "sqlite": [
        "tests/engines",
        "tests/site",
        "games/freecell/engine",
        "games/chevalet/engine",
        "docs",
    ],
    "postgres": ["tests/site"],
    "live": ["tests/live"],
}


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="scripts/test", description=__doc__, epilog="Other options go to pytest."
    )
    parser.add_argument("--full", action="store_true", help="add the long runs")
    parser.add_argument("--stage", choices=STAGES, action="append", help="run only this stage")
    options, pytest_options = parser.parse_known_args()
    if options.full:
        pytest_options.append("--full")

    missing = tools.install_missing()
    if missing and os.environ.get("CI"):
        print(*(f"FAILED: {tool.absence}" for tool in missing), sep="\n")
        return 1

    with ExitStack() as stack:
        production = {}
        if (postgres := tools.find_postgres()) and (redis := tools.find_redis()):
            production = {
                "DATABASE_URL": stack.enter_context(services.postgres_server(postgres)),
                "REDIS_URL": stack.enter_context(services.redis_server(redis)),
            }
        stages = [stage for stage in options.stage or STAGES if production or stage != "postgres"]
        failed = [stage for stage in stages if not passes(stage, production, pytest_options)]

    for tool in missing:
        print(f"SKIPPED: {tool.absence}")
    print(f"FAILED: {', '.join(failed)}" if failed else f"Stages passed: {', '.join(stages)}")
    return 1 if failed else 0


def passes(stage: str, production: dict[str, str], pytest_options: list[str]) -> bool:
    print(f"\nStage: {stage}", flush=True)
    # The tests read only these names, so they can never touch an owner's real database.
    servers = {f"VEILLEE_TEST_{name}": url for name, url in production.items()}
    environment = {**os.environ, **servers, "VEILLEE_TEST_STAGE": stage}
    command = [sys.executable, "-m", "pytest", "-q", *STAGES[stage], *pytest_options]
    return subprocess.run(command, env=environment, check=False).returncode == 0


if __name__ == "__main__":
    sys.exit(main())
