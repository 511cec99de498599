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

SCOREBOARD = """
import json
from collections import deque, namedtuple

Turn = namedtuple("Turn", "player barks seconds")

class Player:
    def __init__(self, name):
        self.name, self.turns, self.tally = name, [], [0] * 4

    def play(self, barks, seconds):
        self.turns.append(Turn(self.name, barks, seconds))
        self.tally[barks] += 1

    def report(self):
        return {"name": self.name, "mean": sum(turn.barks for turn in self.turns) / len(self.turns)}

class Child(Player):
    def report(self):
        return dict(super().report(), note="counted aloud " + str(len(self.turns)) + " times")

players = [Child("player " + letter) for letter in "abcd"]
recent = deque((), 50)
for number in range(360):
    players[number % 4].play(number % 3 + 1, number * 1.5)
    recent.append("turn %d" % number)
saved = json.dumps([player.report() for player in players])
loaded = json.loads(saved)
"""

TUNED_ON = {
    "buffers": BUFFERS,
    "small objects": OBJECTS,
    "strings": STRINGS,
    "dicts": DICTS,
    "much code": CODE,
    "a scoreboard": SCOREBOARD,
}

# Nothing in the model was changed to suit those below. If you tune it on one, move that one up.

_GLYPHS = "".join(f"    {chr(65 + n)!r}: {bytes(range(n, n + 24))!r},\n" for n in range(26))
LIGHT_SHOW = f"""
import math

FONT = {{\n{_GLYPHS}}}
GAMMA = bytes(int(255 * (n / 255) ** 2.2) for n in range(256))
WAVE = [math.sin(n * math.pi / 60) for n in range(120)]

def wheel(place):
    third, rest = divmod(place % 255, 85)
    colour = [255 - 3 * rest, 3 * rest, 0]
    return tuple(colour[third:] + colour[:third])

def chase(length, step):
    frame = 0
    while True:
        frame += step
        yield [wheel(frame + 5 * pixel) for pixel in range(length)]

class Show:
    def __init__(self, text, step):
        self.columns = bytearray(b"".join(FONT[letter] for letter in text))
        self.frames = chase(30, step)
        self.ahead = [next(self.frames) for _ in range(3)]
        self.on_end = self.restart

    def restart(self):
        self.ahead.clear()

shows = {{word: Show(word, len(word)) for word in ("WOOF", "BONE", "DIG", "PUPPY", "KENNEL")}}
"""

JUKEBOX = """
import struct
from collections import OrderedDict

NOTES = "C C# D D# E F F# G G# A A# B".split()
HZ = {name + str(octave): round(440 * 2 ** (octave - 4 + (step - 9) / 12))
      for octave in range(3, 7) for step, name in enumerate(NOTES)}

class Tune(list):
    def packed(self):
        return b"".join(struct.pack("<HH", hz, ms) for hz, ms in self)

class Node:
    def __init__(self):
        self.children, self.tune = {}, None

    def add(self, knocks, tune):
        if knocks:
            self.children.setdefault(knocks[0], Node()).add(knocks[1:], tune)
        else:
            self.tune = tune

names, root, cache = sorted(HZ), Node(), OrderedDict()
for number in range(24):
    tune = Tune((HZ[names[(number + 7 * n) % 48]], 125 << n % 3) for n in range(32))
    root.add([number >> bit & 1 for bit in range(6)], tune)
    cache["tune number %02d" % number] = tune.packed()
"""

HELD_OUT = {"a light show": LIGHT_SHOW, "a jukebox": JUKEBOX}
