"""Each build of the guide, by its name: its settings on its wiring."""

import pytest

from motherdog.settings import Settings
from motherdog_tools.image import assembly, builds
from motherdog_tools.testing import VirtualDog

BUILDS = [builds.find(name) for name in builds.names()]


@pytest.mark.parametrize(
    ("name", "board"), [(build.name, board) for build in BUILDS for board in build.boards]
)
def test_a_builds_settings_play_on_its_wiring(name, board):
    dog = VirtualDog(build=name, board=board)
    rolls = [dog.roll() for _ in range(3)]
    assert rolls == dog.rolls and set(rolls) <= {1, 2, 3}
    assert dog.faults == []
    assert not [event for event in dog.events if event["event"] in ("noise", "cut", "pin")]


@pytest.mark.parametrize("name", ["zero", "xiao"])
def test_a_small_board_also_plays_when_the_picos_micropython_calls_it_a_pico(name):
    dog = VirtualDog(build=name, board="pico")
    assert dog.roll() and dog.faults == []


@pytest.mark.parametrize("name", ["simple", "simple-amplifier", "simple-i2s", "zero", "xiao"])
def test_switching_her_on_is_no_roll(name):
    dog = VirtualDog(build=name)
    dog.do("power off")
    dog.wait(1)
    assert dog.roll() == 0
    used_mah = dog.charge_mah
    dog.wait(3600)
    assert dog.charge_mah == used_mah
    dog.do("power on")
    dog.wait(5)
    assert dog.barks == 0
    assert dog.roll()
    dog.do("expect promises")


def test_one_builds_settings_are_silent_on_anothers_wiring():
    wiring = builds.find("simple-i2s").wiring
    assert VirtualDog(settings=builds.find("simple").settings, wiring=wiring).roll() == 0


def test_the_users_settings_change_a_builds_and_keep_the_rest(tmp_path):
    (tmp_path / "mine.txt").write_bytes(
        "Volume = 2\r\ncells = Ni-MH\r\nled_pin=GP9".encode("utf-16")
    )
    merged = Settings(assembly.read_settings(tmp_path / "mine.txt", "simple").data)
    ready = Settings(builds.find("simple").settings.read_bytes())
    assert merged.problems == []
    assert merged.values == ready.values | {"volume": 2, "cells": "nimh", "led_pin": 9}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"build": "../simple"}, "Choose from breadboard, simple, "),
        (
            {"build": "simple", "board": "xiao-rp2040"},
            "does not fit the XIAO RP2040. Use --build xiao",
        ),
        ({"build": "simple", "settings": {"volume": 9}}, "the settings: line 1: volume cannot"),
        ({"build": "simple", "settings": {"led_pin": 16}}, "Give each part its own pin"),
        (
            {"board": "rp2040-zero", "settings": {"button_pin": 29, "volume": 9}},
            "^[^\n]*line 2: [^\n]*$",
        ),
        ({"board": "generic-rp2040"}, "Name button_pin and speaker_pin"),
    ],
)
def test_what_cannot_work_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        VirtualDog(**options)


def test_a_setting_that_only_a_testers_firmware_knows_is_kept():
    assert assembly.read_settings({"wag_ms": 300}, "simple").data.endswith(b"\nwag_ms = 300\n")


def test_a_pin_that_the_build_leaves_free_may_be_taken():
    assert VirtualDog(build="simple", settings={"cell_count": 2, "button_pin": 15}).roll()
