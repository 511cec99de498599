"""How one particular toy differs from the usual one."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Quirks:
    def __init__(
        self,
        board: str = "pico",
        latch: bool = True,
        usb_divider: bool = True,
        endless_cells: bool = False,
        starts_off: bool = False,
        clock_hz: int = 0,  # It is set before main.py, and sleep puts it back to the default.
        first_tick_ms: int = 0,
        longest_sleep_ms: int = 0,  # If set, sleep ends early, as it did on some releases.
        sensor: bool = False,
        wiring: "dict[str, Any] | None" = None,  # None follows the guide and her settings file.
        cell_size: str = "aa",
        micropython_of: str = "",  # This names another board, whose MicroPython this one runs.
        display: "bool | None" = None,  # None fits one if her files use framebuf.
        wrap_ms: "int | None" = None,  # Her ticks wrap then, however often she starts before it.
    ) -> None:
        self.board = board
        self.latch = latch
        self.usb_divider = usb_divider
        self.endless_cells = endless_cells
        self.starts_off = starts_off
        self.clock_hz = clock_hz
        self.first_tick_ms = first_tick_ms
        self.wrap_ms = wrap_ms
        self.longest_sleep_ms = longest_sleep_ms
        self.sensor = sensor
        self.wiring = wiring
        self.cell_size = cell_size
        self.micropython_of = micropython_of or board
        self.display = display
