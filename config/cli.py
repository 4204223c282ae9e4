"""The `veillee` command: Django's own, where `serve` is the default."""

import os
import sys
from importlib.metadata import version


def main() -> None:
    # Imported here because the children that compute bots' moves load this module too.
    from django.core.management import execute_from_command_line

    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    program, *arguments = sys.argv
    if arguments == ["--version"]:
        print(f"Veillée {version('veillee')}")
        return
    if not arguments or arguments[0].startswith(("--host", "--port")):
        arguments.insert(0, "serve")
    execute_from_command_line([program, *arguments])
