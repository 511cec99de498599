"""The emulator's judgement and corrections. A whole run needs a UF2: see `make emulate`."""

import shutil
import struct
import sys
from contextlib import closing

import pytest
from rp2040py.simulator import Simulator

from emulator.__main__ import main
from emulator.chip import Setup
from emulator.listening import Heard, listen
from emulator.rp2040.chip import Rp2040
from emulator.rp2040.corrections import correct
from emulator.rp2350 import package
from emulator.rp2350.chip import Rp2350
from emulator.trials import roll_faults
from flashing.sample_uf2 import download
from motherdog import woof
from motherdog_tools.flashing.uf2_format import FLASH_START, RP2350_ARM, RP2350_RISCV, Uf2

CLOCK_HZ = 125_000_000
LEVELS = [0, *range(1, 200), 7, 7, 0, 0, 90, *range(200, -1, -1)]
SOUNDS = {"bark1": woof.pack(struct.pack(f"<{len(LEVELS)}H", *LEVELS), 16000)}


def pulses(levels, start_ms=0, rate_hz=16000):
    period_ms = 1000 / rate_hz / 4
    starts = [(start_ms + n * period_ms, levels[n // 4]) for n in range(4 * len(levels))]
    return [(ms, ms + 1000 * level / CLOCK_HZ) for ms, level in starts if level]


def test_sounds_are_told_apart_and_named_by_their_every_level():
    one_wrong = LEVELS[:50] + [3] + LEVELS[51:]
    played = pulses(LEVELS) + pulses(one_wrong, 500) + pulses(LEVELS, 1000, rate_hz=8000)
    right, wrong, slow = listen(played, CLOCK_HZ, SOUNDS)
    assert (right.name, wrong.name, slow.name) == ("bark1", None, "bark1")
    assert (right.speed, slow.speed) == pytest.approx((1, 0.5), rel=0.002)


FIRST, SECOND = Heard(100, 300, "bark1", 1), Heard(600, 800, "bark2", 1)
GOOD = {
    "heard": [FIRST, SECOND],
    "blinks": [(), ()],
    "amplified": [(0, 900)],
    "asleep": [(310, 590)],
}


@pytest.mark.parametrize(
    ("change", "faults"),
    [
        ({}, []),
        ({"heard": [], "blinks": []}, ["that is no roll"]),
        ({"blinks": [()]}, ["the LED blinked 1 times"]),
        ({"amplified": [(0, 700)]}, ["the amplifier was off"]),
        ({"asleep": [(290, 590)]}, ["she slept during a bark"]),
        ({"heard": [FIRST, Heard(600, 800, "bark2", 1.01)]}, ["the pitch is wrong"]),
        (
            {"heard": [FIRST, Heard(400, 600, "bark2", 1)], "asleep": []},
            ["two barks are 300 ms apart"],
        ),
        (
            {"heard": [FIRST, Heard(600, 800, None, 0)]},
            ["the levels are not those of a bark's file"],
        ),
    ],
)
def test_each_fault_in_a_roll_is_noticed(change, faults):
    assert list(roll_faults(**GOOD | change)) == faults


def test_dma_is_paced_as_the_datasheet_says():
    chip = Simulator().rp2040
    correct(chip, seed=0)
    chip.write_uint32(0x50000420, 1 << 16 | 12500)  # 125 MHz x 1 / 12500 = 10 kHz
    for register, value in enumerate((0x20000000, 0x20001000, 1000, 59 << 15 | 1)):
        chip.write_uint32(0x50000000 + 4 * register, value)
    chip.clock.tick(10.05e6)
    assert chip.read_uint32(0x50000008) == 1000 - 100


@pytest.mark.parametrize(
    ("uf2", "cause", "page"),
    [
        (download("pico_w"), "radio chip is not emulated", "RPI_PICO/"),
        (download("pico2_w"), "radio chip is not emulated", "RPI_PICO2/"),
        (download("pico2", family=RP2350_RISCV), "RISC-V", "RPI_PICO2/"),
        (download("pico2", version="v1.24.1"), "she needs 1.26", "RPI_PICO2/"),
    ],
    ids=["Pico W", "Pico 2 W", "RISC-V", "old"],
)
def test_what_cannot_be_emulated_is_refused(tmp_path, capsys, uf2, cause, page):
    (tmp_path / "a.uf2").write_bytes(uf2)
    assert main([str(tmp_path / "a.uf2")]) == 2
    said = capsys.readouterr().err
    assert cause in said and f"download/{page}" in said


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for npm is a shell script")
@pytest.mark.parametrize(
    ("npm", "cause"),
    [("echo other > a.tgz", "wrong checksum"), ("echo offline >&2", "emulator (offline)")],
)
def test_a_failed_fetch_is_explained_and_not_kept(tmp_path, monkeypatch, capsys, npm, cause):
    for program in ("npm", "node"):
        (tmp_path / program).write_text(f"#!/bin/sh\n{npm}\n")
        (tmp_path / program).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(package, "cached", lambda: tmp_path / "cached.tgz")
    (tmp_path / "a.uf2").write_bytes(download("pico2"))
    assert main([str(tmp_path / "a.uf2")]) == 2
    assert cause in capsys.readouterr().err
    assert not package.cached().exists()


needs_rp2350js = pytest.mark.skipif(
    not (shutil.which("node") and package.cached().exists()),
    reason="`make emulate` with a Pico 2's UF2 fetches rp2350js",
)


def storing(*stores):
    """Return 16 bytes of Thumb code for each (address, word) to be stored."""
    ldr_ldr_str_b = struct.pack("<4H", 0x4801, 0x4902, 0x6001, 0xE003)
    return b"".join(ldr_ldr_str_b + struct.pack("<2I", *store) for store in stores)


FOR_EVER = struct.pack("<H", 0xE7FE)
LED_AS_SIO = (0x4002807C, 5)


def rp2350(code):
    """Boot the code through the ROM, behind a vector table and the least IMAGE_DEF."""
    image_def = (0xFFFFDED3, 0x10210142, 0x000001FF, 0, 0xAB123579)
    header = struct.pack("<7I", 0x20082000, FLASH_START + 0x101, *image_def)
    pages = {FLASH_START: header, FLASH_START + 0x100: code}
    return closing(Rp2350(Setup(Uf2(RP2350_ARM, pages), {"led": 15}, [], False, 0)))


@needs_rp2350js
@pytest.mark.parametrize("level", [0, 1])
def test_the_rp2350_runs_the_instructions_that_we_mend(level):
    code = (
        *(0x220F,),  # movs r2, #15
        *(0xF20F, 0x031C),  # adr.w r3, the double; from an address that is not a word's
        *(0xED93, 0x8B00),  # vldr d8, [r3]
        *(0x2100, 0xB403),  # movs r1, #0; push {r0, r1}
        *(0xED8D, 0x8B00),  # vstr d8, [sp]
        *(0xBC03,),  # pop {r0, r1}
        *(0xEEC0, 0x2014),  # gpioc_bit_oe_set(r2)
        *(0xEC41, 0x2040),  # gpioc_bit_out_put(r2, r1)
        *(0xE7FE, 0),  # b .
    )
    with rp2350(storing(LED_AS_SIO) + struct.pack("<16H2I", *code, 0, level)) as chip:
        assert chip.run(20) is None
        assert len(chip.edges_ms["led"]) == level


@needs_rp2350js
def test_the_rp2350_paces_dma_by_its_pll():
    toggle, ten_khz = FLASH_START + 0x100 + 4 * 16 - 4, 1 << 16 | 15_000
    code = storing(
        (0x40050008, 125),  # 12 MHz x 125...
        (0x4005000C, 5 << 16 | 2 << 12),  # ...over 10
        LED_AS_SIO,
        (0xD0000038, 1 << 15),  # an output, and the word that DMA copies
        (0x50000440, ten_khz),
        *zip(range(0x50000000, 0x50000010, 4), (toggle, 0xD0000028, 11, 59 << 17 | 2 << 2 | 1)),
    )
    with rp2350(code + FOR_EVER) as chip:
        chip.run(20)
        first, *_, last = chip.edges_ms["led"]
        assert (chip.clock_hz, last - first) == (150e6, pytest.approx(1))


def rp2040(code):
    return closing(Rp2040(Setup(Uf2(0, {FLASH_START: code}), {}, [], False, 0)))


@pytest.mark.parametrize(
    ("boot", "watchdog", "ticks"),
    [(rp2040, 0x40058000, 40_000), pytest.param(rp2350, 0x400D8000, 20_000, marks=needs_rp2350js)],
)
def test_a_watchdog_reset_ends_the_run_on_time(boot, watchdog, ticks):
    with boot(storing((watchdog + 4, ticks), (watchdog, 1 << 30)) + FOR_EVER) as chip:
        assert chip.run(30) == "the watchdog reset the chip"
        assert chip.now_ms == pytest.approx(20, abs=2)
