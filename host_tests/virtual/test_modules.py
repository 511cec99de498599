"""The small modules and members that drivers use, alike on both quick runtimes."""

import calendar

import pytest

from motherdog_tools.sim import scenario
from motherdog_tools.sim.trace import simulate
from toybox import at_prompt, with_extras

SETUP = """
import array, builtins, framebuf, hashlib, io, machine, micropython, os, select, sys, time
def tried(source):
    try:
        return eval(source)
    except Exception as error:
        return error.errno if isinstance(error, OSError) else type(error).__name__
def frame(size=2, *shape):
    data = bytearray(size)
    return data, framebuf.FrameBuffer(data, *shape or (2, 8, framebuf.MONO_VLSB))
def drawn(method, *args):
    data, picture = frame()
    getattr(picture, method)(*args)
    return list(data)
def stored(buffer, value):
    buffer[0] = value
    buffer[0] += 1
    return buffer[0]
def read_into(buffer):
    machine.SPI(1, miso=machine.Pin(12, pull=machine.Pin.PULL_UP)).readinto(memoryview(buffer))
    return list(buffer)
@micropython.asm_thumb
def never_called(r0): pass
"""
TRIALS = {
    "os.uname()[0], len(os.uname()), os.uname().sysname": "('rp2', 5, 'rp2')",
    "len(machine.unique_id()), machine.Pin.board.GP7 == machine.Pin.cpu.GPIO7": "(8, True)",
    "machine.Pin('GP23')": "ValueError",
    "time.localtime()[:5], machine.RTC().datetime()[:4]": "((2021, 1, 1, 0, 0), (2021, 1, 1, 4))",
    "machine.RTC().datetime((2024, 2, 29, 0, 7, 8, 9, 0)) or time.gmtime()": (
        "(2024, 2, 29, 7, 8, 9, 3, 60)"
    ),
    "list(hashlib.sha256(b'').digest()[:2])": "[227, 176]",
    "micropython.schedule(said.append, 5) or time.sleep_ms(1) or said": "[5]",
    "builtins.len('ab'), io.open('main.py').read(1) == open('main.py').read(1)": "(2, True)",
    "os.mkdir('logs'), os.listdir('logs'), os.stat('logs')[0]": "(None, [], 16384)",
    "os.mkdir('logs')": "17",
    "os.mkdir('no/logs')": "2",
    "open('logs/a', 'w').close(), list(os.ilistdir('logs'))": "(None, [('a', 32768, 0, 0)])",
    "os.rmdir('logs')": "39",
    "open('logs')": "21",
    "time.sleep_ms(True)": "None",
    "os.remove('logs/a'), os.rmdir('logs'), 'logs' in os.listdir()": "(None, None, False)",
    "os.statvfs('/')[:3], 0 < os.statvfs('/')[3] < 352": "((4096, 4096, 352), True)",
    "stored(bytearray(1), 0x1FF), stored(memoryview(bytearray(1)), -9)": "(0, 248)",
    "stored(array.array('h', [0]), 0x7FFF), stored([0], 300)": "(-32768, 301)",
    "read_into(array.array('h', [0, 0]))": "[-1, -1]",
    "never_called(1)": "NotImplementedError",
    "drawn('vline', 1, 1, 3, 1), drawn('text', 'T', -1, 0)": "([0, 14], [1, 1])",
    "drawn('poly', 0, 0, array.array('h', [0, 0, 1, 1]), 1)": "[1, 2]",
    "drawn('blit', (b'\\x05', 1, 8, framebuf.MONO_VLSB), 1, 1)": "[0, 10]",
    "drawn('blit', frame()[1], 0, 0, -1, (b'\\x01', 2, 1, framebuf.GS2_HMSB))": "[255, 255]",
    "frame(2, 1, 1, framebuf.RGB565)[1].pixel(0, 0), frame()[1].pixel(9, 9)": "(0, None)",
    "frame(1)": "ValueError",
    "drawn('pixel', 0.5, 0, 1)": "TypeError",
    "framebuf.FrameBuffer(bytes(2), 2, 8, 0)": "TypeError",
}


