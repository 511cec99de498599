"""faults.txt, as a person reads it."""

import sys

from motherdog import faults


def test_a_fault_is_one_line_of_160_characters_at_most():
    assert faults.describe("Tail: ", "too\nlong") == "Tail: too long"
    assert faults.describe("Tail: ", "x" * 999) == "Tail: " + "x" * 154


def test_a_damaged_log_starts_afresh():
    assert faults.merge(b"\xff\n", ["new"], 3) == b"new\n"


def test_the_oldest_lines_make_room_and_a_known_fault_changes_nothing():
    log = b"one fault\ntwo\nthree\n"
    assert faults.merge(log, ["one fault"], 3) == log
    assert faults.merge(log, ["four"], 3) == b"two\nthree\nfour\n"
    assert faults.merge(log, ["two", "four"], 4) == b"one fault\nthree\ntwo\nfour\n"


def test_an_exception_is_placed_at_its_last_line_in_extras_py_or_else_in_her_code(monkeypatch):
    def described(*paths):
        trace = "".join(f'  File "{path}", line {n}\n' for n, path in enumerate(paths, 1))

        def show(_error, file):  # This stands in for MicroPython's own, which CPython lacks.
            file.write(f"Traceback:\n{trace}OSError: 5\n")

        monkeypatch.setattr(sys, "print_exception", show, raising=False)
        return faults.describe("", OSError(5))

    in_extras = described("extras.py", "extras.py", "motherdog/parts/port.py")
    assert in_extras == 'OSError: 5 (File "extras.py", line 2)'
    assert described("loop.py", "dog.py", "parts/runner.py") == 'OSError: 5 (File "dog.py", line 2)'
    assert described() == "OSError: 5"


def test_damaged_sounds_neither_push_other_faults_out_nor_churn_a_full_log():
    log = b"a bug\n/voice/a.woof: bad\n/voice/b.woof: bad\n"
    assert faults.merge(log, ["/voice/c.woof: bad"], 2) == log
    assert faults.merge(log, ["/voice/c.woof: bad"], 3) == log + b"/voice/c.woof: bad\n"
