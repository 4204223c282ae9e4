"""Make this release's backup: `python -m tests.backups`. Never remake a released one."""

import os
import tomllib
from pathlib import Path

if __name__ == "__main__":
    import django
    import time_machine
    from django.core.management import call_command
    from django.test import override_settings

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()

    from tests.site.conftest import Clock, paris

    from .club import furnish

    here = Path(__file__).parent
    version = tomllib.loads((here.parents[1] / "pyproject.toml").read_text())["project"]["version"]
    call_command("migrate", verbosity=0)
    with (
        # As on a real site, unlike the tests' quick one.
        override_settings(PASSWORD_HASHERS=django.conf.global_settings.PASSWORD_HASHERS),
        time_machine.travel(paris("12:00").timestamp(), tick=True) as traveller,
    ):
        furnish(Clock(traveller))
        call_command("backup", here / f"{version}.zip")
