"""The paints."""

INK = "#3b2a26"
WHITE = "#ffffff"
CREAM = "#fff4de"
TONGUE = "#f4748b"
BLUSH = "#f9b0b4"
SKY = "#dcf1fb"
SUNSHINE = "#fff3c4"
GRASS = "#bfe39b"
LEAF = "#8cc665"
SAND = "#f8e6bb"
TRACK = "#dfc08a"
EARTH = "#a9774d"
PIT = "#5f3f2a"

# The players and the jumpers have these colours.
PAINTS = {
    "red": "#e2443b",
    "yellow": "#ffcf2e",
    "green": "#2a9d58",
    "blue": "#2f78d6",
    "purple": "#8d55c4",
}
