"""Keeps the import paths of modules that have moved. The project itself uses only the new ones."""

import pkgutil
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

# A package's submodules follow it, unless they have a line of their own.
MOVED = {
    "accounts.addresses": "accounts.shared.client_ip",
    "accounts.admin_base": "accounts.shared.admin_base",
    "accounts.admin_lists": "accounts.shared.admin_lists",
    "accounts.allowances": "accounts.shared.rate_limits",
    "accounts.api.shapes": "accounts.api.serializers",
    "accounts.broadcast": "accounts.shared.broadcast",
    "accounts.deletion": "accounts.privacy.deletion",
    "accounts.dossier": "accounts.privacy.registry",
    "accounts.entrance": "accounts.login",
    "accounts.entrance.letters": "accounts.login.emails",
    "accounts.evenings": "accounts.shared.closing_time",
    "accounts.flags": "accounts.privacy.flags",
    "accounts.http": "accounts.shared.http",
    "accounts.imitations": "accounts.reserved_names",
    "accounts.mentions": "accounts.privacy.mentions",
    "accounts.outages": "accounts.shared.outages",
    "accounts.prepared": "accounts.shared.prepared",
    "accounts.refusals": "accounts.shared.refusals",
    "accounts.reset_links": "accounts.login.reset_links",
    "accounts.sessions": "accounts.login.sessions",
    "accounts.stale_forms": "accounts.login.stale_forms",
    "accounts.two_factor": "accounts.login.two_factor",
    "championship.api.shapes": "championship.api.serializers",
    "config.admin_requests": "config.middleware.admin_requests",
    "config.admission": "config.middleware.request_queues",
    "config.api": "config.views.api",
    "config.bodies": "config.middleware.body_limit",
    "config.broker": "config.backends.broker",
    "config.busy": "config.middleware.busy",
    "config.circuit_breaker": "config.backends.circuit_breaker",
    "config.clock": "config.runtime.clock_set_back",
    "config.disk": "config.health.disk",
    "config.languages": "config.middleware.languages",
    "config.layers": "config.backends.channel_layers",
    "config.lifespan": "config.runtime.lifespan",
    "config.origin": "config.middleware.origin",
    "config.outages": "config.middleware.outages",
    "config.postgres": "config.backends.postgres",
    "config.pubsub": "config.backends.pubsub",
    "config.pulse": "config.runtime.worker_heartbeat",
    "config.repeated_forms": "config.middleware.repeated_forms",
    "config.site_lock": "config.runtime.site_lock",
    "config.snapshot": "config.backups.snapshot",
    "config.sqlite3": "config.backends.sqlite3",
    "games.api.shapes": "games.api.serializers",
    "games.asides": "games.advice",
    "games.chevalet.api.shapes": "games.chevalet.api.serializers",
    "games.consumers.pace": "games.consumers.rate_limits",
    "games.consumers.watcher": "games.consumers.poller",
    "games.crowding": "games.game_limits",
    "games.freecell.api.shapes": "games.freecell.api.serializers",
    "games.messages": "games.protocol",
}
# What an old path held under another name, or that has gone to another module.
RENAMED = {
    "config.pulse": {"WorkerPulse": "config.runtime.worker_heartbeat:WorkerHeartbeat"},
    "games.asides": {"say": "games.phrases:say"},
    "games.consumers.watcher": {
        "Watcher": "games.consumers.poller:Poller",
        "watcher": "games.consumers.poller:poller",
    },
}


def new_path(old: str) -> str | None:
    if old in MOVED:
        return MOVED[old]
    package, _, name = old.rpartition(".")
    return f"{MOVED[package]}.{name}" if package in MOVED else None


class MovedModuleImporter:
    """Makes an old path give the very module at the new one, so that it is loaded only once."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if new_path(name) else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, placeholder: ModuleType) -> None:
        old = placeholder.__name__
        module = sys.modules[old] = import_module(new_path(old) or old)
        for name, path in RENAMED.get(old, {}).items():
            setattr(module, name, pkgutil.resolve_name(path))
        if old.endswith(".shapes"):
            for name, value in vars(module).copy().items():
                vars(module).setdefault(name.removesuffix("Serializer"), value)


sys.meta_path.insert(0, MovedModuleImporter())
