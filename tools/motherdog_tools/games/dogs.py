"""The 25 dogs of Polly Pudel: five breeds, each in five patterns of jumper.

A card shows half a dog. Both halves show the fur and the jumper; only the portrait shows the
ears, and only the hind the tail. No two dogs share both fur and pattern, so colour is never
the only difference.
"""

# A breed is its fur, its ears and its tail.
BREEDS = (
    ("curly", "pompom", "pompom"),
    ("spotted", "floppy", "thin"),
    ("shaggy", "hairy", "feathery"),
    ("smooth", "pointed", "curled"),
    ("striped", "folded", "stubby"),
)
PATTERNS = ("dots", "stripes", "hearts", "stars", "checks")

# Each breed has a row. The colours repeat, so that every dog has twins that are easy to confuse.
_LITTERS = (
    "Polly:red Fifi:blue Coco:red Mimi:blue Lulu:red",
    "Dotty:red Domino:blue Pepper:blue Pebble:red Button:blue",
    "Mop:green Rags:blue Muffin:green Scruff:blue Tuft:green",
    "Ginger:green Maple:purple Toffee:green Foxy:green Mango:purple",
    "Bruno:purple Tiger:purple Humbug:red Biscuit:red Waffle:purple",
)


class Dog:
    def __init__(self, name: str, breed: "tuple[str, str, str]", pattern: str, colour: str) -> None:
        self.name = name
        self.fur, self.ears, self.tail = breed
        self.pattern = pattern  # The pattern and the colour are the jumper's.
        self.colour = colour
        self.shared = (self.fur, pattern, colour)  # Both of the dog's cards show these.

    def describe_portrait(self) -> str:
        return f"{self.fur} fur, {self.ears} ears, {self.colour} jumper with {self.pattern}"

    def describe_hind(self) -> str:
        return f"{self.fur} fur, {self.tail} tail, {self.colour} jumper with {self.pattern}"


DOGS = [
    Dog(puppy.split(":")[0], breed, pattern, puppy.split(":")[1])
    for breed, litter in zip(BREEDS, _LITTERS)
    for pattern, puppy in zip(PATTERNS, litter.split())
]

# DIFFERENCES[a][b] counts the ways in which dog a's portrait and dog b's hind disagree.
DIFFERENCES = [
    [sum(1 for ours, theirs in zip(a.shared, b.shared) if ours != theirs) for b in DOGS]
    for a in DOGS
]
