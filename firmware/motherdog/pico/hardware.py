"""Every driver, built from the settings and the board."""

import os

from motherdog import boards, files
from motherdog.pico.button import Button
from motherdog.pico.power import Gauge, Output, Usb
from motherdog.pico.pwm_speaker import PwmSpeaker
from motherdog.pico.sleep import LONGEST_MS, Clock, Sleep
from motherdog.pico.sound_files import SoundFiles
from motherdog.pico.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.pico.speaker import Speaker
    from motherdog.settings import Settings


class Hardware:
    def __init__(self, settings: "Settings", first_tick: object) -> None:
        """The latch and the amplifier have been on since `first_tick`, which is her time zero."""
        self.settings = settings
        self.board = board = boards.identify(os.uname().machine)
        self.clock = Clock(first_tick)
        self.sleep = Sleep(board)
        self.store = Store()
        self.latch = Output(settings.hold_pin, True)
        self.led = Output(settings.led_pin)
        # A sensor's lamp burns until its pin is low, which would pull the cells down as she wakes.
        Output(settings.lamp_pin, False)
        self.quiet_regulator = Output(None if board.wireless else boards.REGULATOR_MODE_GPIO)
        self.gauge = Gauge(board, self.quiet_regulator, settings.diode_drop_volts)
        self.usb = Usb(board, settings.usb_pin, self.sleep.wake)
        self.button = Button(settings.button_pin, self.sleep.wake)
        self.speaker: Speaker = PwmSpeaker(board, settings.speaker_pin, settings.amplifier_pin)
        self.sound_files = SoundFiles(self.store.log)
        for problem in settings.problems:
            self.store.log(f"{files.SETTINGS}: {problem}")

    def switch_off(self) -> None:
        self.speaker.off()
        for output in (self.led, self.quiet_regulator, self.latch):
            output.set(False)

    def close(self) -> None:
        """Leave her silent, and switched off so that the prompt cannot drain the cells."""
        self.switch_off()
        self.speaker.close()

    def wait(self, deadlines: "tuple[int | None, ...]", keep_clocks: bool) -> None:
        """Sleep as deeply as she may, until the first deadline or an interrupt.

        This is the only place where deadlines are merged.
        """
        now_ms, settling_ms = self.clock.now_ms(), self.button.settling_ms
        deadlines += (self.usb.recheck_ms, now_ms + settling_ms if settling_ms else None)
        waits_ms = [due_ms - now_ms for due_ms in deadlines if due_ms is not None]
        if keep_clocks or settling_ms or self.usb.attached or self.usb.recheck_ms:
            self.sleep.idle(min(waits_ms or [LONGEST_MS]))
        elif waits_ms:
            self.sleep.light(min(waits_ms))
        else:
            self.sleep.dormant(self.button.gpio, self.button.down, self.usb.gpio)
