"""`machine.WDT`. Follows ports/rp2/machine_wdt.c in MicroPython."""

from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.runtime.arguments import whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog_tools.virtual.chip.chip import Chip

LONGEST_MS = 8388  # The newest MicroPython lets an RP2350 have twice this.


class WDT:
    chip: "Chip"

    def __init__(self, id: int = 0, timeout: int = 5000) -> None:
        if id != 0:
            raise ValueError(f"WDT({id}) doesn't exist")
        if not 0 <= whole(timeout) <= LONGEST_MS:
            raise ValueError(f"timeout exceeds {LONGEST_MS}")
        self.chip.spend(costs.CALL_US)
        self.chip.watchdog.start(timeout)

    def feed(self) -> None:
        self.chip.spend(costs.CALL_US)
        self.chip.watchdog.feed()
