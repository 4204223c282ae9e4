from typing import Any

from config import static_files
from config.runtime.commands import WritingCommand, require_servers
from config.runtime.preparing import prepare_storage


class Command(WritingCommand):
    help = "Back up and migrate the database, and build the lexicon and the static files."

    def handle(self, *args: Any, **options: Any) -> None:
        require_servers()
        prepare_storage(self.stdout.write)
        static_files.gather()
