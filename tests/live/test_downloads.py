"""Files that are sent in several chunks, as a browser saves them."""

import json

from accounts import ledger
from accounts.models import Entry
from accounts.views.leaving import PIECES_A_CHUNK
from config.backups.reading import checked_backup
from config.views.desk import BYTES_A_CHUNK
from tests.playing import new_player


def saved_by(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path()


def test_the_backup_that_an_owner_downloads_is_whole(visit):
    owner = new_player("Hortense prudente", is_staff=True, is_superuser=True)

    path = saved_by(visit(owner, "/desk/"), "Télécharger une sauvegarde")

    assert path.stat().st_size > BYTES_A_CHUNK
    with checked_backup(path) as backup:
        assert backup.manifest.tables["accounts_player"].rows > 0


def test_a_long_history_is_downloaded_whole(visit):
    player = new_player("Joueuse assidue")
    for number in range(PIECES_A_CHUNK):
        ledger.post(player.pk, 1, Entry.Reason.ADJUSTMENT, f"{player.pk}:{number}", "cadeau")

    path = saved_by(visit(player, "/preferences/delete/"), "Télécharger")

    assert json.dumps(json.loads(path.read_bytes())).count("cadeau") == PIECES_A_CHUNK
