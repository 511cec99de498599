"""What a tester may attach to spare pins: a servo, pixels, a range finder, a device on a bus."""

from motherdog_tools.virtual.chip.buses import SerialReceiver, SerialSender, SpiTarget
from motherdog_tools.virtual.chip.wire import I2CTarget, Listener, Switch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from motherdog_tools.virtual.chip.pico import Pico

# By its sellers' figures, an SG90 takes 0.5 to 2.5 ms for half a turn, and moves 60 degrees in 0.1
# s.
_SERVO_LEAST_US, _SERVO_MOST_US, _SERVO_US_PER_DEGREE = 500, 2500, 1667
_SERVO_HZ = (40, 330)
_SERVO_RESTING_UA, _SERVO_MOVING_UA = 6000, 150_000  # Both currents are assumed.
# For a WS2812B, a 0 is high for 0.4 us and a 1 for 0.8 us, give or take 0.15.
_PIXEL_HIGH_NS, _PIXEL_SLACK_NS = (400, 800), 150
# Both currents are assumed. The second is for each colour.
_PIXEL_DARK_UA, _PIXEL_FULL_UA = 1000, 16_000
_ECHO_AFTER_US = 450  # It is assumed, for an HC-SR04 to send its burst of sound.


class Servo(Listener):
    """A hobby servo on VSYS. It turns only while it gets pulses."""

    def __init__(self, gpio: int) -> None:
        self.gpio = gpio
        self._angle = 90.0
        self._goal: float | None = None
        self._since_us = 0

    @property
    def angle(self) -> float:
        """The angle runs from 0 to 180 degrees."""
        if self._goal is None:
            return self._angle
        turned = (self._pico.timeline.now_us - self._since_us) / _SERVO_US_PER_DEGREE
        return max(self._angle - turned, min(self._angle + turned, self._goal))

    @property
    def driven(self) -> bool:
        """Say whether it is getting pulses."""
        return self._goal is not None

    def attach(self, pico: "Pico") -> None:
        self._pico = pico
        pico.wires[self.gpio].listeners.append(self)
        pico.on_power.append(self._draw)

    def on_level(self, level: "int | None") -> None:
        self._steer(None)

    def on_pwm(self, high: int, period: int, count_hz: int) -> None:
        part = (high * 1e6 / count_hz - _SERVO_LEAST_US) / (_SERVO_MOST_US - _SERVO_LEAST_US)
        understood = _SERVO_HZ[0] <= count_hz / period <= _SERVO_HZ[1] and -0.01 <= part <= 1.01
        self._steer(180 * max(0.0, min(1.0, part)) if understood else None)

    def _steer(self, goal: "float | None") -> None:
        timeline = self._pico.timeline
        self._angle, self._goal, self._since_us = self.angle, goal, timeline.now_us
        self._draw()
        if goal is not None:
            arrives_us = timeline.now_us + int(abs(goal - self._angle) * _SERVO_US_PER_DEGREE) + 1
            timeline.at(arrives_us, self._draw)
            timeline.at(timeline.now_us, lambda _: self._pico.check_load())

    def _draw(self, _: object = None) -> None:
        moving = self._goal is not None and self.angle != self._goal
        ua = _SERVO_MOVING_UA if moving else _SERVO_RESTING_UA
        self._pico.supply.draw_ua(f"servo {self.gpio}", ua * self._pico.powered)


