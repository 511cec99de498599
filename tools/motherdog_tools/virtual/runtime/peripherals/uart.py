"""`machine.UART`, and `select.poll` for it. Follows ports/rp2/machine_uart.c in MicroPython."""

from binascii import hexlify

from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.chip.buses import UART_FUNCTION, SerialReceiver, SerialSender
from motherdog_tools.virtual.chip.cpu import DOZING
from motherdog_tools.virtual.runtime.arguments import as_bytes, fill, whole
from motherdog_tools.virtual.runtime.lacking import lacking, lacks
from motherdog_tools.virtual.runtime.peripherals.pin import find_gpio
from motherdog_tools.virtual.runtime.peripherals.waiting import wait_until
from motherdog_tools.virtual.timeline import NEVER_US

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from motherdog_tools.virtual.chip.chip import Chip

POLLIN, POLLOUT, POLLERR, POLLHUP = 1, 4, 8, 16
_FIFO_BYTES, _BUFFER_BYTES, _MOST_BUFFER_BYTES = 32, 256, 32766
_ROLES = ("tx", "rx", "cts", "rts")  # Each one's place is its GPIO's number modulo 4.


class _Port(SerialSender, SerialReceiver):
    """One of the two peripherals. It keeps its setup when it is opened again."""

    def __init__(self, chip: "Chip", id: int) -> None:
        super().__init__(chip.timeline)
        self.chip, self.id = chip, id
        self.baud = 0  # It is closed.
        self.pins = {role: chip.gpios[4 * id + place] for place, role in enumerate(_ROLES)}
        self.setup: dict[str, Any] = {"bits": 8, "parity": None, "stop": 1}
        self.setup.update(timeout=0, timeout_char=0)
        self.received = b""
        self._losing = False

    def listen(self, listening: bool) -> None:
        """It also takes the place of the port of any earlier power-up."""
        for wire in self.chip.pico.wires:
            wire.listeners[:] = [
                other
                for other in wire.listeners
                if not (isinstance(other, _Port) and other.id == self.id)
            ]
        if listening:
            self.pins["rx"].wire.listeners.append(self)

    def works(self) -> bool:
        return self._has("tx")

    def on_byte(self, byte: int, last: bool) -> None:
        if self._has("rx") and len(self.received) < self.setup["rxbuf"] + _FIFO_BYTES:
            self.received += bytes([byte])

    def room(self) -> int:
        return int(self.setup["txbuf"]) + _FIFO_BYTES - self.waiting

    def _has(self, role: str) -> bool:
        """The peripheral has no clock while the chip sleeps."""
        chip, gpio = self.chip, self.pins[role]
        asleep = chip.alive and chip.state >= DOZING
        if asleep and not self._losing:
            chip.pico.note("pin", f"GP{gpio.number} loses bytes in her sleep: call keep_clocks")
        self._losing = asleep
        return chip.alive and not asleep and gpio.mode == UART_FUNCTION


