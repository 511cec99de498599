"""Each promise that the manual makes of a part's `self.dog`."""

from unittest.mock import Mock

import pytest

from motherdog.dog import Dog
from motherdog.drivers.store import Store
from motherdog.parts.port import Port
from motherdog.settings import Settings


@pytest.fixture
def dog():
    return Dog(0, Settings(), 4, lambda: 0)


@pytest.fixture
def store():
    return Mock(Store)


@pytest.fixture
def wake():
    return Mock()


@pytest.fixture
def port(dog, store, wake):
    return Port(dog, Settings(), store, lambda: 1000, wake)


def test_eight_cues_may_wait_behind_her_own_and_each_wakes_the_loop(dog, port, wake):
    dog.sounds.add("pip", 2)
    port.say("sniff", pause=False)
    for _ in range(9):
        port.say("cheer")
    assert dog.requests == [("sniff", False)] + [("cheer", True)] * 5
    assert (port.cues_waiting, wake.call_count) == (8, 6)


def test_it_may_not_bark(port):
    with pytest.raises(ValueError) as error:
        port.say("bark2")
    assert str(error.value) == "only a roll may bark, or the count would be wrong. Use another cue"


def test_a_short_wish_for_the_clocks_does_not_cut_a_long_one(port):
    assert (port.clocks_until_ms, port.step_wanted) == (0, False)
    port.keep_clocks(500.7)
    port.keep_clocks(100)
    assert port.clocks_until_ms == 1500


def test_cells_are_low_when_they_sag_under_a_bark_too(dog, port):
    dog.battery.on_rest(0, 4500)
    assert not port.cells_are_low
    dog.battery.on_load(3000)
    assert port.cells_are_low


@pytest.mark.parametrize("name", ["tail.txt", "/tail.txt"])
def test_its_file_is_at_the_top_of_her_flash(port, store, name):
    port.save(name, "wag")
    store.write_later.assert_called_once_with("/tail.txt", b"wag")
    store.read.return_value = b"wag"
    assert port.read(name) == b"wag"
    store.read.assert_called_once_with("/tail.txt")


@pytest.mark.parametrize("name", ["volume.txt", "faults.txt", "boot.py", "a/b.txt", "voice/"])
def test_it_may_not_write_her_files_or_code_or_into_a_folder(port, name):
    with pytest.raises(ValueError, match="not a part's to write"):
        port.save(name, b"")


def test_it_may_log_six_different_lines(port, store):
    for line in (0, 0, *range(1, 9)):
        port.log(line)
    assert {call.args[0] for call in store.log.call_args_list} == set("012345")
