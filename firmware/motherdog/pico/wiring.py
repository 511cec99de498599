"""The first stage of start-up switches on the latch and the amplifier, since neither can wait.

The latch is the circuit that keeps her power on after the press that started her has ended.
"""

import gc
from os import uname
from time import ticks_ms

from machine import ADC, Pin, Timer

from motherdog import boards, files
from motherdog.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.recovery.supervisor import Supervisor

_SURELY_STRONG = 9000  # ADC 3 reads more than this only if VSYS is above 2.4 V.
_PATIENCE_MS = 3000
_GARBAGE_BYTES = 49_152  # Collecting this often keeps what she loads close together.


def wire() -> "Supervisor":
    """Every installed main.py calls this, and then `run` on what it returns."""
    settings = Settings(files.read(files.SETTINGS), boards.identify(uname().machine))
    pins = [] if settings.hold_pin is None else [Pin(settings.hold_pin, Pin.OUT, value=1)]
    timer = Timer(-1, period=_PATIENCE_MS, callback=lambda _: _on_failure(pins, True))
    try:
        if settings.lamp_pin is not None:  # A sensor's lamp burns until its pin is low.
            Pin(settings.lamp_pin, Pin.OUT, value=0)
        strong = _cells_seem_strong(settings)
        amplifier_on = strong and settings.hold_pin is not None  # Only then is a press waiting.
        if amplifier_on and settings.speaker == "amplifier" and settings.amplifier_pin is not None:
            pins.append(Pin(settings.amplifier_pin, Pin.OUT, value=1))
        first_tick = ticks_ms()
        if __file__.endswith(".py"):  # Compiling her would leave no large gap in the heap.
            gc.threshold(_GARBAGE_BYTES)
        # The rest of her loads in the time that the amplifier takes to start.
        from motherdog.pico.startup import start

        return start(settings, first_tick, strong, amplifier_on)
    except BaseException as error:
        for pin in pins:
            pin.value(0)  # Otherwise the prompt would drain the cells.
        if isinstance(error, Exception):
            _on_failure(pins, False)
        raise
    finally:
        timer.deinit()  # From here on, the watchdog ends a hang.


def _on_failure(pins: "list[Pin]", timeout: bool) -> None:
    from motherdog.recovery.failed_start import on_failure

    on_failure(pins, timeout)


def _cells_seem_strong(settings: Settings) -> bool:
    if settings.cells == "none" or settings.battery_pin or not settings.board.pico:
        return True  # Only a Pico's VSYS can be read so early.
    try:
        if ADC(3).read_u16() > _SURELY_STRONG:
            return True
        if settings.board.wireless:
            Pin(boards.VSYS_ENABLE_GPIO, Pin.OUT, value=1)
        vsys_mv = ADC(Pin(boards.VSYS_GPIO)).read_u16() * boards.FULL_SCALE_MV >> 16
        return bool(vsys_mv > boards.WEAKEST_START_MV)
    except Exception:  # The gauge will log it, and she can bark without one.
        return True
