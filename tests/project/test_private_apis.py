"""The undocumented parts of libraries that we use. After an upgrade, a failure names what moved."""

import inspect
import re
import tomllib
from importlib.metadata import version
from pathlib import Path
from pkgutil import resolve_name

import pytest

ROOT = Path(__file__).parents[2]
SQLITE = "django.db.backends.sqlite3.base:DatabaseWrapper"
COMPILER = "django.db.models.sql.compiler:SQLCompiler"
ALLAUTH = "allauth.account.adapter:DefaultAccountAdapter"
PUBSUB = "channels_redis.pubsub:RedisPubSub"
# By library: what we call or override, then its arguments, then what its source must still name.
USES = {
    "django": [
        (f"{SQLITE}._start_transaction_under_autocommit", "self", ""),
        (f"{SQLITE}._commit", "self", ""),
        (f"{SQLITE}._rollback", "self", ""),
        (f"{SQLITE}._close", "self", ""),
        (f"{COMPILER}.setup_query", "self with_col_aliases", "klass_info annotation_col_map"),
        (f"{COMPILER}.get_converters", "self expressions", ""),
        (f"{COMPILER}.apply_converters", "self rows converters", ""),
        ("django.db.models.query:get_related_populators", "klass_info select db", ""),
        ("django.contrib.auth.base_user:AbstractBaseUser.set_password", None, "self._password"),
        (
            "django.contrib.auth.tokens:PasswordResetTokenGenerator._make_hash_value",
            "self user timestamp",
            "",
        ),
    ],
    "channels": [
        ("channels.layers:InMemoryChannelLayer._clean_expired", "self", ""),
        ("channels.layers:InMemoryChannelLayer.receive", "self channel", "self.channels"),
        ("channels.layers:InMemoryChannelLayer.group_add", "self group channel", "self.groups"),
        ("channels.consumer:AsyncConsumer.dispatch", "self message", "get_handler_name"),
    ],
    "channels-redis": [
        (f"{PUBSUB}ChannelLayer._get_layer", "self", ""),
        (f"{PUBSUB}LoopLayer.__init__", None, "self._shards self.channels self.groups"),
        (f"{PUBSUB}LoopLayer._get_shard", "self channel_or_group_name", "self._shards"),
        (f"{PUBSUB}LoopLayer._get_group_channel_name", "self group", "__group__"),
    ],
    "kombu": [
        ("kombu.transport.memory:Channel._get", "self queue timeout", "_queue_for"),
        ("kombu.transport.redis:Channel", None, "connection_class_ssl socket_connect_timeout"),
    ],
    "celery": [
        ("celery.worker.consumer:Consumer.ensure_connected", "self conn", ""),
        ("celery.worker:state", None, "active_requests"),
        ("celery.beat:Scheduler.apply_entry", "self entry producer", "apply_async"),
        ("celery.schedules:BaseSchedule.now", "self", "nowfun"),
    ],
    "django-allauth": [
        (f"{ALLAUTH}._get_login_attempts_cache_key", "self request credentials", ""),
        (f"{ALLAUTH}._delete_login_attempts_cached_email", "self request credentials", ""),
        ("allauth.core.ratelimit:consume", None, "action key"),
    ],
    "drf-spectacular": [
        ("drf_spectacular.openapi:AutoSchema._get_pagination_parameters", "self", ""),
        (
            "drf_spectacular.openapi:AutoSchema._map_basic_serializer",
            "self serializer direction",
            "",
        ),
    ],
    "uvicorn": [
        ("uvicorn:Server.on_tick", "self counter", ""),
        ("uvicorn.server:ServerState", None, "self.connections"),
        ("uvicorn.protocols.http.httptools_impl:HttpToolsProtocol.data_received", "self data", ""),
        (
            "uvicorn.protocols.websockets.websockets_sansio_impl:WebSocketsSansIOProtocol",
            None,
            "data_received",
        ),
    ],
}
EVERY_USE = [use for uses in USES.values() for use in uses]


@pytest.mark.parametrize(("path", "arguments", "names"), EVERY_USE, ids=[it[0] for it in EVERY_USE])
def test_it_has_not_moved(path, arguments, names):
    found = resolve_name(path)

    if arguments:
        assert list(inspect.signature(found).parameters) == arguments.split()
    assert [name for name in names.split() if name not in inspect.getsource(found)] == []


@pytest.mark.parametrize("library", USES)
def test_its_library_is_held_to_the_tested_minor_version_and_the_manual_says_why(library):
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    major, minor = map(int, version(library).split(".")[:2])

    assert f"{library}>={major}.{minor},<{major}.{minor + 1}" in (
        re.sub(r"\[.*\]", "", line) for line in declared
    )
    assert f"| `{library}` |" in (ROOT / "docs/developing/dependencies.md").read_text()
