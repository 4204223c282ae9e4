import threading
from typing import Any

from django.db.backends.sqlite3 import base

# By database file.
_turns: dict[str, threading.Lock] = {}


class DatabaseWrapper(base.DatabaseWrapper):
    """Django's SQLite, where the transactions of one process wait for each other in line.

    SQLite alone has them sleep and try again, for up to 100 ms at a time, while newcomers pass.
    Its own lock still decides who writes.
    """

    turn: "threading.Lock | None" = None

    def _start_transaction_under_autocommit(self) -> None:
        turn = _turns.setdefault(str(self.settings_dict["NAME"]), threading.Lock())
        if turn.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
            self.turn = turn
        try:
            _stock._start_transaction_under_autocommit(self)
        except BaseException:
            self._end_turn()
            raise

    def _commit(self) -> None:
        # If it fails, a rollback follows.
        _stock._commit(self)
        self._end_turn()

    def _rollback(self) -> None:
        try:
            _stock._rollback(self)
        finally:
            self._end_turn()

    def _close(self) -> None:
        try:
            _stock._close(self)
        finally:
            self._end_turn()

    def _end_turn(self) -> None:
        turn, self.turn = self.turn, None
        if turn:
            turn.release()


# Its type stubs leave out these methods.
_stock: Any = base.DatabaseWrapper
