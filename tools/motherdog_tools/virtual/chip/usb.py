"""The USB port, and what a computer makes of it. Read from the sources, and not seen on a board.

- A computer notices the pull-up on D+, and tries for some seconds. If the port's clock is stopped
  meanwhile or later, it gives up until the pull-up goes and comes back (arduino-pico#2528).
- `lightsleep` leaves the pull-up on, and stops the clock unless the sleep is timed and TinyUSB is
  mounted (ports/rp2/modmachine.c).
- TinyUSB stays mounted when the cable is pulled (tinyusb#2478). Only a bus reset ends that, and
  both wires low with the pull-up off is one (tinyusb#700).
- A suspended bus has no frames.
"""

from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.timeline import NEVER_US

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog_tools.virtual.chip.pico import Pico

FRAME_NUMBERS = 2048


class UsbPort:
    def __init__(self, pico: "Pico") -> None:
        self.pulled_up = True  # MicroPython starts with the pull-up on.
        self.pulled_down = self.suspended = False
        self.clocked, self._asleep = True, False
        self._pico = pico
        self._noticed = self._was_mounted = False
        self._ready_us, self._gives_up_us = NEVER_US, -NEVER_US
        self._frame = 0
        self.follow()

    def works(self) -> bool:
        """Say whether a computer has a serial port for it."""
        return self._pico.timeline.now_us >= self._ready_us

    def mounted(self) -> bool:
        return self._was_mounted or self.works()

    def frame(self) -> int:
        if self.works() and not self.suspended:
            self._frame = self._pico.timeline.now_us // 1000 % FRAME_NUMBERS
        return self._frame

    def follow(self) -> None:
        """Call it when the cable or a resistor has changed."""
        computer = self._pico.computer
        noticed = computer and self.pulled_up
        if noticed != self._noticed:
            self._lose_the_computer()
            self._noticed, self.suspended = noticed, False
            self._gives_up_us = self._pico.timeline.now_us + costs.USB_PATIENCE_US
            if noticed and self.clocked:  # The computer begins with a bus reset.
                self._was_mounted, self.clocked = False, not self._asleep
        if self.clocked and not self.pulled_up and (computer or self.pulled_down):
            self._was_mounted = False
        self._answer()

    def sleep(self, timed: bool) -> None:
        self.clocked, self._asleep = timed and self.mounted(), True
        if not self.clocked:
            self._lose_the_computer()

    def wake(self) -> None:
        self.clocked, self._asleep = True, False
        self._answer()

    def _lose_the_computer(self) -> None:
        if self.works():
            self._was_mounted, self._gives_up_us = True, -NEVER_US
        self._ready_us = NEVER_US

    def _answer(self) -> None:
        ready_us = self._pico.timeline.now_us + costs.ENUMERATION_US
        if self._noticed and self.clocked and ready_us <= self._gives_up_us:
            self._ready_us = min(self._ready_us, ready_us)
