"""Every driver, built from the settings and the board."""

from machine import Pin

from motherdog import boards, files
from motherdog.pico.board_led import BoardLed
from motherdog.pico.button import Button
from motherdog.pico.power import Gauge, Output
from motherdog.pico.sleep import Clock, Sleep
from motherdog.pico.sound_files import SoundFiles
from motherdog.pico.usb import Usb

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import Timer

    from motherdog.pico.speaker import Speaker
    from motherdog.pico.store import Store
    from motherdog.pico.watchdog import Watchdog
    from motherdog.settings import Settings

# The watchdog must never expire in sleep: before MicroPython 1.29 that locks up an RP2040.
_LONGEST_NAP_MS = 4000
_NIGHT_MS = 3_600_000  # near the longest timed sleep


def _speaker(settings: "Settings", on: bool) -> "Speaker":
    if settings.speaker == "i2s":
        from motherdog.pico.i2s_speaker import I2sSpeaker

        return I2sSpeaker(settings, on)
    from motherdog.pico.pwm_speaker import PwmSpeaker

    return PwmSpeaker(settings.board, settings, on)


class Hardware:
    def __init__(
        self, settings: "Settings", first_tick: object, amplifier_on: bool, timer: "Timer"
    ) -> None:
        """The latch has been on since `first_tick`, her time zero, and perhaps the amplifier."""
        if settings.unnamed_pins():
            unnamed = " and ".join(settings.unnamed_pins())
            raise ValueError(f"this board has no default pins. Set {unnamed} in settings.txt")
        self.settings = settings
        self.board = board = settings.board
        self._timer = timer  # for the watchdog
        self._store: Store | None = None
        self._watchdog: Watchdog | None = None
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
        self.sound_files = SoundFiles(lambda fault: self.store.log(fault))
        for problem in settings.problems:
            self.store.log(f"{files.SETTINGS}: {problem}")

    # Her first bark needs neither of these two, so each is loaded when it is first used.

    @property
    def store(self) -> "Store":
        if self._store is None:
            from motherdog.pico.store import Store

            self._store = Store()
        return self._store

    @property
    def watchdog(self) -> "Watchdog":
        if self._watchdog is None:
            from motherdog.pico.watchdog import Watchdog

            self._watchdog = Watchdog(self.board, self._timer)
        return self._watchdog

    def _on_usb_edge(self, pin: Pin) -> None:
        """Runs in an interrupt."""
        if self._watchdog:
            self._watchdog.on_usb_edge()
        self.sleep.wake(pin)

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

    def write_one(self) -> None:
        self.button.deaf = True
        try:
            self.store.write_one()
        finally:
            self.button.deaf = False

    def sleep_deeply(self, usb_gpio: "int | None") -> None:
        """Sleep until the button moves, or USB arrives on that pin."""
        self.watchdog.stop()
        self.usb.disconnect()
        if self.board.quick_crystal:
            self.sleep.dormant(self.button.gpio, self.button.down, usb_gpio)
        else:
            self.sleep.light(_NIGHT_MS)

    def wait(self, deadlines: "tuple[int | None, ...]", keep_clocks: bool) -> None:
        """Sleep as deeply as she may, until the first deadline or an interrupt.

        This is the only place where deadlines are merged.
        """
        now_ms, settling_ms = self.clock.now_ms(), self.button.settling_ms
        self.usb.before_wait(now_ms, self.button.presses)
        settled_ms = now_ms + settling_ms if settling_ms else None
        deadlines += (self.usb.recheck_ms, self.board_led.due_ms, settled_ms)
        due_ms = [ms for ms in deadlines if ms is not None]
        awake = keep_clocks or settling_ms or self.usb.attached or self.usb.recheck_ms
        if not (awake or due_ms):
            self.sleep_deeply(self.usb.gpio)
            return
        self.watchdog.feed(now_ms, self.usb.attached)
        due_ms.append(now_ms + _LONGEST_NAP_MS)
        wait_ms = min(due_ms) - now_ms
        if awake:
            self.sleep.idle(wait_ms)
        else:
            self.sleep.light(wait_ms)
