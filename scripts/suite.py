"""Run the tests: against the running site, on SQLite, and on PostgreSQL with Redis."""

import argparse
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from subprocess import PIPE, STDOUT

from . import services, tools

# Playwright's event loop disturbs other tests, and a process has one kind of database.
STAGES = {
    "live": ["tests/live", "--numprocesses=2", "--dist=loadfile"],
    "sqlite": [
        "tests/engines",
        "tests/project",
        "tests/site",
        "games/freecell/engine",
        "games/chevalet/engine",
        "games/chevalet/ratings",
        "docs",
    ],
    "postgres": ["tests/site"],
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

    has_servers = not {tools.POSTGRES, tools.REDIS} & set(missing)
    stages = [stage for stage in options.stage or STAGES if has_servers or stage != "postgres"]
    print(f"Running side by side: {', '.join(stages)}…", flush=True)
    with ThreadPoolExecutor() as pool:
        verdicts = list(pool.map(lambda stage: passes(stage, has_servers, pytest_options), stages))

    for tool in missing:
        print(f"SKIPPED: {tool.absence}")
    failed = [stage for stage, passed in zip(stages, verdicts, strict=True) if not passed]
    print(f"FAILED: {', '.join(failed)}" if failed else f"Stages passed: {', '.join(stages)}")
    return 1 if failed else 0


def passes(stage: str, has_servers: bool, pytest_options: list[str]) -> bool:
    with ExitStack() as stack:
        environment = {**os.environ, "VEILLEE_TEST_STAGE": stage}
        # The tests start dozens of processes, which would each compile the whole project.
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        if has_servers and stage != "sqlite":
            environment |= start_servers(stack)
        command = [sys.executable, "-m", "pytest", "-q", *STAGES[stage], *pytest_options]
        run = subprocess.run(
            command, env=environment, text=True, stdout=PIPE, stderr=STDOUT, check=False
        )
    print(f"\nStage: {stage}\n{run.stdout}", end="", flush=True)
    return run.returncode == 0


def start_servers(stack: ExitStack) -> dict[str, str]:
    postgres, redis = tools.find_postgres(), tools.find_redis()
    assert postgres
    assert redis
    # The tests read only these names, so they can never touch an owner's real database.
    return {
        "VEILLEE_TEST_DATABASE_URL": stack.enter_context(services.postgres_server(postgres)).url,
        "VEILLEE_TEST_REDIS_URL": stack.enter_context(services.redis_server(redis)).url,
    }


if __name__ == "__main__":
    sys.exit(main())
