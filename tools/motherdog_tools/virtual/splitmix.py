"""SplitMix64 (Steele, Lea and Flood, 2014): the same on CPython, on MicroPython and in numpy."""

MASK = (1 << 64) - 1
STEP = 0x9E3779B97F4A7C15  # Add this to the state, and mix the sum.
MIX_1 = 0xBF58476D1CE4E5B9
MIX_2 = 0x94D049BB133111EB


def mix(word: int) -> int:
    """Scramble 64 bits, or a numpy array of them."""
    word = ((word ^ (word >> 30)) * MIX_1) & MASK
    word = ((word ^ (word >> 27)) * MIX_2) & MASK
    return word ^ (word >> 31)
