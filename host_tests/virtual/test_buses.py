"""SPI, UART and timed pulses, between a family's code and a tester's devices."""

import pytest

from motherdog_tools.testing import Echo, FirmwareCrash, SPIDevice, UARTDevice, VirtualDog
from toybox import at_prompt

IMPORTS = "from machine import *; from time import *; from motherdog import Part; import select\n"
TIMED = "start = ticks_us(); result = {}; print(result, ticks_diff(ticks_us(), start))"


def running(source, *devices):
    return VirtualDog(files={"extras.py": f"{IMPORTS}{source}\nPARTS = []"}, attach=devices)


def on_roll(setup, hook, *devices):
    part = f"class Mine(Part):\n  def on_roll(self, count): {hook}\nPARTS = [Mine]"
    dog = VirtualDog(files={"extras.py": f"{IMPORTS}{setup}\n{part}"}, attach=devices)
    dog.roll()
    return dog


def timed(setup, call, *devices):
    result, us = on_roll(setup, TIMED.format(call), *devices).console.rsplit(" ", 1)
    return result, int(us)


class Doubler(SPIDevice):
    def answer(self, message):
        return 2 * message[-1] if message else 7


class Parrot(UARTDevice):
    def answer(self, message):
        return message.upper()


@pytest.mark.parametrize("bus", ["SPI(1, ", "SoftSPI("])
def test_an_spi_device_hears_and_answers_only_while_it_is_selected(bus):
    device = Doubler(sck=10, mosi=11, miso=12, cs=13)
    dog = running(
        f"spi, cs = {bus}sck=Pin(10), mosi=Pin(11), miso=Pin(12)), Pin(13, Pin.OUT, value=1)\n"
        "print(spi.read(1, 9)); cs(0); spi.write('\\x01'); got = bytearray(2)\n"
        "spi.write_readinto(b'\\x02\\x03', got); cs(1); cs(0); print(list(got), spi.read(1))",
        device,
    )
    assert dog.console.splitlines() == [r"b'\x00'", r"[2, 4] b'\x07'"]
    assert device.received == b"\x01\x02\x03\x00"


def test_a_clock_pin_that_is_taken_back_reaches_no_device():
    device = SPIDevice(sck=10, mosi=11)
    running("spi = SPI(1); spi.write(b'a'); Pin(10, Pin.OUT); spi.write(b'b')", device)
    assert device.received == b"a"


@pytest.mark.parametrize(
    ("bus", "us"),
    [
        ("SPI(1, 400_000)", 20_000),
        ("SPI(1, 40_000_000)", 333),
        ("SoftSPI(10**7, sck=10, mosi=11, miso=12)", 16_000),
    ],
)
def test_spi_takes_the_time_of_its_bits(bus, us):
    assert timed(f"spi = {bus}", "spi.write(bytes(1000))")[1] == pytest.approx(us, abs=50)


# The right-hand sides are what MicroPython 1.27 gives on an emulated RP2040.
@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("SPI(1, 10**9)", "SPI(1, baudrate=24000000, polarity=0, phase=0, bits=8, sck=10, mosi=11"),
        ("SPI(1, 7_000_000)", "SPI(1, baudrate=6000000,"),
        ("SPI(1, 12_345)", "SPI(1, baudrate=12345,"),
        ("SPI(1, 400_000, sck=14) and SPI(1)", "=400000, polarity=0, phase=0, bits=8, sck=14"),
        ("SPI(2)", "SPI(2) doesn't exist"),
        ("SPI(1, sck=11)", "bad SCK pin"),
        ("SPI(1, mosi=19)", "bad MOSI pin"),
        ("SPI(1, miso=9)", "bad MISO pin"),
        ("SPI(1, firstbit=SPI.LSB)", "LSB"),
        ("SPI(1).write_readinto(b'ab', bytearray(1))", "buffers must be the same length"),
        ("SoftSPI(sck=10, mosi=11)", "must specify all of sck/mosi/miso"),
        ("UART(0, tx=8)", "bad TX pin"),
        ("UART(0, tx=14)", "bad TX pin"),
        ("UART(0, rx=12)", "bad RX pin"),
        ("UART(0, rxbuf=40_000)", "rxbuf too large"),
    ],
)
def test_a_bus_is_set_up_or_refused_as_on_the_chip(call, said):
    source = f"{IMPORTS}try: print({call})\nexcept Exception as error: print(error)"
    assert said in at_prompt(source).console[0]


