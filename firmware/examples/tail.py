"""A servo tail wags with each bark.

Try it: mother-dog sim --extras firmware/examples/tail.py --presses 3

Wiring, for a micro servo such as an SG90:

    GP10 (pin 14) ── 1 kΩ ── signal (orange)
    VSYS (pin 39) ────────── power (red), with 470 µF from there to GND
    GND  (pin 13) ────────── ground (brown)

The carrier board's TAIL socket has the wires and the resistor.
VSYS goes off with the latch, and the servo with it. Never use 3V3, which cannot start a motor.
Make the tail of something soft, and screw the servo inside: its horn is a small part.
"""

from machine import PWM, Pin

from motherdog import Part

SERVO_GPIO = 10
FRAME_HZ = 50
LEFT_NS, MIDDLE_NS, RIGHT_NS = 1_250_000, 1_500_000, 1_750_000  # These are the pulses' lengths.
SWING_MS = 130


class Tail(Part):
    def __init__(self) -> None:
        self.servo = PWM(Pin(SERVO_GPIO), freq=FRAME_HZ, duty_ns=0)
        self.swings: list[int] = []
        self.next_ms = 0

    def on_bark(self) -> None:
        if not self.dog.cells_are_low:  # A motor could make tired cells reset her.
            self.swings, self.next_ms = [LEFT_NS, RIGHT_NS, MIDDLE_NS, 0], 0  # At 0 it goes limp.

    def step(self, now_ms: int) -> "int | None":
        if self.swings and now_ms >= self.next_ms:
            self.servo.duty_ns(self.swings.pop(0))
            self.next_ms = now_ms + SWING_MS
            self.dog.keep_clocks(SWING_MS)  # Otherwise she would sleep, and the pulses would stop.
        return self.next_ms if self.swings else None

    def off(self) -> None:
        self.swings = []
        self.servo.duty_ns(0)


PARTS = [Tail]
