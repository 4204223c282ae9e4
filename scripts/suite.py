"""Run the tests: against the running site, without it, on SQLite, and on PostgreSQL with Redis."""

import argparse
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from subprocess import PIPE, STDOUT

from . import services, tools

# Playwright's event loop disturbs other tests, and a process has one kind of database.
STAGES = {
    # In the order of their names: xdist would leave the long, single tests to the end.
    "live": ["tests/live", "--numprocesses=2", "--dist=loadfile", "--no-loadscope-reorder"],
    # The longest: in one process, it would end alone on one core.
    "sqlite": ["tests/site", "--numprocesses=2", "--dist=loadfile"],
    "postgres": ["tests/site"],
    "unit": [
        "tests/engines",
        "tests/project",
        "games/freecell/engine",
        "games/chevalet/engine",
        "games/chevalet/ratings",
        "docs",
    ],
}
# What locks, Redis or PostgreSQL's own SQL can break. The rest runs on them with --full.
QUICK_ON_POSTGRES = (
    *("arrivals", "attempts", "backups", "clock_set_back", "clocks", "closing", "duplicate_rooms"),
    *("duplicate_sockets", "exactly_once", "health", "move_cost", "opening", "outages", "outbox"),
    *("owners", "personal_data", "races", "ratings", "sessions", "sockets", "tables", "tokens"),
    *("analysis", "duplicate_alone", "meetings", "badges", "collection", "matchmaking", "drills"),
    *("progress", "first_owner"),
)
# The two short stages follow each other, so that all end at about the same time.
STAGES_AT_ONCE = 3
SECONDS_BETWEEN_REPORTS = 15
# pytest writes a character for each test, and ends each full line with how far it has got.
RESULTS = re.compile(rb"^(?:\S+\.(?:py|md) )?([.sxXFE]+) *(?:\[ *\d+%\])?$", re.MULTILINE)
SECTION = re.compile(rb"^=+ .* =+$", re.MULTILINE)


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
    with ThreadPoolExecutor(STAGES_AT_ONCE) as pool:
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
        if has_servers and stage in ("live", "postgres"):
            environment |= start_servers(stack)
        chosen = STAGES[stage]
        if stage == "postgres" and "--full" not in pytest_options:
            chosen = [f"tests/site/test_{name}.py" for name in QUICK_ON_POSTGRES]
        command = [sys.executable, "-m", "pytest", "-q", *chosen, *pytest_options]
        with subprocess.Popen(command, env=environment, stdout=PIPE, stderr=STDOUT) as run:
            assert run.stdout
            pipe = run.stdout.fileno()
            output = follow(stage, iter(lambda: os.read(pipe, 65536), b""))
    print(f"\nStage: {stage}\n{output}", end="", flush=True)
    return run.returncode == 0


def follow(stage: str, chunks: Iterable[bytes]) -> str:
    """Say how far a stage has got, now and then and at each failure. Return all its output.

    Stages run side by side, so their own output is printed whole, as each ends.
    """
    output, reported, reported_at = b"", (0, 0), time.monotonic()
    for chunk in chunks:
        output += chunk
        results = b"".join(RESULTS.findall(SECTION.split(output, maxsplit=1)[0]))
        done, failed = len(results), results.count(b"F") + results.count(b"E")
        is_time = time.monotonic() - reported_at >= SECONDS_BETWEEN_REPORTS
        if failed > reported[1] or (is_time and done > reported[0]):
            # Not in pytest's words, so that nothing takes this for its summary.
            print(f"[{stage}] tests so far: {done}, failures: {failed}\n", end="", flush=True)
            reported, reported_at = (done, failed), time.monotonic()
    return output.decode(errors="replace")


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