def test_a_pico_2_has_more_pins_for_a_uart():
    assert "tx=14" in at_prompt(f"{IMPORTS}print(UART(0, tx=14))", board="pico2").console[0]


UART = "uart = UART(0, 9600, tx=12, rx=13, timeout={})"
BYTE_US = 10_000_000 / 9600


@pytest.mark.parametrize(
    ("timeout_ms", "call", "result", "us"),
    [
        (0, "uart.write(b'hello')", "5", 0),
        (0, "uart.write(b'hello'), uart.flush()", "(5, None)", 5 * BYTE_US),
        (0, "uart.write(bytes(400))", "400", (400 - 256 - 32) * BYTE_US),
        (0, "uart.write(b'hello'), uart.read()", "(5, None)", 1000),
        (50, "uart.write(b'hello'), uart.read(5)", "(5, b'HELLO')", 10 * BYTE_US),
        (50, "uart.write(b'hello'), uart.read()", "(5, b'HELLO')", 10 * BYTE_US + 3000),
        (50, "uart.write('a\\nb'), uart.readline()", r"(3, b'A\n')", 5 * BYTE_US),
        (0, "uart.write('a'), poll.poll(99)[0][1], uart.any()", "(1, 1, 1)", 2 * BYTE_US),
        (0, "poll.poll(9)", "[]", 9000),
    ],
)
def test_a_uart_takes_the_time_of_its_bytes(timeout_ms, call, result, us):
    setup = UART.format(timeout_ms) + "; poll = select.poll(); poll.register(uart, select.POLLIN)"
    found = timed(setup, call, Parrot(9600, tx=12, rx=13))
    assert found == (result, pytest.approx(us, abs=120))


@pytest.mark.parametrize(("awake_ms", "heard"), [(0, b""), (5000, b"hello")])
def test_a_uart_hears_nothing_while_her_clocks_are_stopped(awake_ms, heard):
    device = UARTDevice(9600, tx=12, rx=13)
    hook = f"print(uart.read() or b''); self.dog.keep_clocks({awake_ms})"
    dog = on_roll(UART.format(0), hook, device)
    device.send(b"hello")
    dog.wait(0.1)
    dog.roll()
    assert dog.console.splitlines()[-1] == repr(heard)
    assert any("call keep_clocks" in event.get("name", "") for event in dog.events) == (not heard)


def test_a_device_at_another_speed_stops_the_run():
    with pytest.raises(FirmwareCrash, match="sent at 9600 baud is received at 115200"):
        on_roll(UART.format(0), "uart.write('a')", UARTDevice(115_200, tx=12, rx=13))


@pytest.mark.parametrize(
    ("ping", "echo_us", "result"), [(1, 580, "580"), (1, 38_000, "-1"), (0, 580, "-2")]
)
def test_an_echo_is_timed(ping, echo_us, result):
    setup = "trigger, echo = Pin(12, Pin.OUT), Pin(13, Pin.IN)"
    call = f"trigger({ping}) or trigger(0) or time_pulse_us(echo, 1, 30_000)"
    assert timed(setup, call, Echo(echo_us, trigger=12, echo=13))[0] == result


def test_a_signal_inverts_its_pin():
    dog = running("lamp = Signal(10, Pin.OUT, value=1, invert=True); lamp.off(); print(lamp())")
    assert ([level for _, level in dog.pin(10).history], dog.console) == ([0, 1], "0\n")
