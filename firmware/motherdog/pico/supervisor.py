"""Keeps the loop going through faults.

There is no watchdog: it cannot be stopped, so it would reset her in sleep and at the prompt.
"""

import gc

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.pico.hardware import Hardware
    from motherdog.pico.loop import Loop

_FAULTS_PER_PRESS = 3  # then she gives up until the next press, so faults cannot drain the cells


class Supervisor:
    def __init__(self, hardware: "Hardware") -> None:
        self._hardware = hardware
        self._loop: Loop | None = None
        self._faults = 0
        self._presses = 0  # the button's count when she last faulted
        on_usb = hardware.usb.poll(0)
        self._safe_boot = on_usb and hardware.button.down
        if not on_usb and hardware.settings.hold_pin is not None:
            hardware.button.presses = 1  # only a press opens the latch, and a tap is over by now

    def run(self) -> None:
        """Run until Ctrl-C, and leave her silent and safe at the prompt."""
        try:
            while not self._safe_boot:
                self.step()
        except (KeyboardInterrupt, Exception):
            self._stop()
            raise
        self._stop()
        print("Mother Dog: safe boot. Restart her with the button up to play.")

    def step(self) -> None:
        """Take one turn of the loop. It ends in a sleep."""
        if self._faults > _FAULTS_PER_PRESS:
            self._wait_for_a_press()
            return
        try:
            if self._loop is None:
                from motherdog.pico.loop import Loop  # here, so that a fault in it is logged too

                self._loop = Loop(self._hardware, self._presses)
            self._loop.step()
        except Exception as error:
            self._recover(error)

    def _recover(self, error: Exception) -> None:
        """Carry on with the same dog if possible, so that a roll under way is finished."""
        hardware, loop = self._hardware, self._loop
        if loop and hardware.button.presses != self._presses:
            self._presses, self._faults = hardware.button.presses, 0
        self._faults += 1
        giving_up = self._faults > _FAULTS_PER_PRESS
        if giving_up:
            self._presses, self._loop = hardware.button.presses, None
            hardware.speaker.off()
        try:
            if loop and loop.parts and isinstance(error, MemoryError):
                loop.parts.on_memory_error()
            gc.collect()
            hardware.store.log_bug(error)
            if giving_up and loop and loop.parts:
                loop.parts.close()
            while giving_up and not (loop and loop.weak_cells()) and hardware.store.write_one():
                pass
        except Exception:
            pass  # switching off matters more than the log
        if giving_up:
            hardware.switch_off()

    def _wait_for_a_press(self) -> None:
        hardware = self._hardware
        hardware.sleep.woken = False
        hardware.button.poll()
        hardware.usb.poll(hardware.clock.now_ms())
        if hardware.button.presses == self._presses:
            hardware.wait((), False)
        else:
            hardware.latch.set(True)
            self._faults = 0

    def _stop(self) -> None:
        self._hardware.close()
        if self._loop and self._loop.parts:
            self._loop.parts.close()
