"""A display shows the count, as a number and as bones.

Try it: mother-dog sim --extras firmware/examples/display.py --presses 3 --screen count.png

Wiring, for a 0.96 inch, 128 by 64 SSD1306 module with four pins. Go by the names on the module,
because some have VCC and GND the other way round:

    GP12 (pin 16) ── SDA
    GP13 (pin 17) ── SCL
    GND  (pin 18) ── GND
    3V3  (pin 36) ── VCC

The panel is thin glass, so put it behind a window of clear plastic.
"""

from framebuf import MONO_VLSB, FrameBuffer
from machine import I2C, Pin

from motherdog import Part

SDA_GPIO, SCL_GPIO = 12, 13
ADDRESS = 0x3C
WIDTH, HEIGHT = 128, 64
SHOW_MS = 8000
SCALE = 8  # The font is 8 pixels high.

# The first byte of each message says what follows (SSD1306 datasheet, 8.1.5 and 9).
COMMANDS, PIXELS = b"\x00", b"\x40"
OFF, ON = b"\xae", b"\xaf"
UPRIGHT = b"\xa1\xc8"
CHARGE_PUMP_ON = b"\x8d\x14"
WHOLE_PANEL = b"\x20\x00\x21\x00\x7f\x22\x00\x07"  # Pixels then fill it from the top left.


class Display(Part):
    def __init__(self) -> None:
        self.bus = I2C(0, sda=Pin(SDA_GPIO), scl=Pin(SCL_GPIO), freq=400_000)
        self.pixels = bytearray(WIDTH * HEIGHT // 8)
        self.picture = FrameBuffer(self.pixels, WIDTH, HEIGHT, MONO_VLSB)
        self.until_ms: int | None = None
        self.bus.writeto(ADDRESS, COMMANDS + OFF + UPRIGHT + CHARGE_PUMP_ON)

    def on_roll(self, count: int) -> None:
        """Sending the picture takes 23 ms, and her first bark is already playing."""
        self.picture.fill(0)
        self.draw_number(count)
        for bone in range(count):
            self.draw_bone(66 + 32 * (bone // 3), 4 + 20 * (bone % 3))
        self.bus.writeto(ADDRESS, COMMANDS + WHOLE_PANEL)
        self.bus.writevto(ADDRESS, (PIXELS, self.pixels))
        self.bus.writeto(ADDRESS, COMMANDS + ON)
        self.until_ms = self.dog.now_ms() + SHOW_MS

    def draw_number(self, number: int) -> None:
        small = FrameBuffer(bytearray(8), 8, 8, MONO_VLSB)
        small.text(str(number), 0, 0)
        for x in range(8):
            for y in range(7):
                if small.pixel(x, y):
                    self.picture.fill_rect(SCALE * x, 4 + SCALE * y, SCALE, SCALE, 1)

    def draw_bone(self, left: int, top: int) -> None:
        self.picture.fill_rect(left + 4, top + 5, 20, 6, 1)
        for x in (4, 23):
            for y in (4, 11):
                self.picture.ellipse(left + x, top + y, 4, 4, 1, True)

    def step(self, now_ms: int) -> "int | None":
        if self.until_ms is not None and now_ms >= self.until_ms:
            self.off()
        return self.until_ms

    def off(self) -> None:
        self.until_ms = None
        self.bus.writeto(ADDRESS, COMMANDS + OFF)


PARTS = [Display]
