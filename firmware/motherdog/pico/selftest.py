"""Checks the soldering. At the prompt: `from motherdog.pico.selftest import run; run()`.

`mother-dog doctor` asks the same questions from a computer.
"""

import os
from time import sleep_ms, ticks_ms

from motherdog import VERSION, boards, faults, files
from motherdog.battery import battery_for
from motherdog.bones.chips import find_chip, open_bus
from motherdog.bones.exposure import Exposure
from motherdog.drivers.hardware import Hardware, random_byte
from motherdog.drivers.outputs import Output
from motherdog.drivers.sleep import sleep_deeply
from motherdog.drivers.sound_files import SoundFiles, sounds_in
from motherdog.pico.assembly import starting_volume
from motherdog.roll import roll
from motherdog.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.bones.chips import ColourChip

BLINKS = 3
BLINK_MS = 250
POLL_MS = 20
PATIENCE_MS = 10_000
USB_FRAMES_MS = 5
EXPOSURES = 12  # These are enough for the gain to settle.


class SelfTest:
    def __init__(self) -> None:
        board = boards.identify(os.uname().machine)
        self.settings = settings = Settings(files.read(files.SETTINGS), board)
        self.hardware = Hardware(settings, ticks_ms(), False)
        self.hardware.switch_off()
        self._lamp = Output(settings.lamp_pin)

    def facts(self) -> "dict[str, object]":
        hardware, settings = self.hardware, self.settings
        sleep_ms(USB_FRAMES_MS)
        usb = hardware.usb.poll(hardware.clock.now_ms())
        pack_mv = hardware.gauge.pack_mv()
        supply_mv = pack_mv and pack_mv - (hardware.gauge.drop_mv if usb else 0)
        pack_mv = None if usb else pack_mv
        battery = battery_for(settings)
        return {
            "version": VERSION,
            "board": hardware.board.name,
            "micropython": os.uname().release,
            "settings": settings.values,
            "settings_problems": settings.problems,
            "volume": starting_volume(settings.volume),
            "usb": usb,
            "usb_pin_works": hardware.usb.gpio is not None,
            "impossible_reading": hardware.gauge.impossible,
            "supply_mv": supply_mv,
            "pack_mv": pack_mv,
            "percent_left": pack_mv and battery.percent_left(pack_mv),
            "low_mv": battery.low_mv,
            "gauge_gpio": hardware.gauge.gpio,
            "pins_in_use": settings.pins(),
            "board_led": hardware.board_led.gpio is not None,
            "damaged_sounds": self.damaged_sounds(),
            "sensor": self.sensor(),
            "faults": self.faults(),
        }

    def faults(self) -> "list[str]":
        return faults.lines_of(self.hardware.store.fault_log())

    def damaged_sounds(self) -> "list[str]":
        damage: list[str] = []
        library = SoundFiles(random_byte, damage.append)
        for folder in (files.BARKS, files.SOUNDS, files.VOICE):
            for name in sounds_in(folder):
                library.load(folder, name)
        if not sounds_in(files.SOUNDS):
            damage.append(f"{files.SOUNDS}: missing or empty. Flash her again.")
        return damage

    def led(self) -> None:
        """Blink the LED on `led_pin`, and the board's own."""
        for on in (True, False) * BLINKS:
            self.hardware.led.set(on)
            self.hardware.board_led.show(0, on)
            sleep_ms(BLINK_MS)

    def speaker(self) -> None:
        """Chime, and bark once."""
        speaker, library = self.hardware.speaker, self.hardware.sound_files
        volume = starting_volume(self.settings.volume)
        try:
            speaker.on(0)
            sleep_ms(speaker.ready_ms or 0)
            sleep_ms(speaker.play(*library.cue("accepted"), volume=volume) + BLINK_MS)
            sleep_ms(speaker.play(*library.bark(), volume=volume) + BLINK_MS)
        finally:
            speaker.off()

    def button(self, timeout_ms: int = PATIENCE_MS) -> str:
        """Wait for a press and a release. Return "ok", "stuck" or "silent"."""
        button = self.hardware.button
        button.answered = button.presses
        for _ in range(timeout_ms // POLL_MS):
            sleep_ms(POLL_MS)
            presses, down = button.poll()
            if presses and not down:
                return "ok"
        return "stuck" if button.down else "silent"

    def tally(self, sides: int, pairs: int, draws: int) -> "tuple[list[list[int]], list[int]]":
        """Count how often each roll follows each other, and how often each random byte comes."""
        after, seen = [[0] * sides for _ in range(sides)], [0] * 256
        for _ in range(pairs):
            after[roll(sides, random_byte) - 1][roll(sides, random_byte) - 1] += 1
        for _ in range(draws):
            seen[random_byte()] += 1
        return after, seen

    def deepest_sleep(self) -> None:
        """Sleep as she does at night, even on USB. At a press, bring the port back and bark."""
        hardware = self.hardware
        hardware.button.answered = hardware.button.presses
        try:
            while True:
                hardware.sleep.woken = False
                if hardware.button.poll()[0]:
                    break
                sleep_deeply(hardware, None)
        finally:
            hardware.usb.connect()
        self.speaker()

    def sensor(self) -> "str | None":
        """Return the name of the colour sensor's chip, if one answers."""
        chip = self._colour_chip()
        return chip.NAME if chip else None

    def look(self) -> "tuple[tuple[int, int, int], int] | None":
        """Return the lamp's reflection and the room's light, or None if she cannot see."""
        chip, sight = self._colour_chip(), None
        if chip is None:
            return None
        exposure = Exposure(self.settings.lamp_pin is not None)
        try:
            for _ in range(EXPOSURES):
                self._lamp.set(exposure.lit)
                chip.start(exposure.gain)
                sleep_ms(chip.EXPOSURE_MS + 1)
                sight = exposure.on_counts(0, chip.read(), True, (0, 0, 0)) or sight
                chip.sleep()
        except OSError:
            return None
        finally:
            self._lamp.set(False)
        return (sight.light, sight.room) if sight and not sight.glare else None

    def _colour_chip(self) -> "ColourChip | None":
        scl, sda = self.settings.scl_pin, self.settings.sda_pin
        if scl is None or sda is None:
            return None
        return find_chip(open_bus(scl, sda), self.hardware.store.log)


_BUTTON_VERDICTS = {
    "ok": "Button: fine.",
    "stuck": "Button: always down. Look for a short from GP{} to ground.",
    "silent": "Button: no press seen. Check its wires to GP{} and to ground.",
}


def run() -> None:
    test = SelfTest()
    test.hardware.latch.set(True)  # A script can then run this on cells.
    try:
        _walk_through(test)
    finally:
        test.hardware.close()


def _walk_through(test: SelfTest) -> None:
    facts, settings = test.facts(), test.settings
    print("Mother Dog", facts["version"], "on a", facts["board"])
    if facts["impossible_reading"]:
        print("Battery: an impossible reading. If this board is a clone, set cells = none.")
    elif facts["supply_mv"] is None:
        print("Battery: not measured, because cells = none or there is no battery_pin.")
    elif facts["usb"]:
        print("Battery: hidden by USB, which gives", facts["supply_mv"], "mV.")
    else:
        print("Battery:", facts["pack_mv"], "mV, about", facts["percent_left"], "% left.")
    print("Colour sensor:", facts["sensor"] or "none found.")
    for problem in test.faults() + test.damaged_sounds():
        print("Problem:", problem)
    if facts["board_led"]:
        print(f"The light beside the USB socket: it should blink {BLINKS} times.")
    if settings.led_pin is not None:
        fix = f"If not, check GP{settings.led_pin} and its polarity."
        print(f"LED: it should blink {BLINKS} times. {fix}")
    if facts["board_led"] or settings.led_pin is not None:
        test.led()
    stage = "transistor" if settings.speaker == "transistor" else "amplifier"
    print(f"Speaker: a chime and a bark. If not, check GP{settings.speaker_pin} and the {stage}.")
    test.speaker()
    print("Now press her back and let go.")
    print(_BUTTON_VERDICTS[test.button()].format(settings.button_pin))