class UART:
    INV_TX, INV_RX, CTS, RTS = 1, 2, 1, 2
    IRQ_TXIDLE, IRQ_RXIDLE, IRQ_BREAK = 32, 64, 512
    irq = lacking("UART.irq")
    sendbreak = lacking("UART.sendbreak")
    chip: "Chip"
    ports: "dict[int, _Port]"

    def __init__(self, id: int, *args: "Any", **options: "Any") -> None:
        if whole(id) not in (0, 1):
            raise ValueError(f"UART({id}) doesn't exist")
        self._port = self.ports.setdefault(id, _Port(self.chip, id))
        self._port.setup.update(txbuf=_BUFFER_BYTES, rxbuf=_BUFFER_BYTES)
        self._port.received = b""
        self.init(*args, **options)

    def __repr__(self) -> str:
        port = self._port
        setup = dict(port.setup, tx=port.pins["tx"].number, rx=port.pins["rx"].number)
        keys = "bits parity stop tx rx txbuf rxbuf timeout timeout_char"
        words = ", ".join(f"{key}={setup[key]}" for key in keys.split())
        return f"UART({port.id}, baudrate={port.baud}, {words}, invert=None, irq=0)"

    def init(self, baudrate: int = 0, *args: "Any", **options: "Any") -> None:
        chip, port = self.chip, self._port
        chip.spend(costs.CALL_US)
        for key, value in list(zip(("bits", "parity", "stop"), args)) + list(options.items()):
            if key in _ROLES:
                self._use_pin(key, value)
            elif key in ("invert", "flow"):
                if value:
                    raise lacks("a UART's inversion and flow control")
            elif key not in port.setup:
                raise TypeError("extra keyword arguments given")
            elif key.endswith("buf") and whole(value) > _MOST_BUFFER_BYTES:
                raise ValueError(key + " too large")
            elif key == "parity" or whole(value) >= 0:
                port.setup[key] = max(_FIFO_BYTES, value) if key.endswith("buf") else value
        port.baud = baudrate if whole(baudrate) > 0 else port.baud or 115_200
        port.setup["timeout_char"] = max(port.setup["timeout_char"], 13_000 // port.baud + 1)
        for role in ("tx", "rx"):
            port.pins[role].drive(UART_FUNCTION, port.pins[role].output)
        port.listen(True)

    def deinit(self) -> None:
        self.flush()
        self._port.listen(False)
        self._port.baud = self._port.setup["timeout_char"] = 0

    def any(self) -> int:
        self.chip.spend(costs.CALL_US)
        return min(len(self._port.received), int(self._port.setup["rxbuf"]))

    def read(self, count: "int | None" = -1) -> "bytes | None":
        return self._read(count, False)

    def readline(self, count: "int | None" = -1) -> "bytes | None":
        return self._read(count, True)

    def readinto(self, buffer: bytearray, count: "int | None" = None) -> "int | None":
        size = len(as_bytes(buffer))
        data = self.read(size if count is None else min(count, size))
        return None if data is None else fill(buffer, data)

    def write(self, data: bytes) -> "int | None":
        """It returns once the bytes are in the buffer, long before they are all sent."""
        chip, port, data = self.chip, self._port, as_bytes(data)
        chip.spend(costs.CALL_US)
        if not port.baud:
            return None
        setup, tx = port.setup, port.pins["tx"]
        frame_bits = 1 + setup["bits"] + (setup["parity"] is not None) + setup["stop"]
        chip.pico.note("pin", f"GP{tx.number} sends " + hexlify(data, " ").decode())
        done = 0
        while done < len(data) and self._wait(port.room, done):
            piece = data[done : done + port.room()]
            port.send(piece, tx.wire, port.baud, frame_bits)
            done += len(piece)
        return done if done or not data else None

    def txdone(self) -> bool:
        self.chip.spend(costs.CALL_US)
        return not self._port.waiting

    def flush(self) -> None:
        wait_until(self.chip, lambda: not self._port.waiting, NEVER_US)

    def _use_pin(self, role: str, pin: object) -> None:
        if pin is not None:
            gpio, place = find_gpio(self.chip, pin), _ROLES.index(role)
            every = 2 if self.chip.model.rp2350 and place < 2 else 4
            if gpio.number % every != place or (gpio.number + 4) >> 3 & 1 != self._port.id:
                raise ValueError(f"bad {role.upper()} pin")
            self._port.pins[role] = gpio

    def _read(self, count: "int | None", line: bool) -> "bytes | None":
        port, data = self._port, b""
        self.chip.spend(costs.CALL_US)
        while len(data) != count and not (line and data.endswith(b"\n")):
            # A line is read one byte at a time, and so each byte has the first one's timeout.
            if not self._wait(lambda: port.received, 0 if line else len(data)):
                return data or None
            data, port.received = data + port.received[:1], port.received[1:]
        return data

    def _wait(self, ready: "Any", bytes_done: int) -> bool:
        """It gives up when more whole milliseconds have passed than the timeout."""
        timeout_ms = self._port.setup["timeout_char" if bytes_done else "timeout"]
        return wait_until(self.chip, ready, 1000 * (timeout_ms + 1))


class Poll:
    chip: "Chip"

    def __init__(self) -> None:
        self._events: dict[UART, int] = {}

    def register(self, stream: object, events: int = POLLIN | POLLOUT) -> None:
        if not isinstance(stream, UART):
            raise lacks("polling anything but a UART")
        self._events[stream] = events

    modify = register

    def unregister(self, stream: UART) -> None:
        self._events.pop(stream, None)

    def poll(self, timeout_ms: "int | None" = -1) -> "list[tuple[UART, int]]":
        self.chip.spend(costs.CALL_US)
        most_us = NEVER_US if timeout_ms is None or timeout_ms < 0 else 1000 * timeout_ms
        wait_until(self.chip, self._ready, most_us)
        return self._ready()

    ipoll = poll

    def _ready(self) -> "list[tuple[UART, int]]":
        states = [
            (
                uart,
                events & (POLLIN * bool(uart._port.received) | POLLOUT * bool(uart._port.room())),
            )
            for uart, events in self._events.items()
        ]
        return [state for state in states if state[1]]
