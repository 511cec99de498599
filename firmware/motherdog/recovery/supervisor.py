"""Runs the loop, and keeps it going through faults.

state        event                                       next state
held on USB  the button comes up, or no computer is there  playing
             the button stays down for two seconds       safe boot
playing      a fault                                     playing, with the same dog
             too many faults for one press               given up
given up     a press                                     playing, with a new dog
safe boot    (main.py ends, and leaves the prompt)
"""

import gc

from machine import Timer, reset

from motherdog.drivers.sleep import wait

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from motherdog.drivers.hardware import Hardware
    from motherdog.pico.loop import Loop

HELD_ON_USB, PLAYING, GIVEN_UP, SAFE_BOOT = "held down", "playing", "given up", "safe boot"

_FAULTS_PER_PRESS = 3  # After these she gives up, so that faults cannot drain the cells.
_SAFE_BOOT_MS = 2000  # A shorter press may be only a child's.
_UNPLUGGED_CHECK_MS = 1500


class Supervisor:
    def __init__(
        self, hardware: "Hardware", state: str, new_loop: "Callable[[Hardware], Loop]"
    ) -> None:
        self._hardware, self._state, self._new_loop = hardware, state, new_loop
        self._loop: Loop | None = None
        self._faults = 0
        self._faulty_press = 0  # Those faults belong to the press of this number.
        hardware.watchdog.on_hang = lambda suspect: on_watchdog(hardware, suspect)
        if state == GIVEN_UP:
            self._give_up()
            hardware.switch_off()

    def run(self) -> None:
        """Run until Ctrl-C or a safe boot, and leave her silent and safe at the prompt."""
        try:
            while self._state != SAFE_BOOT:
                self.step()
        except (KeyboardInterrupt, Exception):
            self._stop()
            raise
        self._stop()
        print("Mother Dog: safe boot. Restart her with the button up to play.")

    def step(self) -> None:
        """Take one turn, which ends in a sleep."""
        hardware = self._hardware
        if self._state == HELD_ON_USB:
            self._watch_for_a_safe_boot()
        elif self._state == GIVEN_UP:
            self._wait_for_a_press()
        else:
            try:
                if self._loop is None:
                    hardware.watchdog.feed(0, hardware.usb.attached)
                    self._loop = self._new_loop(hardware)
                self._loop.step()
            except Exception as error:
                self._recover(error)

    def _watch_for_a_safe_boot(self) -> None:
        hardware = self._hardware
        hardware.sleep.woken = False
        now_ms = hardware.clock.now_ms()
        if not (hardware.button.poll()[1] and hardware.usb.poll(now_ms)):
            self._state = PLAYING
        elif now_ms >= _SAFE_BOOT_MS:
            self._state = SAFE_BOOT if hardware.usb.computer_is_there() else PLAYING
        else:
            wait(hardware, (_SAFE_BOOT_MS,), keep_clocks=True)

    def _wait_for_a_press(self) -> None:
        hardware = self._hardware
        hardware.sleep.woken = False
        hardware.usb.poll(hardware.clock.now_ms())
        if hardware.button.poll()[0]:
            hardware.latch.set(True)
            self._state, self._faults = PLAYING, 0
        else:
            wait(hardware, (), keep_clocks=False)

    def _recover(self, error: Exception) -> None:
        """Carry on with the same dog if possible, so that a roll under way is finished."""
        hardware, loop = self._hardware, self._loop
        if loop and hardware.button.presses != self._faulty_press:
            self._faulty_press, self._faults = hardware.button.presses, 0
        self._faults += 1
        if self._faults > _FAULTS_PER_PRESS:
            self._give_up()
            hardware.speaker.off()
        try:
            if loop and isinstance(error, MemoryError):
                loop.parts.on_memory_error()
            gc.collect()
            hardware.store.log_bug(error)
            if self._state == GIVEN_UP and loop:
                loop.parts.close()
            if self._state == GIVEN_UP and not (loop and loop.dog.cells_are_weak()):
                hardware.store.write_all()
        except Exception:
            pass  # Switching off matters more than the log.
        if self._state == GIVEN_UP:
            hardware.switch_off()

    def _give_up(self) -> None:
        button = self._hardware.button
        self._state, self._loop = GIVEN_UP, None
        self._faulty_press = button.answered = button.presses

    def _stop(self) -> None:
        self._hardware.close()
        if self._loop:
            self._loop.parts.close()
        _prompt_timer.init(period=_UNPLUGGED_CHECK_MS, callback=self._restart_if_unplugged)

    def _restart_if_unplugged(self, _timer: object) -> None:
        """The prompt never sleeps, so it would drain the cells."""
        if not self._hardware.usb.poll(self._hardware.clock.now_ms()):
            reset()


_prompt_timer = Timer(-1)  # A soft reset, as by Thonny or mpremote, stops it.


def on_watchdog(hardware: "Hardware", suspect: "str | None") -> None:
    """Call this with a suspect during a hang, or with None after any reset by the watchdog."""
    from motherdog.recovery import hangs

    if suspect is None:
        hangs.log_if_the_chip_timed_out(hardware)
    else:
        hangs.log_and_reset(suspect)
