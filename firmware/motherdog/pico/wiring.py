"""Start-up. The latch and the amplifier come first, because neither can wait."""

from time import ticks_ms

from machine import Pin

from motherdog import files
from motherdog.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.pico.supervisor import Supervisor


def wire() -> "Supervisor":
    settings = Settings(files.read(files.SETTINGS))
    gpios = (settings.hold_pin, settings.amplifier_pin)
    pins = [Pin(gpio, Pin.OUT, value=1) for gpio in gpios if gpio is not None]
    try:
        first_tick = ticks_ms()
        # The rest of her loads in the time that the amplifier takes to start.
        from motherdog.pico.hardware import Hardware
        from motherdog.pico.supervisor import Supervisor

        return Supervisor(Hardware(settings, first_tick))
    except BaseException:
        for pin in pins:
            pin.value(0)  # or the prompt would drain the cells
        raise
