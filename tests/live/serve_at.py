"""`serve` on a clock of its own, which runs on from the time in a file. SIGUSR1 reads it again."""

import signal
import sys
from pathlib import Path

if __name__ == "__main__":
    import time_machine
    from django.core.management import execute_from_command_line

    clock = Path(sys.argv[1])
    traveller = time_machine.travel(float(clock.read_text()), tick=True).start()

    def jump(*_):
        traveller.move_to(float(clock.read_text()))
        clock.unlink()

    signal.signal(signal.SIGUSR1, jump)
    execute_from_command_line(["manage.py", *sys.argv[2:]])
