import sys
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
from django.db import connection

from accounts.shared.refusals import Refusal
from tests.waiting import wait_until

# Where SQLite's writers wait for each other.
WAITS_FOR_SQLITE = "_wait_for_turn"
BLOCKED = "SELECT pid FROM pg_stat_activity WHERE pg_blocking_pids(pid) <> '{}'"


class Racer:
    def __init__(self, call, write, go):
        self.call, self.write, self.go = call, write, go
        self.state, self.thread, self.backend = "running", None, None

    def run(self):
        self.thread = threading.get_ident()
        try:
            with connection.execute_wrapper(self.pause_before_writing):
                self.call()
        except Refusal as refusal:
            return refusal.code
        finally:
            connection.close()
            self.state = "done"

    def pause_before_writing(self, execute, sql, *rest):
        if connection.vendor == "postgresql":
            self.backend = connection.connection.info.backend_pid
        if sql.startswith(self.write) and not self.go.is_set():
            self.state = "paused"
            self.go.wait()
        return execute(sql, *rest)

    def functions(self):
        frame = sys._current_frames().get(self.thread)
        return [each.f_code.co_name for each, _ in traceback.walk_stack(frame)] if frame else []


def together(*calls, write=("INSERT", "UPDATE"), waits_in=WAITS_FOR_SQLITE):
    """Run the calls at once, in the worst order: all read, then all write.

    Each pauses before its first statement that begins with `write`. They go on once every one has
    paused, ended, or is seen to wait for a paused one: on a lock, or in the function `waits_in`.
    No timer decides that. Returns each call's refusal code, or None, sorted.
    """
    go = threading.Event()
    racers = [Racer(call, write, go) for call in calls]
    # The pool has just enough connections for twenty.
    connection.close()
    with ExitStack() as stack, ThreadPoolExecutor(len(calls)) as pool:
        monitor = None
        if connection.vendor == "postgresql":
            options = connection.get_connection_params()
            monitor = stack.enter_context(psycopg.connect(**options, autocommit=True))

        def none_can_advance():
            states = {racer: racer.state for racer in racers}
            running = [racer for racer in racers if states[racer] == "running"]
            if running and "paused" not in states.values():
                return False
            blocked = {pid for (pid,) in monitor.execute(BLOCKED)} if monitor else ()
            waits = {WAITS_FOR_SQLITE, waits_in}
            return all(it.backend in blocked or waits & set(it.functions()) for it in running)

        results = [pool.submit(racer.run) for racer in racers]
        try:
            wait_until(none_can_advance, lambda: [(it.state, it.functions()[:4]) for it in racers])
        finally:
            go.set()
        return sorted((result.result() for result in results), key=str)
