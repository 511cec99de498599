"""Start-up. The latch and the amplifier come first, because neither can wait."""

from os import uname
from time import ticks_ms

from machine import ADC, Pin, Timer

from motherdog import boards, files
from motherdog.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.pico.supervisor import Supervisor

_SURELY_STRONG = 9000  # ADC 3 reads more than this only if VSYS is above 2.4 V
_PATIENCE_MS = 3000


def wire() -> "Supervisor":
    settings = Settings(files.read(files.SETTINGS), boards.identify(uname().machine))
    pins = [] if settings.hold_pin is None else [Pin(settings.hold_pin, Pin.OUT, value=1)]
    # The watchdog takes this timer over, once her first bark has started.
    timer = Timer(-1, period=_PATIENCE_MS, callback=lambda _: _on_slow_start(pins))
    try:
        if settings.lamp_pin is not None:  # a sensor's lamp burns until its pin is low
            Pin(settings.lamp_pin, Pin.OUT, value=0)
        strong = _strong(settings)
        hurry = strong and settings.hold_pin is not None  # Only then is a press waiting.
        if hurry and settings.speaker == "amplifier" and settings.amplifier_pin is not None:
            pins.append(Pin(settings.amplifier_pin, Pin.OUT, value=1))
        first_tick = ticks_ms()
        # The rest of her loads in the time that the amplifier takes to start.
        from motherdog.pico.hardware import Hardware
        from motherdog.pico.supervisor import Supervisor

        return Supervisor(Hardware(settings, first_tick, hurry, timer), strong)
    except BaseException as error:
        timer.deinit()
        for pin in pins:
            pin.value(0)  # or the prompt would drain the cells
        if isinstance(error, Exception):
            from motherdog.pico.prompt import sleep_when_unplugged

            sleep_when_unplugged()
        raise


def _on_slow_start(pins: "list[Pin]") -> None:
    from motherdog.pico.hangs import on_slow_start

    on_slow_start(pins)


def _strong(settings: Settings) -> bool:
    if settings.cells == "none" or settings.battery_pin or not settings.board.pico:
        return True  # only VSYS can be read so early
    try:
        if ADC(3).read_u16() > _SURELY_STRONG:
            return True
        from motherdog.pico.weak_cells import bear_the_amplifier

        return bear_the_amplifier(settings.board)
    except Exception:  # the gauge will log it, and she can bark without one
        return True
