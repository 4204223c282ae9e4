"""The `veillee` command: Django's own, where `serve` is the default."""

import io
import os
import sys
from importlib.metadata import version

MIGRATING_COMMANDS = ("serve", "prepare", "demo", "migrate", "restore")


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    program, *arguments = sys.argv
    if arguments == ["--version"]:
        print(f"Veillée {version('veillee')}")
        return
    if not arguments or arguments[0].startswith(("--host", "--port", "--open")):
        arguments.insert(0, "serve")
    execute([program, *arguments])


def execute(arguments: list[str]) -> None:
    """Run a command. If it fails for want of a working database, say so in one line."""
    # Imported here because the children that compute bots' moves load this module too.
    from django.core.management import CommandError, execute_from_command_line
    from django.db import Error

    # Redirected on Windows, the output has no sign for a QR code, nor for some names.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        execute_from_command_line(arguments)
    except Error:
        from config.runtime.commands import require_database

        try:
            require_database(is_migrated=arguments[1] not in MIGRATING_COMMANDS)
        except CommandError as cause:
            sys.exit(f"CommandError: {cause}")
        raise
