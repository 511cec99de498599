"""What went wrong in the firmware itself: exceptions that were not meant, and hangs."""

HANG = "Hang: "
MOST_CRASHES = 100  # After this many, there is no more to learn from a run.
MOST_HANGS = 5  # Each takes a second of the host's time to find.


def cause_of(traceback: str) -> str:
    lines = traceback.split("\n")
    return " ".join(line for line in lines if not line.startswith(("Traceback (", '  File "')))


def place_of(traceback: str) -> str:
    places = [line.strip() for line in traceback.split("\n") if line.startswith('  File "')]
    return places[-1] if places else ""


class Crashes:
    def __init__(self) -> None:
        # Each entry holds the time in microseconds, and the traceback.
        self.unexpected: list[tuple[int, str]] = []
        # Each different one is kept, whether it was expected or not.
        self.tracebacks: list[str] = []
        self.too_many = False
        self._hangs = 0

    def add(self, time_us: int, traceback: str) -> None:
        self._hangs += cause_of(traceback).startswith(HANG)
        if not self.too_many:
            self.unexpected.append((time_us, traceback))
            self.too_many = self._hangs >= MOST_HANGS or len(self.unexpected) >= MOST_CRASHES
        if traceback not in self.tracebacks and len(self.tracebacks) < MOST_CRASHES:
            self.tracebacks.append(traceback)

    def take(self, word: str) -> "list[tuple[int, str]]":
        """Return those that mention this lower-case word. They then count as expected."""
        taken = [crash for crash in self.unexpected if word in crash[1].lower()]
        self.unexpected = [crash for crash in self.unexpected if crash not in taken]
        return taken