class PixelStrip(Listener):
    """WS2812B pixels on VSYS. `colours` has each one's red, green and blue."""

    def __init__(self, gpio: int, count: int) -> None:
        self.gpio = gpio
        self.colours = [(0, 0, 0)] * count

    def attach(self, pico: "Pico") -> None:
        self._pico = pico
        pico.wires[self.gpio].listeners.append(self)
        pico.on_power.append(lambda: self._light(bytes(3 * len(self.colours))))

    def on_bits(self, data: bytes, timing_ns: "Sequence[int]") -> None:
        if all(abs(timing_ns[2 * bit] - _PIXEL_HIGH_NS[bit]) <= _PIXEL_SLACK_NS for bit in (0, 1)):
            self._light(data)

    def _light(self, data: bytes) -> None:
        for index in range(min(len(self.colours), len(data) // 3)):
            green, red, blue = data[3 * index : 3 * index + 3]
            self.colours[index] = (red, green, blue)
        ua = sum(_PIXEL_DARK_UA + _PIXEL_FULL_UA * sum(colour) // 255 for colour in self.colours)
        self._pico.supply.draw_ua(f"pixels {self.gpio}", ua * self._pico.powered)


class I2CDevice(I2CTarget):
    """256 `registers` behind an address. For any other device, replace `write` and `read`."""

    def __init__(self, address: int, *, sda: int, scl: int) -> None:
        self.address, self.sda, self.scl = address, sda, scl
        self.registers = bytearray(256)
        self._pointer = 0

    def attach(self, pico: "Pico") -> None:
        pico.i2c_targets.append(self)

    def answers(self, address: int) -> bool:
        return address == self.address

    def write(self, data: bytes) -> None:
        """The first byte picks a register, and the rest fill it and those after it."""
        self._pointer = data[0]
        for byte in data[1:]:
            self.registers[self._next()] = byte

    def read(self, count: int) -> bytes:
        return bytes(self.registers[self._next()] for _ in range(count))

    def _next(self) -> int:
        register, self._pointer = self._pointer, (self._pointer + 1) % len(self.registers)
        return register


class SPIDevice(SpiTarget):
    """It keeps what it has `received` while `cs` was low. To make it talk, replace `answer`."""

    def __init__(
        self, *, sck: int, mosi: int, miso: "int | None" = None, cs: "int | None" = None
    ) -> None:
        self.sck, self.mosi, self.miso, self.cs = sck, mosi, miso, cs
        self.received = bytearray()
        self._message = bytearray()

    def attach(self, pico: "Pico") -> None:
        self._wires = pico.wires
        pico.wires[self.sck].listeners.append(self)
        if self.cs is not None:
            pico.wires[self.cs].listeners.append(Switch(lambda _: self._message.clear()))

    def answer(self, message: bytearray) -> int:
        """Return the byte to send next. `message` is what it has received since `cs` fell."""
        return 0xFF

    def on_transfer(self, data: bytes, mosi: "int | None", miso: "int | None") -> "bytes | None":
        if self.cs is not None and self._wires[self.cs].signal() != 0:
            return None
        answer = bytearray()
        for byte in data if mosi == self.mosi else bytes(len(data)):
            answer.append(self.answer(self._message))
            self._message.append(byte)
            self.received.append(byte)
        return bytes(answer) if miso == self.miso else None


class UARTDevice(SerialReceiver):
    """`tx` and `rx` are the Pico's pins. It keeps what it has `received`, and can `send`."""

    def __init__(self, baud: int, *, tx: int, rx: int) -> None:
        self.baud, self.tx, self.rx = baud, tx, rx
        self.received = bytearray()
        self._message = b""

    def attach(self, pico: "Pico") -> None:
        self._sender, self._wire = SerialSender(pico.timeline), pico.wires[self.rx]
        pico.wires[self.tx].listeners.append(self)

    def send(self, data: bytes) -> None:
        self._sender.send(data, self._wire, self.baud)

    def answer(self, message: bytes) -> bytes:
        """Return what to send back, each time that the Pico stops sending."""
        return b""

    def on_byte(self, byte: int, last: bool) -> None:
        self.received.append(byte)
        self._message += bytes([byte])
        if last:
            message, self._message = self._message, b""
            self.send(self.answer(message))


class Echo:
    """A range finder such as the HC-SR04. A pulse on `trigger` gets one of `us` on `echo`."""

    def __init__(self, us: int, *, trigger: int, echo: int) -> None:
        self.us, self.trigger, self.echo = us, trigger, echo

    def attach(self, pico: "Pico") -> None:
        self._timeline, self._wire = pico.timeline, pico.wires[self.echo]
        self._wire.drive(0)
        pico.wires[self.trigger].listeners.append(Switch(self._triggered))

    def _triggered(self, high: bool) -> None:
        if not high:
            start_us = self._timeline.now_us + _ECHO_AFTER_US
            self._timeline.at(start_us, self._wire.drive, 1)
            self._timeline.at(start_us + self.us, self._wire.drive, 0)
