"""Writes wait their turn, and the fault log stays short."""

import errno
from unittest.mock import Mock

import pytest

from motherdog import files
from motherdog.drivers import store


@pytest.fixture(autouse=True)
def flash(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(files, "DRAFT", "draft")
    monkeypatch.setattr(files, "FAULTS", "faults")


def test_a_file_reads_as_it_will_be_before_it_is_written_and_one_is_written_at_a_time():
    waiting = store.Store()
    waiting.write_later("a", b"1")
    waiting.write_later("b", b"2")
    assert (waiting.read("a"), files.read("a")) == (b"1", b"")
    assert [waiting.write_one() for _ in range(3)] == [True, True, False]
    assert (waiting.read("a"), files.read("b")) == (b"1", b"2")


def test_the_first_ten_different_faults_are_kept_in_their_order():
    log = store.Store()
    for fault in "zyzxwvutsrqponm":
        log.log(fault)
    assert log.fault_log().split() == [bytes([letter]) for letter in b"zyxwvutsrq"]


def test_a_full_flash_is_logged_with_its_error_number(monkeypatch):
    monkeypatch.setattr(store, "replace", Mock(side_effect=OSError(errno.ENOSPC)))
    full = store.Store()
    full.write_later("a", b"1")
    full.write_one()
    assert full.fault_log() == b"flash cannot be written (error 28). Is it full?\n"
