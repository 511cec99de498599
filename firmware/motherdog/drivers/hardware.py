"""Makes every driver from the settings and the board, and switches them on and off together."""

import os
from binascii import crc32

from machine import Pin

from motherdog import boards, files
from motherdog.drivers.button import Button
from motherdog.drivers.gauge import Gauge
from motherdog.drivers.outputs import BoardLed, Output
from motherdog.drivers.pwm_speaker import PwmSpeaker
from motherdog.drivers.sleep import Clock, Sleep
from motherdog.drivers.sound_files import SoundFiles
from motherdog.drivers.usb import Usb
from motherdog.drivers.watchdog import Watchdog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.drivers.speaker import Speaker
    from motherdog.drivers.store import Store
    from motherdog.settings import Settings


def random_byte() -> int:
    """This is the chip's own entropy. The `random` module's first draw can be skewed."""
    # Before MicroPython 1.28 these bits come raw from the ring oscillator, and may lean one way.
    # Folding 64 of them into 8 evens that out.
    return int(crc32(os.urandom(8)) & 0xFF)


def _speaker(settings: "Settings", amplifier_on: bool) -> "Speaker":
    if settings.speaker == "i2s":
        from motherdog.drivers.i2s_speaker import I2sSpeaker

        return I2sSpeaker(settings, amplifier_on)
    return PwmSpeaker(settings, amplifier_on)


class Hardware:
    def __init__(self, settings: "Settings", first_tick: object, amplifier_on: bool) -> None:
        """`first_tick` is her time zero. The latch has been on since then."""
        if settings.unnamed_pins():
            unnamed = " and ".join(settings.unnamed_pins())
            raise ValueError(f"this board has no default pins. Set {unnamed} in settings.txt")
        self.settings = settings
        self.board = board = settings.board
        self._store: Store | None = None
        self.random_byte = random_byte
        # On weak cells the amplifier and the parts wait for a press. See recovery/weak_cells.py.
        self.loads_allowed, self.start_counted = True, False
        self.watchdog = Watchdog(board)
        self.clock = Clock(first_tick)
        self.sleep = Sleep(board)
        self.latch = Output(settings.hold_pin, True)
        self.led = Output(settings.led_pin)
        # A "Pico" that needs a battery_pin may be a XIAO, whose GP25 would be lit while low.
        has_led = board.plain_pico and not settings.battery_pin
        self.board_led = BoardLed(boards.LED_GPIO if has_led else None)
        for gpio in board.active_low_leds:
            Pin(gpio, Pin.IN, Pin.PULL_UP)  # They glow through the pull-down that a reset leaves.
        self.quiet_regulator = Output(boards.REGULATOR_MODE_GPIO if board.plain_pico else None)
        self.gauge = Gauge(board, self.quiet_regulator, settings)
        self.usb = Usb(board, settings, self._on_usb_edge)
        self.button = Button(settings.button_pin, self.sleep.wake)
        self.speaker = _speaker(settings, amplifier_on)
        self.sound_files = SoundFiles(random_byte, lambda fault: self.store.log(fault))
        for problem in settings.problems:
            self.store.log(f"{files.SETTINGS}: {problem}")

    @property
    def store(self) -> "Store":
        """Her first bark does not need it, so it is loaded when it is first used."""
        if self._store is None:
            from motherdog.drivers.store import Store

            self._store = Store()
        return self._store

    def read_cells(self, gently: bool) -> "int | None":
        """Return the cells' millivolts, or log why not. She can bark without knowing them."""
        try:
            pack_mv = self.gauge.pack_mv(gently)
        except MemoryError:
            raise  # The supervisor drops the parts, which have most likely filled the heap.
        except Exception as error:
            self.store.log_bug(error)
            return None
        if self.gauge.impossible:
            what = "the cells" if self.settings.battery_pin else "VSYS"
            fault = f"GP{self.gauge.gpio} does not show {what}, so she cannot warn."
            self.store.log(fault + " Set cells = none.")
        return pack_mv

    def write_one(self) -> None:
        """A write to flash keeps interrupts waiting, perhaps for the whole of a tap."""
        self.button.edges_come_late = True
        try:
            self.store.write_one()
        finally:
            self.button.edges_come_late = False

    def on_press(self) -> None:
        """A press shows that somebody is there, so she is not just restarting by herself."""
        self.board_led.blink(1)
        if self.start_counted:
            self.store.write_later(files.STARTS, None)
        self.loads_allowed, self.start_counted = True, False

    def switch_on(self) -> None:
        if self.speaker.ready_ms is None and self.loads_allowed:
            self.latch.set(True)
            self.speaker.on(self.clock.now_ms())

    def switch_off(self) -> None:
        self.speaker.off()
        self.board_led.off()
        for output in (self.led, self.quiet_regulator, self.latch):
            output.set(False)

    def close(self) -> None:
        """Leave her silent, and switched off so that the prompt cannot drain the cells."""
        self.watchdog.stop()
        self.switch_off()
        self.speaker.close()
        self.usb.connect()

    def _on_usb_edge(self, pin: Pin) -> None:
        """This runs in an interrupt, so it must not allocate."""
        self.watchdog.on_usb_edge()
        self.sleep.wake(pin)
