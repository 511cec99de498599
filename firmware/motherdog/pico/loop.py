"""Each step of the loop senses, lets the dog decide, acts, gives the parts a turn, and sleeps.

An exception may end a step anywhere. Whatever was not done is then done by the next step.
"""

import gc
from time import sleep_ms

from motherdog.dog import ASLEEP, NEW_VOLUME
from motherdog.drivers.sleep import wait
from motherdog.sound_queue import BARK, PIP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from motherdog.dog import Deadlines, Dog
    from motherdog.drivers.hardware import Hardware
    from motherdog.parts import Parts

_OVERRUN_MS = 100  # A sound that overruns by this much will never end.
_LOADING_MS = 30  # If loading a bark takes longer, the next bark is put off by the excess.


class Loop:
    def __init__(self, hardware: "Hardware", dog: "Dog", parts: "Parts") -> None:
        self._hardware, self.dog, self.parts = hardware, dog, parts
        self._sound_ends_ms = 0
        self._made_garbage = True  # Loading her makes some, as does each bark.

    def step(self) -> None:
        hardware, dog = self._hardware, self.dog
        hardware.sleep.woken = False  # An interrupt from now on cancels this step's sleep.
        now_ms = hardware.clock.now_ms()
        self._sense(now_ms)
        dog.on_tick(now_ms)
        self._act(now_ms)
        hardware.watchdog.feed(now_ms, hardware.usb.attached)
        while dog.news:
            self._pass_on(dog.news[0])
            dog.news.pop(0)  # It is removed afterwards, so that an exception cannot lose it.
        self._sleep(dog.deadlines(now_ms) + self.parts.step(now_ms))

    def _sense(self, now_ms: int) -> None:
        hardware, dog = self._hardware, self.dog
        # Ask before she hears that a sound has ended, or the cells are read with the LED still lit.
        wants_a_reading = dog.next_reading_ms(now_ms) is not None
        if dog.playing():
            if not hardware.speaker.playing():
                dog.on_sound_end(now_ms)
            elif now_ms > self._sound_ends_ms + _OVERRUN_MS:
                raise RuntimeError("a sound did not end")
        presses, down = hardware.button.poll()
        roll_asked = self.parts.roll_asked
        if hardware.usb.poll(now_ms):
            dog.on_usb(now_ms)
            hardware.loads_allowed = True  # USB can always bear the amplifier and the parts.
        elif presses or roll_asked or wants_a_reading:
            dog.on_cells(now_ms, hardware.read_cells(gently=dog.just_woken()))
        if dog.pressed and (presses or not down):  # A new press means that the last one ended.
            dog.on_release(now_ms)
        if presses:
            dog.on_press(now_ms, presses)
            hardware.button.answered += presses
            if not down:  # The tap is over already.
                dog.on_release(now_ms)
        if roll_asked:
            self.parts.roll_asked = False
            dog.on_roll_asked(now_ms)
        if presses or roll_asked:
            hardware.on_press()

    def _act(self, now_ms: int) -> None:
        hardware, dog = self._hardware, self.dog
        if dog.state != ASLEEP:
            hardware.switch_on()
        sound = dog.sound_due(now_ms)
        if sound:
            self._play(sound, now_ms)
        elif dog.playing():
            hardware.speaker.set_volume(dog.volume())  # It drops if the cells sag.
        else:
            hardware.quiet_regulator.set(False)
        counting = dog.playing() in (BARK, PIP)
        hardware.led.set(counting)
        if dog.cells_are_weak():
            hardware.board_led.off()
        else:
            hardware.board_led.show(now_ms, counting)

    def _play(self, sound: str, now_ms: int) -> None:
        hardware, dog = self._hardware, self.dog
        speaker, sound_files = hardware.speaker, hardware.sound_files
        speaker.hush()
        levels, rate_hz = sound_files.bark() if sound == BARK else sound_files.cue(sound)
        ready_ms, loaded_ms = speaker.ready_ms or 0, hardware.clock.now_ms()
        if loaded_ms < ready_ms:  # The amplifier has only just been switched on.
            sleep_ms(ready_ms - loaded_ms)
        # The regulator's power-saving mode hisses, but weak cells need the saving.
        hardware.quiet_regulator.set(not dog.cells_are_weak())
        length_ms = speaker.play(levels, rate_hz, dog.volume())
        self._sound_ends_ms = max(loaded_ms, ready_ms) + length_ms + 1
        dog.on_sound_start(max(now_ms, ready_ms, loaded_ms - _LOADING_MS))
        if sound == BARK:
            self._made_garbage = True

    def _pass_on(self, news: "tuple[Any, ...]") -> None:
        if news[0] == NEW_VOLUME:
            self._hardware.store.save_volume(news[1], self._hardware.settings.volume)
        else:
            self.parts.news.append(news)

    def _sleep(self, deadlines: "Deadlines") -> None:
        hardware, dog = self._hardware, self.dog
        if dog.playing():
            wait(hardware, deadlines + (self._sound_ends_ms,), keep_clocks=True)
            return
        if dog.quiet():
            if self._made_garbage:
                self._made_garbage = False
                gc.collect()  # It takes 14 ms, which is better spent now than after the next press.
            if hardware.store.waiting() and not dog.cells_are_weak():
                hardware.write_one()
                return  # She writes only one file in a step, because a press may be waiting.
        if dog.state == ASLEEP:
            hardware.switch_off()
        wait(hardware, deadlines, self.parts.keep_clocks)
