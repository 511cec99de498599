"""Programs of different kinds, whose use of the heap is compared with a real MicroPython's."""

BUFFERS = """
from array import array
screen = bytearray(128 * 64)
rows = [memoryview(screen)[y * 128 : (y + 1) * 128] for y in range(64)]
samples = array("h", bytes(12_000))
sums = array("l", range(1000))
ring = memoryview(bytearray(9000))
frames = [bytes([n]) * 700 for n in range(20)]
"""

OBJECTS = """
class Spark:
    def __init__(self, n):
        self.x, self.y = n % 128, n // 128
        self.speed = n / 7
        self.trail = [(n, n + 1)]

def counter(n):
    def count():
        return n + 1
    return count

sparks = [Spark(n) for n in range(300)]
counters = [counter(n) for n in range(100)]
stamps = [(1 << 40) + n for n in range(100)]
"""

STRINGS = """
lines = [f"roll {n}: she barked {n % 3 + 1} times" for n in range(400)]
words = ("bone%d " * 300 % tuple(range(300))).split()
page = "\\n".join(lines[:200])
"""

DICTS = """
squares = {n: n * n for n in range(1000)}
games = [{"turns": n, "winner": n % 4, "bones": {"red": n, "blue": 0}} for n in range(200)]
seen = {n * 7 for n in range(500)}
"""

_DRIVER = '''
class Sensor#:
    """Documentation takes no room."""

    def __init__(self, bus, address#=0x40):
        self.bus, self.address# = bus, address#
        self.scratch# = bytearray(4)
        if self.read_register#(0xFE) != 0x5449:
            raise OSError("sensor # does not answer at " + hex(address#))

    def read_register#(self, register):
        self.bus.readfrom_mem_into(self.address#, register, self.scratch#)
        return self.scratch#[0] << 8 | self.scratch#[1]

    def configure#(self, gain=1, rate=8):
        for shift, value in enumerate((gain, rate)):
            if not 0 <= value < 16:
                raise ValueError("out of range")
            self.bus.writeto_mem(self.address#, shift, bytes([value << 4 & 0xF0]))

    @property
    def level#(self):
        total = 0
        while total < 1000:
            try:
                total += self.read_register#(2) * 175 // 65536 - 45
            except OSError:
                return None
        return total
'''
CODE = "".join(_DRIVER.replace("#", str(number)) for number in range(25))

TUNED_ON = {
    "buffers": BUFFERS,
    "small objects": OBJECTS,
    "strings": STRINGS,
    "dicts": DICTS,
    "much code": CODE,
}
