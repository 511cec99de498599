"""Start-up. The latch and the amplifier come first, because neither can wait."""

import os
from time import ticks_ms

from machine import ADC, Pin

from motherdog import boards, files
from motherdog.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.pico.supervisor import Supervisor

# Below this the amplifier's own current could reset her, again at every start.
WEAKEST_MV = 2200


def wire() -> "Supervisor":
    settings = Settings(files.read(files.SETTINGS))
    pins = [] if settings.hold_pin is None else [Pin(settings.hold_pin, Pin.OUT, value=1)]
    try:
        board = boards.identify(os.uname().machine)
        strong = settings.cells == "none" or _vsys_mv(board) > WEAKEST_MV
        if strong and settings.amplifier_pin is not None:
            pins.append(Pin(settings.amplifier_pin, Pin.OUT, value=1))
        first_tick = ticks_ms()
        # The rest of her loads in the time that the amplifier takes to start.
        from motherdog.pico.hardware import Hardware
        from motherdog.pico.supervisor import Supervisor

        return Supervisor(Hardware(board, settings, first_tick, strong), WEAKEST_MV)
    except BaseException as error:
        for pin in pins:
            pin.value(0)  # or the prompt would drain the cells
        if isinstance(error, Exception):
            from motherdog.pico.prompt import sleep_when_unplugged

            sleep_when_unplugged()
        raise


def _vsys_mv(board: boards.Board) -> int:
    """One rough reading. The gauge is not loaded yet."""
    if board.wireless:
        Pin(boards.VSYS_ENABLE_GPIO, Pin.OUT, value=1)
    try:
        return int(ADC(Pin(boards.VSYS_GPIO)).read_u16() * boards.FULL_SCALE_MV >> 16)
    except Exception:  # the gauge will log it, and she can bark without one
        return boards.FULL_SCALE_MV
