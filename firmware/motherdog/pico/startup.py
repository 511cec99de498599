"""The second stage of start-up makes the drivers, and works out why she has started."""

from time import sleep_ms

from machine import WDT_RESET, reset_cause

from motherdog.boards import WEAKEST_START_MV
from motherdog.drivers.hardware import Hardware
from motherdog.recovery.supervisor import GIVEN_UP, HELD_ON_USB, PLAYING, Supervisor, on_watchdog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.pico.loop import Loop
    from motherdog.settings import Settings

_RECOVERY_MS = 600  # The press may have knocked the cells in their holder.
_LOOK_MS = 100


def start(settings: "Settings", first_tick: object, strong: bool, amplifier_on: bool) -> Supervisor:
    """`strong` says whether the cells seemed strong enough when wiring.py read them."""
    hardware = Hardware(settings, first_tick, amplifier_on)
    return Supervisor(hardware, _first_state(hardware, strong), _new_loop)


def _first_state(hardware: Hardware, strong: bool) -> str:
    if hardware.usb.poll(0):
        return HELD_ON_USB if hardware.button.down else PLAYING
    if reset_cause() == WDT_RESET:
        on_watchdog(hardware, None)
        return GIVEN_UP  # Otherwise the same hang could come back without end.
    if not (strong or _cells_recover(hardware)):
        return GIVEN_UP
    if hardware.settings.hold_pin is not None:
        hardware.button.presses = 1  # Only a press opens the latch, and a tap is over by now.
    return PLAYING


def _cells_recover(hardware: Hardware) -> bool:
    """Wait for the voltage to rise. With no reading to believe, she goes on."""
    for _ in range(_RECOVERY_MS // _LOOK_MS):
        if (hardware.gauge.pack_mv(gently=True) or WEAKEST_START_MV) >= WEAKEST_START_MV:
            return True
        sleep_ms(_LOOK_MS)
    return False


def _new_loop(hardware: Hardware) -> "Loop":
    """The dog is loaded under the supervisor, so that a mistake in her code is logged too."""
    from motherdog.pico.assembly import new_loop

    return new_loop(hardware)
