from scripts import suite

FAILING = """
import pathlib, time

def test_passes(): pass
def test_fails(): assert False

def test_waits_until_the_failure_is_reported():
    for _ in range(3000):
        if pathlib.Path(__file__).with_name("reported").exists():
            return
        time.sleep(0.01)
    assert False
"""


def test_a_failure_is_reported_while_its_stage_runs_and_pytest_has_the_last_word(
    monkeypatch, tmp_path
):
    (tmp_path / "test_it.py").write_text(FAILING)
    printed = []

    def note(text, **options):
        printed.append(text)
        (tmp_path / "reported").touch()

    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(suite.STAGES, "sqlite", ["test_it.py"])
    monkeypatch.setattr(suite, "print", note, raising=False)

    assert not suite.passes("sqlite", False, [])

    assert printed[0] == "[sqlite] tests so far: 2, failures: 1\n"
    assert printed[-1].splitlines()[-1].startswith("1 failed, 2 passed in ")


def test_progress_counts_tests_and_not_what_they_print(monkeypatch, capsys):
    monkeypatch.setattr(suite, "SECONDS_BETWEEN_REPORTS", 0)
    chunks = [b"bringing up nodes...\n..", b"s  [ 75%]\n.", b"\n=== warnings ===\nE\n...\n"]

    assert suite.follow("live", chunks) == b"".join(chunks).decode()

    assert capsys.readouterr().out.splitlines() == [
        "[live] tests so far: 2, failures: 0",
        "[live] tests so far: 4, failures: 0",
    ]
