"""Where the chip meets a part on an SPI bus or a serial line."""

from motherdog_tools.virtual.chip.wire import Listener
from motherdog_tools.virtual.timeline import Misuse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog_tools.virtual.chip.wire import Wire
    from motherdog_tools.virtual.timeline import Timeline

SPI_FUNCTION, UART_FUNCTION = 14, 15  # These are modes of a Gpio.
_BAUD_SLACK = 0.05  # A frame of ten bits then ends half a bit out of step.


class SpiTarget(Listener):
    """It listens on the bus's clock wire."""

    def on_transfer(self, data: bytes, mosi: "int | None", miso: "int | None") -> "bytes | None":
        """Return as many bytes as were sent, or None to leave that MISO wire alone."""
        raise NotImplementedError


class SerialReceiver(Listener):
    baud: int

    def on_byte(self, byte: int, last: bool) -> None:
        """The line falls idle after the `last` one."""
        raise NotImplementedError


class SerialSender:
    """Puts bytes on a wire one after another, each in the time that its frame takes."""

    def __init__(self, timeline: "Timeline") -> None:
        self.waiting = 0
        self._timeline = timeline
        self._free_us = timeline.now_us

    def send(self, data: bytes, wire: "Wire", baud: int, frame_bits: int = 10) -> None:
        start_us = max(self._free_us, self._timeline.now_us)
        for index, byte in enumerate(data):
            self._free_us = start_us + (index + 1) * frame_bits * 1_000_000 // baud
            self._timeline.at(self._free_us, self._arrive, (byte, wire, baud))
        self.waiting += len(data)

    def works(self) -> bool:
        """A byte is lost if this is false as it ends."""
        return True

    def _arrive(self, sent: "tuple[int, Wire, int]") -> None:
        byte, wire, baud = sent
        self.waiting -= 1
        for receiver in wire.listeners if self.works() else ():
            if isinstance(receiver, SerialReceiver):
                if abs(receiver.baud - baud) > _BAUD_SLACK * baud:
                    raise Misuse(f"a byte sent at {baud} baud is received at {receiver.baud}")
                receiver.on_byte(byte, not self.waiting)
