"""Mother Dog's firmware, and the base class of whatever is optional on the toy."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from motherdog.parts.port import Port

VERSION = "0.4.0"
OLDEST_MICROPYTHON = (1, 26)  # earlier ones wake from lightsleep by themselves


class Part:
    """Every hook is optional. Each must return quickly, because she cannot bark meanwhile."""

    dog: "Port"  # there from before __init__
    _on_new: "Any" = None  # The loader sets this, to hear of each part that a file makes.

    def __new__(cls, *_args: "Any", **_options: "Any") -> "Any":
        part = object.__new__(cls)
        if Part._on_new:
            Part._on_new(part)
        return part

    def __init__(self) -> None:
        """Set up your pins here."""

    def on_roll(self, count: int) -> None:
        """Each new roll, the waking one too, but not when she repeats the count."""

    def on_bark(self) -> None:
        """Each bark, as it starts."""

    def on_cue(self, name: str) -> None:
        """Each other sound, as it starts."""

    def on_state(self, state: str) -> None:
        """She has changed to this state. They are listed in dog.py."""

    def step(self, now_ms: int) -> "int | None":
        """Called at the start, after each hook of yours, and when due. Return the next due time."""
        return None

    def off(self) -> None:
        """Bedtime, a fault or Ctrl-C: stop all that moves, shines or draws current."""
