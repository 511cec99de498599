"""Decides why she has started, and keeps the loop going through faults."""

import gc

from machine import WDT, WDT_RESET, reset_cause

from motherdog.boards import WATCHDOG_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.pico.hardware import Hardware
    from motherdog.pico.loop import Loop

_FAULTS_PER_PRESS = 3  # then she gives up until the next press, so faults cannot drain the cells


class Supervisor:
    def __init__(self, hardware: "Hardware", cells_seem_strong: bool) -> None:
        self._hardware = hardware
        self._loop: Loop | None = None
        self._faults = 0
        self._presses = 0  # the button's count when she last faulted
        self._safe_boot: bool | None = False
        if hardware.usb.poll(0):
            if hardware.button.down:
                self._safe_boot = None  # it may be only a child's press
        elif reset_cause() == WDT_RESET:
            from motherdog.pico.hangs import log_if_the_chip_timed_out

            log_if_the_chip_timed_out(hardware.board, hardware.store)
            self._give_up()  # or the same hang could come back without end
        elif not (cells_seem_strong or self._cells_recover()):
            self._give_up()
        elif hardware.settings.hold_pin is not None:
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
        if self._safe_boot is None:
            from motherdog.pico.prompt import safe_boot

            self._safe_boot = safe_boot(self._hardware)
            return
        if self._faults > _FAULTS_PER_PRESS:
            self._wait_for_a_press()
            return
        try:
            if self._loop is None:
                if not self._hardware.usb.attached:
                    WDT(timeout=WATCHDOG_MS)  # the rest of the watchdog loads after her first bark
                from motherdog.pico.loop import Loop  # here, so that a fault in it is logged too

                self._loop = Loop(self._hardware, self._presses)
            self._loop.step()
        except Exception as error:
            self._recover(error)

    def _cells_recover(self) -> bool:
        from motherdog.pico.weak_cells import recover

        return recover(self._hardware.gauge)

    def _give_up(self) -> None:
        """Until the next press."""
        self._faults, self._presses = _FAULTS_PER_PRESS + 1, self._hardware.button.presses
        self._hardware.switch_off()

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
        hardware.usb.poll(hardware.clock.now_ms())
        if hardware.button.poll()[0] == self._presses:
            hardware.wait((), False)
        else:
            hardware.latch.set(True)
            self._faults = 0

    def _stop(self) -> None:
        self._hardware.close()
        if self._loop and self._loop.parts:
            self._loop.parts.close()
        from motherdog.pico.prompt import restart_when_unplugged

        restart_when_unplugged(self._hardware)
