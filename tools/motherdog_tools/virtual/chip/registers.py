"""`machine.mem32`: the registers that are modelled. Any other address stops the run."""

from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.chip.pwm import CC, SLICE_BYTES, SLICES, TOP
from motherdog_tools.virtual.timeline import Misuse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog_tools.virtual.chip.chip import Chip

USB_SOF_RD = 0x50110000 + 0x48
LIGHTSLEEP_ALARM = 1
FRAME_NUMBERS = 2048


class Registers:
    def __init__(self, chip: "Chip") -> None:
        self._chip = chip
        self._frame = 0

    def __getitem__(self, address: int) -> int:
        chip = self._reach(address)
        number, register = divmod(address - chip.model.pwm_base, SLICE_BYTES)
        if 0 <= number < SLICES and register == CC:
            return chip.slices[number].level(1) << 16 | chip.slices[number].level(0)
        if address == USB_SOF_RD:
            if chip.usb_mounted():
                self._frame = chip.timeline.now_us // 1000 % FRAME_NUMBERS
            return self._frame
        raise Misuse(f"a read of {address:#x}, a register that the simulator lacks")

    def __setitem__(self, address: int, value: int) -> None:
        chip = self._reach(address)
        model = chip.model
        number, register = divmod(address - model.pwm_base, SLICE_BYTES)
        if 0 <= number < SLICES and register == TOP:
            chip.slices[number].set_top(value)
        elif 0 <= address - model.dma_timers < 16:
            chip.dma_timers[(address - model.dma_timers) // 4] = value & 0xFFFFFFFF
            for channel in chip.channels:
                channel.repace()
        elif 0 <= address - model.dormant_wake < 16:
            chip.dormant_wake[(address - model.dormant_wake) // 4] = value & 0xFFFFFFFF
        elif address == model.timer_intr:
            chip.stale_alarm = chip.stale_alarm and not value >> LIGHTSLEEP_ALARM & 1
        else:
            raise Misuse(f"a write to {address:#x}, a register that the simulator lacks")

    def _reach(self, address: int) -> "Chip":
        if address % 4:
            raise ValueError(f"address {address:08x} is not aligned to 4 bytes")
        self._chip.spend(costs.CALL_US)
        return self._chip
