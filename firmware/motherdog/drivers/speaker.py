"""Says what every speaker stage must do. Only the type checker reads this file."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Speaker(Protocol):
        ready_ms: int | None  # It can be heard from this time, which is None while it is off.

        def on(self, now_ms: int) -> None: ...

        def off(self) -> None:
            """Fall silent at once, and draw no current."""

        def play(self, levels: memoryview, rate_hz: int, volume: int) -> int:
            """Start a .woof file's levels, and return how many milliseconds they will take."""

        def playing(self) -> bool: ...

        def set_volume(self, volume: int) -> None: ...

        def hush(self) -> None:
            """Break off the sound without a click, and stop using its levels at once."""

        def close(self) -> None:
            """Switch off, and give back what it has claimed of the chip."""
