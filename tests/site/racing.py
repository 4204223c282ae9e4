import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.db import connection

from accounts.shared.refusals import Refusal


def together(*calls, write=("INSERT", "UPDATE")):
    """Run the calls at once, in the worst order: all read, then all write.

    Each waits for the others before its first statement that begins with `write`. Where a lock
    keeps them from getting that far, the wait runs out. Returns each call's refusal code, or None,
    sorted.
    """
    have_read = threading.Barrier(min(len(calls), 10), timeout=1)

    def run(call):
        has_written = False

        def pause(execute, sql, *rest):
            nonlocal has_written
            if sql.startswith(write) and not has_written:
                has_written = True
                with suppress(threading.BrokenBarrierError):
                    have_read.wait()
            return execute(sql, *rest)

        try:
            with connection.execute_wrapper(pause):
                call()
        except Refusal as refusal:
            return refusal.code
        finally:
            connection.close()

    # The pool has just enough connections for twenty.
    connection.close()
    with ThreadPoolExecutor(len(calls)) as pool:
        return sorted(pool.map(run, calls), key=str)
