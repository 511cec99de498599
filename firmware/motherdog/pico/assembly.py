"""Makes a new dog and her loop: at start-up, and after faults have made her give up."""

from motherdog import files
from motherdog.dog import Dog
from motherdog.parts import Parts
from motherdog.pico.loop import Loop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.drivers.hardware import Hardware


def new_loop(hardware: "Hardware") -> Loop:
    volume = starting_volume(hardware.settings.volume)
    dog = Dog(hardware.clock.now_ms(), hardware.settings, volume, hardware.random_byte)
    if not hardware.button.unanswered():
        from motherdog.recovery.weak_cells import start_with_no_press

        start_with_no_press(hardware, dog.battery.low_mv)
    return Loop(hardware, dog, Parts(hardware, dog))


def starting_volume(volume: int) -> int:
    """Return the volume that was chosen in the menu, or else this one from the settings."""
    chosen = files.read(files.VOLUME)
    if not chosen:
        return volume
    from motherdog.volume import recall

    return recall(chosen, volume)
