"""Mother Dog's firmware, and the base class of whatever is optional on the toy."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from motherdog.parts.port import Port

VERSION = "0.5.0"
OLDEST_MICROPYTHON = (1, 26)  # Earlier versions wake from lightsleep by themselves.


class Part:
    """Every hook is optional. Each must return quickly, because she cannot bark meanwhile."""

    dog: "Port"  # This is set before a part's __init__ runs.
    _on_new: "Any" = None  # The loader sets this, to hear of each part that a file makes.

    def __new__(cls, *_args: "Any", **_options: "Any") -> "Any":
        part = object.__new__(cls)
        if Part._on_new:
            Part._on_new(part)
        return part

    def __init__(self) -> None:
        """Set up your pins here."""

    def on_roll(self, count: int) -> None:
        """She calls this at each roll, even the one that wakes her, but not at a repeat."""

    def on_bark(self) -> None:
        """She calls this as each bark starts."""

    def on_cue(self, name: str) -> None:
        """She calls this as each other sound starts."""

    def on_state(self, state: str) -> None:
        """She has changed to this state. They are listed in dog.py."""

    def step(self, now_ms: int) -> "int | None":
        """Return when to be called next. She also calls it at the start, and after your hooks."""
        return None

    def off(self) -> None:
        """Stop all that draws current. She calls this at bedtime, at a fault and at Ctrl-C."""
