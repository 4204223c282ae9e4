import time

PATIENCE = 120


def wait_until(condition, describe=lambda: "The wait timed out", patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, describe()
        time.sleep(0.05)
    return result
