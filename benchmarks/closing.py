"""Time a round's closing and its ranking page at three sizes, in a throw-away SQLite database.

With DATABASE_URL set, it uses a test database on that server instead.
"""

import json
import os
import tempfile

import django

SIZES = (10, 1_000, 10_000)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(VEILLEE_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()
        # Only now, as it imports the models.
        from .closing_site import measure

        results = measure(folder, SIZES)
    small, middle, large = (results[size] for size in SIZES)
    summary = {
        "closing_seconds": large["closing_seconds"],
        "closing_ratio_to_a_tenth": round(large["closing_seconds"] / middle["closing_seconds"], 1),
        "page_ratios_to_ten_players": {
            name: round(large[name] / small[name], 2) for name in ("open_page_ms", "closed_page_ms")
        },
    }
    print(json.dumps({"by_players": results, **summary}, indent=2))


if __name__ == "__main__":
    main()
