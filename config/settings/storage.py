"""The database, the cache, the channel layer and the broker."""

import ssl
from typing import Any

import environ

from config.backends.postgres import WatchedConnection

from . import variables
from .environment import DATA_DIR

_database_url = variables.url(
    "DATABASE_URL", ("postgres", "postgresql"), "postgres://user:password@host:5432/name"
)
DATABASES: dict[str, dict[str, Any]] = {
    "default": environ.Env.db_url_config(_database_url)
    if _database_url
    else {"ENGINE": "config.backends.sqlite3", "NAME": DATA_DIR / "veillee.sqlite3"}
}
if not DATABASES["default"]["NAME"]:
    variables.stop("DATABASE_URL", "names no database, as in postgres://user:password@host/name.")
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # Opening a connection costs more than most pages, and requests run on a few lasting threads.
    DATABASES["default"]["CONN_MAX_AGE"] = None
    DATABASES["default"]["OPTIONS"] = {
        # SQLite ignores row locks, so each transaction takes the write lock as it begins.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL",
    }
else:
    # For a machine that has vanished from the network. DATABASE_URL may set any of them.
    DATABASES["default"]["OPTIONS"] = {
        "connect_timeout": 5,
        "keepalives_idle": 10,
        "keepalives_interval": 5,
        "tcp_user_timeout": 20_000,
        **DATABASES["default"].get("OPTIONS", {}),
    }
    DATABASES["default"]["OPTIONS"]["pool"] = {
        "connection_class": WatchedConnection,
        "min_size": 1,
        "max_size": 20,
        "timeout": 10,
        # Start afresh every 2 s. Left to back off, the pool would return minutes after PostgreSQL.
        "reconnect_timeout": 2,
        "reconnect_failed": lambda pool: pool.check(),
    }
    # PostgreSQL then plans a frequent query once, which takes a third off the time of a move.
    DATABASES["default"]["OPTIONS"] |= {"server_side_binding": True, "prepare_threshold": 5}

# Threads that serve sockets; fewer than the pool, so that pages still find a connection.
SOCKET_THREADS = 8

REDIS_URL = variables.url("REDIS_URL", ("redis", "rediss"), "redis://host:6379/0")
CHANNEL_LAYERS: dict[str, dict[str, Any]]
if REDIS_URL:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": {"pool_class": "config.backends.circuit_breaker.ConnectionPool"},
        }
    }
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "config.backends.channel_layers.RedisLayer",
            "CONFIG": {"url": REDIS_URL},
        }
    }
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT = "config.backends.broker:RedisTransport"
    if REDIS_URL.lower().startswith("rediss:"):
        # Kombu reads the scheme only for its own transport. Options in the URL replace this one.
        CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED}
    # A move that sends a task must not wait for a broker that is away.
    CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0}
else:
    # By default it keeps 300 entries, and a busy minute would push out what the limits count.
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 20_000},
        }
    }
    CHANNEL_LAYERS = {"default": {"BACKEND": "config.backends.channel_layers.ThreadSafeLayer"}}
    CELERY_BROKER_URL = "memory://localhost/"
    CELERY_BROKER_TRANSPORT = "config.backends.broker:Transport"
