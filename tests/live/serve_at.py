"""`serve` on a clock of its own, which runs on from the time in a file.

SIGUSR1 sets the clock from the file again. SIGUSR2 does too, as if that time had really passed.
"""

import signal
import sys
import time
from pathlib import Path
from types import SimpleNamespace

if __name__ == "__main__":
    import time_machine
    from django.core.management import execute_from_command_line

    from config.runtime import worker_heartbeat

    clock = Path(sys.argv[1])
    traveller = time_machine.travel(float(clock.read_text()), tick=True).start()
    skipped = []
    worker_heartbeat.time = SimpleNamespace(monotonic=lambda: time.monotonic() + sum(skipped))

    def jump(number, _frame):
        moment = float(clock.read_text())
        if number == signal.SIGUSR2:
            skipped.append(moment - time.time())
        traveller.move_to(moment)
        clock.unlink()

    signal.signal(signal.SIGUSR1, jump)
    signal.signal(signal.SIGUSR2, jump)
    execute_from_command_line(["manage.py", *sys.argv[2:]])
