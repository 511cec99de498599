"""How long a part may take, and the advice that each mistake gets, word for word."""

from unittest.mock import Mock

import pytest

from drivers import driver
from motherdog.dog import Dog
from motherdog.settings import Settings
from toybox import faults, play, with_extras


def advice(source):
    toy = play("1s press; 5s end", flash=with_extras(source))
    return [line.partition(" (File")[0] for line in faults(toy)]


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("", "extras.py is dropped: it has no list of parts. End it with: PARTS = [Tail]"),
        (
            "PARTS = [3]",
            "int is dropped: it is no Part. Write `class Tail(Part):` and `PARTS = [Tail]`.",
        ),
        ("Part()\nPARTS = [Part()]", "Part is dropped: it is not in the last PARTS list. Add it."),
        (
            "class Tail(Part):\n def step(self, now): return 'soon'\nPARTS = [Tail()]",
            "Tail is dropped: TypeError: step must return a time in ms, or None",
        ),
        (
            "class Tail(Part):\n def on_bark(self): raise MemoryError\nPARTS = [Tail()]",
            "extras.py is dropped: she ran out of memory. Look for a list that keeps growing.",
        ),
    ],
)
def test_each_mistake_gets_its_advice(source, line):
    assert advice(source) == [line]


def test_a_part_may_take_arguments():
    source = "class Eye(Part):\n def __init__(self, a, b): print(a, b)\nPARTS = [Eye(1, b=2)]"
    assert play("1s press", flash=with_extras(source)).console == ["1 2"]


class Rig:
    """One part, whose hooks each take `busy_ms` and whose step returns `due_ms`."""

    def __init__(self, extras=False, load_ms=0, marked=b""):
        self.now_ms, self.busy_ms, self.due_ms, self.steps_ms = 0, 0, None, []
        self.hardware, self.dog = Mock(settings=Settings()), Dog(0, Settings(), 4, lambda: 0)
        self.hardware.clock.now_ms = lambda: self.now_ms
        self.hardware.store.read = lambda path: marked if path == "/extras.slow" else b""
        listing = Mock(listdir=lambda _: ["extras.py"] * extras)
        module = driver("parts", os=listing, _checksum=lambda: b"123", _our_parts=list)
        rig = self

        class Tail(module.Part):
            def on_bark(self):
                rig.now_ms += rig.busy_ms

            def step(self, now_ms):
                rig.steps_ms.append(now_ms)
                return rig.due_ms

        def load(*_):
            self.now_ms += load_ms
            return [Tail()]

        if extras:
            module.Parts._familys_parts = load
        else:
            module._our_parts = load
        self.parts = module.Parts(self.hardware, self.dog)
        self.port = module.Part.dog

    def step(self, now_ms, *hooks):
        self.now_ms = now_ms
        self.parts.step([(hook,) for hook in hooks], now_ms)
        return ["".join(call.args[::-1]) for call in self.hardware.store.log.call_args_list]


def test_step_is_called_at_the_start_after_a_hook_and_when_due_to_the_millisecond():
    rig = Rig()
    rig.due_ms = 500
    for now_ms, *hooks in ((0,), (0, "on_bark"), (499,), (500,)):
        rig.step(now_ms, *hooks)
    assert rig.steps_ms == [0, 0, 500]


def test_the_clocks_are_kept_for_just_as_long_as_it_asked():
    rig = Rig()
    assert not rig.parts.need_clocks
    rig.port.keep_clocks(100)
    assert [rig.step(ms) or rig.parts.need_clocks for ms in (99, 100)] == [True, False]


def test_a_hook_may_take_625_ms():
    rig = Rig()
    rig.busy_ms = 625
    assert rig.step(1000, "on_bark") == []
    rig.busy_ms = 626
    assert rig.step(2000, "on_bark") == [
        "Tail is dropped: on_bark kept her waiting. To wait, return a time from step."
    ]


@pytest.mark.parametrize(
    ("state", "barks_left", "busy_ms", "dropped"),
    [("rolling", 1, 50, 0), ("rolling", 1, 51, 1), ("rolling", 0, 51, 0), ("ready", 1, 51, 0)],
)
def test_between_two_barks_one_that_adds_over_50_ms_to_a_long_gap_is_blamed(
    state, barks_left, busy_ms, dropped
):
    rig = Rig()
    rig.dog.state, rig.busy_ms = state, busy_ms
    rig.dog.sounds.add("bark", barks_left)
    assert len(rig.step(600, "on_bark")) == dropped


def test_a_due_time_over_a_second_past_is_taken_for_a_delay_but_0_means_at_once():
    for due_ms, explained in ((0, False), (1, True), (3999, True), (4000, False)):
        rig = Rig()
        rig.due_ms = due_ms
        assert rig.step(5000) == explained * [
            "Tail.step returns a time long past, so she cannot sleep. "
            "To wait, return now_ms + 500 and not 500."
        ]


@pytest.mark.parametrize(("load_ms", "marks"), [(250, []), (251, [("/extras.slow", b"123")])])
def test_a_file_that_takes_over_half_a_pace_to_load_is_marked_as_slow(load_ms, marks):
    rig = Rig(extras=True, load_ms=load_ms)
    rig.step(1000)
    assert [call.args for call in rig.hardware.store.write_later.call_args_list] == marks


@pytest.mark.parametrize(
    ("marked", "state", "loaded"),
    [(b"123", "rolling", False), (b"123", "ready", True), (b"456", "rolling", True)],
)
def test_only_the_marked_file_waits_and_only_for_a_roll(marked, state, loaded):
    rig = Rig(extras=True, marked=marked)
    rig.dog.state = state
    rig.step(1000)
    assert bool(rig.steps_ms) == loaded
