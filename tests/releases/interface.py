"""List what outside programs may rely on, a line for each.

At a release: `python -m tests.releases.interface > tests/releases/VERSION.txt`.
"""

import inspect
import os
from importlib import import_module
from pathlib import Path

import django

PACKAGES = ("accounts", "championship", "config", "games")
LIBRARY_SETTINGS = ("ACCOUNT_", "CELERY_", "MFA_")


def interface():
    return sorted({*api(), *commands(), *settings(), *routes(), *modules(), *engine_names()})


def api():
    from drf_spectacular.generators import SchemaGenerator

    schema = SchemaGenerator().get_schema(public=True)

    def fields(node, place):
        if name := node.get("$ref", "").rpartition("/")[2]:
            yield f"{place} is {name}"
        for choice in (*node.get("oneOf", ()), *node.get("allOf", ())):
            yield from fields(choice, place)
        if "type" in node:
            types = node["type"] if isinstance(node["type"], list) else [node["type"]]
            yield f"{place} is {' or '.join(types)}"
        yield from (f"{place} may be {value}" for value in node.get("enum", ()))
        yield from fields(node["items"], f"{place}[]") if "items" in node else ()
        for name, child in node.get("properties", {}).items():
            yield from fields(child, f"{place}.{name}")

    for name, component in schema["components"]["schemas"].items():
        yield from fields(component, f"api {name}")
        if component.get("additionalProperties") is False:
            yield from (f"api {name} requires {it}" for it in component.get("required", ()))
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            place = f"api {method.upper()} {path}"
            yield f"{place} is {operation['operationId']}"
            for parameter in operation.get("parameters", ()):
                yield f"{place} takes {parameter['name']}"
                yield from [f"{place} requires {parameter['name']}"] * ("required" in parameter)
            bodies = {"body": operation.get("requestBody", {}), **operation["responses"]}
            for role in bodies.keys() - {"429", "default"}:
                yield f"{place} has {role}"
                for content in bodies[role].get("content", {}).values():
                    yield from fields(content["schema"], f"{place} {role}")


def commands():
    from django.core.management import BaseCommand, get_commands, load_command_class

    def flags(command):
        actions = command.create_parser("", "")._actions
        return {flag for action in actions for flag in action.option_strings or [action.dest]}

    for name, app in get_commands().items():
        if app.startswith(PACKAGES):
            yield f"command {name}"
            own = flags(load_command_class(app, name)) - flags(BaseCommand())
            yield from (f"command {name} {flag}" for flag in own)


def settings():
    from django.conf import global_settings

    import config.settings

    yield from (f"variable {name}" for name in config.settings.variables.names_read)
    for name in set(vars(config.settings)) - set(vars(global_settings)):
        if name.isupper() and not name.startswith(LIBRARY_SETTINGS):
            yield f"setting {name}"


def routes():
    from django.urls import get_resolver

    from config import api_urls, asgi

    def walk(patterns, prefix=""):
        for each in patterns:
            if hasattr(each, "url_patterns"):
                yield from walk(each.url_patterns, f"{prefix}{each.pattern}")
            else:
                yield f"{prefix}{each.pattern}"

    yield from (f"route /{path}" for path in walk(get_resolver().url_patterns))
    sockets = walk([*asgi.page_routes, *api_urls.socket_routes])
    yield from (f"socket {path}" for path in sockets if path)


def module_names():
    for package in PACKAGES:
        folder = Path(import_module(package).__file__).parent
        for path in folder.rglob("*.py"):
            yield ".".join(path.relative_to(folder.parent).with_suffix("").parts).removesuffix(
                ".__init__"
            )


def modules():
    return (f"module {name}" for name in module_names())


def engine_names():
    """Each name that an engine's package exports, with its methods and their arguments."""

    def arguments(function, place):
        for index, each in enumerate(inspect.signature(function).parameters.values()):
            position = "by name" if each.kind is each.KEYWORD_ONLY else f"at {index}"
            yield f"{place} takes {each.name} {position}"
            if each.default is each.empty and each.kind not in (
                each.VAR_KEYWORD,
                each.VAR_POSITIONAL,
            ):
                yield f"{place} requires {each.name}"

    for name in module_names():
        if ".engine" not in name:
            continue
        module = import_module(name)
        for exported in getattr(module, "__all__", ()):
            value, place = getattr(module, exported), f"engine {name}:{exported}"
            yield f"{place} is there"
            if inspect.isfunction(value):
                yield from arguments(value, place)
            for attribute in vars(value) if inspect.isclass(value) else ():
                if attribute == "__init__" or not attribute.startswith("_"):
                    yield f"{place}.{attribute} is there"
                    member = getattr(value, attribute, None)
                    if inspect.isfunction(member) or inspect.ismethod(member):
                        yield from arguments(member, f"{place}.{attribute}")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    print(*interface(), sep="\n")
