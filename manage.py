#!/usr/bin/env python3
import os
import sys

if __name__ == "__main__":
    # Imported here because the child that computes bots' moves loads this file too.
    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    execute_from_command_line(sys.argv)
