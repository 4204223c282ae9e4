import pytest
from django.core.management import call_command

from config.secret import kept_secret
from games.chevalet import wording as chevalet
from games.chevalet.engine import IllegalPlay
from games.freecell import wording as freecell
from games.freecell.engine import IllegalMove


def test_no_migration_is_missing(capsys):
    call_command("makemigrations", "--check", "--dry-run")

    assert "No changes detected" in capsys.readouterr().out


def test_the_secret_is_made_once_and_kept_private(tmp_path):
    path = tmp_path / "secret-key"

    assert kept_secret(path) == kept_secret(path) != kept_secret(tmp_path / "other")
    assert len(kept_secret(path)) >= 50
    assert path.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(("base", "wording"), [(IllegalMove, freecell), (IllegalPlay, chevalet)])
def test_every_plain_error_of_an_engine_has_its_own_message(base, wording):
    plain = [error() for error in base.__subclasses__() if "__init__" not in vars(error)]

    refusals = [wording.refusal_for(error) for error in plain]

    assert len({r.code for r in refusals}) == len({r.message for r in refusals}) == len(plain)
