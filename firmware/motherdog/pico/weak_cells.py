"""Starting on cells so weak that a load could reset her, again at every start."""

from time import sleep_ms

from machine import ADC, Pin

from motherdog import boards, files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.pico.hardware import Hardware
    from motherdog.pico.power import Gauge

_WEAKEST_MV = 2200
_RECOVERY_MS = 600  # for cells that the press has knocked
_LOOK_MS = 100
_MOST_STARTS = 2


def bear_the_amplifier(board: boards.Board) -> bool:
    """One reading, before the gauge is loaded."""
    if board.wireless:
        Pin(boards.VSYS_ENABLE_GPIO, Pin.OUT, value=1)
    return bool(ADC(Pin(boards.VSYS_GPIO)).read_u16() * boards.FULL_SCALE_MV >> 16 > _WEAKEST_MV)


def note_start(hardware: "Hardware") -> bool:
    """Return whether her loads may be switched on though nobody has pressed her.

    A brown-out leaves nothing in RAM. So each such start adds a line to a file, which a press
    deletes.
    """
    starts = files.read(files.STARTS)
    if len(starts) < _MOST_STARTS:
        hardware.store.write_later(files.STARTS, starts + b"\n")
        while hardware.store.waiting():
            hardware.write_one()
    return files.read(files.STARTS) != starts


def recover(gauge: "Gauge") -> bool:
    """A gauge that is not to be believed does not stop her."""
    for _ in range(_RECOVERY_MS // _LOOK_MS):
        if (gauge.pack_mv(starting=True) or _WEAKEST_MV) >= _WEAKEST_MV:
            return True
        sleep_ms(_LOOK_MS)
    return False
