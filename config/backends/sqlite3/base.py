import threading
from collections.abc import Callable
from typing import Any

from django.db.backends.sqlite3 import base

# By database file.
_turns: dict[str, threading.Lock] = {}


class DatabaseWrapper(base.DatabaseWrapper):
    """Django's SQLite, where the writers of one process wait for each other in line.

    SQLite alone has them sleep and try again, for up to 100 ms at a time, while newcomers pass.
    Its own lock still decides who writes.
    """

    turn: "threading.Lock | None" = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._write_in_turn)

    def _write_in_turn(self, execute: Callable[..., Any], sql: str, *args: Any) -> Any:
        if self.connection.in_transaction or not sql.startswith(("INSERT", "UPDATE", "DELETE")):
            return execute(sql, *args)
        self._wait_for_turn()
        try:
            return execute(sql, *args)
        finally:
            self._end_turn()

    def _start_transaction_under_autocommit(self) -> None:
        self._wait_for_turn()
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

    def _wait_for_turn(self) -> None:
        turn = _turns.setdefault(str(self.settings_dict["NAME"]), threading.Lock())
        if turn.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
            self.turn = turn

    def _end_turn(self) -> None:
        turn, self.turn = self.turn, None
        if turn:
            turn.release()


# Its type stubs leave out these methods.
_stock: Any = base.DatabaseWrapper
