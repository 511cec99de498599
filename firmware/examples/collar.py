"""A NeoPixel collar shows the count.

Try it: mother-dog sim --extras firmware/examples/collar.py --presses 3

Wiring, for a strip of six WS2812B pixels:

    GP11 (pin 15) ── 330 Ω ── DIN
    VSYS (pin 39) ─────────── 5V
    GND  (pin 18) ─────────── GND

The carrier board's COLLAR socket has this wiring, with the resistor.
A pixel draws about 1 mA even when dark, so fit the latch: VSYS goes off with it.
Below about 3.5 V the colours fade, blue first.
"""

from machine import Pin
from neopixel import NeoPixel

from motherdog import Part

DATA_GPIO = 11
PIXELS = 6  # These are enough for any most_barks.
AMBER, DARK = (40, 16, 0), (0, 0, 0)  # Dim light spares the cells and a child's eyes.
SHOW_MS = 8000


class Collar(Part):
    def __init__(self) -> None:
        self.pixels = NeoPixel(Pin(DATA_GPIO), PIXELS)
        self.until_ms: int | None = None

    def on_roll(self, count: int) -> None:
        for index in range(PIXELS):
            self.pixels[index] = AMBER if index < count else DARK
        self.pixels.write()
        self.until_ms = self.dog.now_ms() + SHOW_MS

    def step(self, now_ms: int) -> "int | None":
        if self.until_ms is not None and now_ms >= self.until_ms:
            self.off()
        return self.until_ms

    def off(self) -> None:
        self.until_ms = None
        self.pixels.fill(DARK)
        self.pixels.write()


PARTS = [Collar]
