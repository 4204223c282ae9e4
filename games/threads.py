from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync
from django.conf import settings

P = ParamSpec("P")
T = TypeVar("T")

_executor = ThreadPoolExecutor(settings.SOCKET_THREADS, thread_name_prefix="sockets")


async def in_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Use the database from async code.

    Channels' default is a single thread, where one slow query would freeze every socket.
    """
    call = DatabaseSyncToAsync(function, thread_sensitive=False, executor=_executor)
    return await call(*args, **kwargs)