@pytest.mark.parametrize("runtime", ["cpython", "micropython"])
def test_each_gives_what_a_pico_gives(runtime):
    trying = f"said = []\nfor source in {list(TRIALS)}: print(tried(source))\nPARTS = []"
    trace = simulate(with_extras(SETUP + trying), scenario.parse("1s end"), runtime=runtime)
    assert (dict(zip(TRIALS, trace.console)), trace.faults) == (TRIALS, [])


@pytest.mark.parametrize(("path", "theirs"), [("/neopixel.py", True), ("/lib/neopixel.py", False)])
def test_a_frozen_module_hides_a_file_of_its_name_in_lib(path, theirs):
    flash = with_extras("import neopixel; print(hasattr(neopixel, 'theirs')); PARTS = []")
    assert simulate(flash | {path: b"theirs = 1"}, presses=1).console == [str(theirs)]


def test_mktime_agrees_with_the_calendar():
    dates = [(year, month, 28, 23, 59, 1) for year in (2000, 2023, 2100) for month in range(1, 13)]
    said = at_prompt(f"import time\nfor date in {dates}: print(time.mktime(date + (0, 0)))").console
    assert said == [str(calendar.timegm(date)) for date in dates]


# This is `help("modules")` and `dir` of MicroPython 1.27, on an emulated Pico.
MEMBERS = {
    "framebuf": """FrameBuffer FrameBuffer1 GS2_HMSB GS4_HMSB GS8 MONO_HLSB MONO_HMSB MONO_VLSB
        MVLSB RGB565""",
    "gc": "collect disable enable isenabled mem_alloc mem_free threshold",
    "hashlib": "md5 sha1 sha256",
    "io": "open BytesIO IOBase StringIO",
    "machine": """ADC I2C I2CTarget I2S PWM PWRON_RESET Pin RTC SPI Signal SoftI2C SoftSPI Timer
        UART USBDevice WDT WDT_RESET bitstream bootloader deepsleep dht_readinto disable_irq
        enable_irq freq idle lightsleep mem16 mem32 mem8 reset reset_cause soft_reset
        time_pulse_us unique_id""",
    "micropython": """const RingIO alloc_emergency_exception_buf heap_lock heap_unlock kbd_intr
        mem_info opt_level qstr_info schedule stack_use""",
    "os": """remove sep VfsFat VfsLfs2 chdir dupterm dupterm_notify getcwd ilistdir listdir mkdir
        mount rename rmdir stat statvfs sync umount uname unlink urandom""",
    "rp2": """DMA Flash PIO StateMachine asm_pio_encode bootsel_button PIOASMEmit PIOASMError
        asm_pio""",
    "select": "POLLERR POLLHUP POLLIN POLLOUT poll select",
    "sys": """argv byteorder exit implementation maxsize modules path platform print_exception ps1
        ps2 stderr stdin stdout version version_info""",
    "time": """gmtime localtime mktime sleep sleep_ms sleep_us ticks_add ticks_cpu ticks_diff
        ticks_ms ticks_us time time_ns""",
}
OTHER_MODULES = """_asyncio _onewire _rp2 _thread array asyncio binascii builtins cmath collections
    cryptolib deflate dht ds18x20 errno heapq json math neopixel onewire platform random re struct
    uasyncio uctypes vfs"""


def test_whatever_a_pico_has_is_there_or_is_said_to_be_lacked():
    toy = at_prompt("")
    for module, members in MEMBERS.items():
        toy.interpreter.run_source(f"from {module} import {', '.join(members.split())}")
    for module in OTHER_MODULES.split():
        try:
            toy.interpreter.run_source(f"import {module}")
        except NotImplementedError as error:
            assert str(error).startswith("the simulator lacks the module")


def test_her_log_has_room_for_the_flag_after_a_long_name():
    name = "TheTailThatWagsAtEveryThirdBark"
    part = f"""
        from machine import UART
        class {name}(Part):
            def __init__(self): UART(0, tx=12, rx=13, invert=UART.INV_TX)
        PARTS = [{name}]
    """
    assert "--runtime chip --uf2 FILE" in simulate(with_extras(part), presses=1).faults[0]
