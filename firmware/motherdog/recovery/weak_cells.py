"""A start with no press, on cells so weak that a load could reset her again at every start."""

from motherdog import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.drivers.hardware import Hardware

_MOST_STARTS = 2
_GREETING_MS = 20  # Her parts start first, because one may want the LED.


def start_with_no_press(hardware: "Hardware", low_mv: int) -> None:
    """Allow the loads if the cells can bear them, and blink a greeting if they can bear that."""
    pack_mv = None
    if not hardware.usb.attached:
        pack_mv = hardware.read_cells(gently=True)
        if pack_mv is not None and pack_mv < low_mv:
            hardware.loads_allowed = False
            return
        has_parts = hardware.settings.sda_pin is not None or files.read(files.EXTRAS)
        if has_parts or pack_mv is None:  # No reading can vouch for these loads.
            hardware.loads_allowed = _count_this_start(hardware)
    if pack_mv is not None or hardware.loads_allowed:
        hardware.board_led.blink(2, hardware.clock.now_ms() + _GREETING_MS)


def _count_this_start(hardware: "Hardware") -> bool:
    """Return False if there have been too many starts since the last press.

    A brown-out leaves nothing in RAM, so each start adds a line to a file, which a press deletes.
    """
    hardware.start_counted = True
    starts = files.read(files.STARTS)
    if len(starts) < _MOST_STARTS:
        hardware.store.write_later(files.STARTS, starts + b"\n")
        while hardware.store.waiting():
            hardware.write_one()
    return files.read(files.STARTS) != starts
