"""Mother Dog's firmware, and the base class of whatever is optional on the toy."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from motherdog.port import Port

VERSION = "0.4.0"
OLDEST_MICROPYTHON = (1, 26)  # earlier ones wake from lightsleep by themselves


class Part:
    """Every hook is optional. Each must return quickly, because she cannot bark meanwhile."""

    dog: "Port"  # there from before __init__
    _failure: "Exception | None" = None
    _made: "list[Part]" = []  # for the loader, which switches off any that it does not keep

    def __new__(cls, *_args: "Any", **_options: "Any") -> "Any":
        # `PARTS = [Tail(), Collar()]` is one statement. So that a tail that fails does not take
        # the collar with it, its exception is kept for the loader.
        build = cls.__init__

        def build_or_fail(part: Part, *args: "Any", **options: "Any") -> None:
            cls.__init__ = build  # type: ignore[method-assign]
            try:
                build(part, *args, **options)
            except Exception as error:
                part._failure = error

        cls.__init__ = build_or_fail  # type: ignore[method-assign,assignment]
        Part._made.append(object.__new__(cls))
        return Part._made[-1]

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
