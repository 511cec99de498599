"""The one loop: sense, let the dog decide, act, give the parts their turn, sleep."""

import gc
import os
from binascii import crc32
from time import sleep_ms

from motherdog import files
from motherdog.dog import ASLEEP, ROLLING, Dog
from motherdog.settings import QUIETEST
from motherdog.sound_queue import BARK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.pico.hardware import Hardware
    from motherdog.pico.parts import News, Parts

_OVERRUN_MS = 100  # a sound that is this late will never end
_LOADING_MS = 30  # a bark that is later than this puts off the next, or they would run together
# A dog who starts more slowly, as from source, could not load her parts between two barks.
_QUICK_START_MS = 400
_GREETING_MS = 20  # Her parts start first, because one may want the LED.


def random_byte() -> int:
    """The chip's own entropy: the `random` module's first draw after seeding can be skewed.

    Before MicroPython 1.28 these are raw ring-oscillator bits, which may lean. Folding 64 of
    them into 8 evens that out.
    """
    return int(crc32(os.urandom(8)) & 0xFF)


def starting_volume(setting: int) -> int:
    chosen = files.read(files.VOLUME)
    if not chosen:
        return setting
    from motherdog.volume import recall

    return recall(chosen, setting)


class Loop:
    """An exception may end a step anywhere. Whatever was not done is done by the next."""

    def __init__(self, hardware: "Hardware", presses: int) -> None:
        """`presses` is the part of the button's count that is already dealt with."""
        settings = hardware.settings
        self._hardware = hardware
        self._volume = starting_volume(settings.volume)
        self._dog = Dog(hardware.clock.now_ms(), settings, self._volume, random_byte)
        self._presses = presses
        self._sound_ends_ms = 0
        self._garbage = False
        self.parts: Parts | None = None
        self._parts_tried = False
        self._news: News = []  # that the parts have yet to hear
        self._told_rolls, self._told_state = 0, self._dog.state
        self._loads_wait = False  # If so, the amplifier and the parts wait for a press.
        self._start_noted = False
        if hardware.button.presses == presses:
            self._start_with_no_press()

    def step(self) -> None:
        """Ends in a sleep, which an interrupt may cut short at any time."""
        hardware, dog = self._hardware, self._dog
        hardware.sleep.woken = False
        now_ms = hardware.clock.now_ms()
        self._sense(now_ms)
        dog.on_tick(now_ms)
        if dog.rolls != self._told_rolls:
            self._news.append(("on_roll", dog.count))
        if dog.state != self._told_state:
            self._news.append(("on_state", dog.state))
        self._told_rolls, self._told_state = dog.rolls, dog.state
        self._act(now_ms)
        hardware.watchdog.feed(now_ms, hardware.usb.attached)
        deadlines = dog.deadlines(now_ms) + self._run_parts(now_ms)
        if dog.sounds.playing:
            hardware.wait(deadlines + (self._sound_ends_ms,), keep_clocks=True)
            return
        if dog.sounds.quiet():
            if self._garbage:
                self._garbage = False
                gc.collect()  # 14 ms: better in her rest than when the next press fills the heap
            if hardware.store.waiting() and not self.weak_cells():
                hardware.write_one()
                return  # only one file, because a press may be waiting
        if dog.state == ASLEEP:
            hardware.switch_off()
        hardware.wait(deadlines, self.parts is not None and self.parts.need_clocks)

    def weak_cells(self) -> bool:
        """Whether they might fail in the middle of a flash write."""
        return self._dog.battery.loudest == QUIETEST

    def _start_with_no_press(self) -> None:
        """A load that reset her now would do so at every start, so on cells each needs leave."""
        hardware, pack_mv = self._hardware, None
        if not hardware.usb.attached:
            pack_mv = self._measure()
            if pack_mv is not None and pack_mv < self._dog.battery.low_mv:
                self._loads_wait = True
                return
            has_parts = hardware.settings.sda_pin is not None or files.read(files.EXTRAS)
            if has_parts or pack_mv is None:  # No reading vouches for these loads.
                from motherdog.pico.weak_cells import note_start

                self._start_noted, self._loads_wait = True, not note_start(hardware)
        if pack_mv is not None or not self._loads_wait:
            hardware.board_led.blink(2, hardware.clock.now_ms() + _GREETING_MS)

    def _sense(self, now_ms: int) -> None:
        hardware, dog = self._hardware, self._dog
        # Asked first, so that she does not read the cells as a bark ends, with the LED still lit.
        measure = dog.next_reading_ms(now_ms) is not None
        if dog.sounds.playing and not hardware.speaker.playing():
            dog.sounds.on_end(now_ms)
        if dog.sounds.playing and now_ms > self._sound_ends_ms + _OVERRUN_MS:
            raise RuntimeError("a sound did not end")
        presses, down = hardware.button.poll()
        presses -= self._presses
        asked = dog.roll_asked
        if hardware.usb.poll(now_ms):
            dog.on_usb(now_ms)
            self._loads_wait = False
        elif presses or asked or measure:
            dog.on_cells(now_ms, self._measure())
        if dog.pressed and (presses or not down):
            dog.on_release(now_ms)
        if presses:
            dog.on_press(now_ms, presses)
            self._presses += presses
            if not down:  # a tap that is over already
                dog.on_release(now_ms)
        if asked:
            dog.on_roll_asked(now_ms)
        if presses or asked:
            hardware.board_led.blink(1)
            if self._start_noted:
                hardware.store.write_later(files.STARTS, None)
            self._loads_wait = self._start_noted = False

    def _measure(self) -> "int | None":
        hardware = self._hardware
        try:
            pack_mv = hardware.gauge.pack_mv(starting=self._dog.battery.just_woken)
        except Exception as error:  # she can bark without knowing her voltage
            hardware.store.log_bug(error)
            return None
        if hardware.gauge.impossible:
            what = "the cells" if hardware.settings.battery_pin else "VSYS"
            fault = f"GP{hardware.gauge.gpio} does not show {what}, so she cannot warn."
            hardware.store.log(fault + " Set cells = none.")
        return pack_mv

    def _act(self, now_ms: int) -> None:
        hardware, dog = self._hardware, self._dog
        speaker, sounds = hardware.speaker, dog.sounds
        volume = min(dog.wanted_volume(), dog.battery.loudest)
        if speaker.ready_ms is None and dog.state != ASLEEP and not self._loads_wait:
            hardware.latch.set(True)
            speaker.on(hardware.clock.now_ms())
        due_ms = sounds.due_ms()
        if due_ms is not None and due_ms <= now_ms:
            self._play(sounds.waiting[0][0], volume, now_ms)
        elif sounds.playing:
            speaker.set_volume(volume)
        else:
            hardware.quiet_regulator.set(False)
        counting = sounds.playing in (BARK, "pip")
        hardware.led.set(counting)
        if self.weak_cells():
            hardware.board_led.off()
        else:
            hardware.board_led.show(now_ms, counting)
        if dog.volume != self._volume:
            from motherdog.volume import remember

            chosen = remember(dog.volume, hardware.settings.volume)
            hardware.store.write_later(files.VOLUME, chosen)
            self._volume = dog.volume

    def _play(self, sound: str, volume: int, now_ms: int) -> None:
        hardware = self._hardware
        speaker, library = hardware.speaker, hardware.sound_files
        speaker.hush()
        levels, rate_hz = library.bark(random_byte) if sound == BARK else library.cue(sound)
        ready_ms, loaded_ms = speaker.ready_ms or 0, hardware.clock.now_ms()
        if loaded_ms < ready_ms:  # only as she wakes
            sleep_ms(ready_ms - loaded_ms)
        # The regulator's power-saving mode hisses, but weak cells need the saving.
        hardware.quiet_regulator.set(not self.weak_cells())
        self._sound_ends_ms = max(loaded_ms, ready_ms) + speaker.play(levels, rate_hz, volume) + 1
        self._dog.sounds.on_start(max(now_ms, ready_ms, loaded_ms - _LOADING_MS))
        self._news.append(("on_bark",) if sound == BARK else ("on_cue", sound))
        self._garbage = sound == BARK

    def _run_parts(self, now_ms: int) -> "tuple[int | None, ...]":
        """Return their deadlines. They are loaded once her first bark is safely under way."""
        if self._hardware.button.presses != self._presses:
            return ()  # a new press comes first
        held_back = self._loads_wait or self.weak_cells() or self._dog.state == ASLEEP
        if not (self._parts_tried or held_back):
            watching_cells = self._dog.next_reading_ms(now_ms) is not None
            if watching_cells or (self._dog.state == ROLLING and now_ms > _QUICK_START_MS):
                return ()
            self._parts_tried = True
            try:
                from motherdog.pico.parts import Parts

                self.parts = Parts(self._hardware, self._dog)
                now_ms = self._hardware.clock.now_ms()
            except Exception as error:
                self._hardware.store.log_bug(error)
        if self.parts:
            return self.parts.step(self._news, now_ms)
        self._news.clear()
        return ()
