"""`machine.mem32`: the registers that are modelled. Any other address stops the run."""

from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.chip.gpio import PULL_DOWN
from motherdog_tools.virtual.chip.pwm import CC, DIV, SLICE_BYTES, SLICES, TOP
from motherdog_tools.virtual.chip.watchdog import ENABLE
from motherdog_tools.virtual.chip.wire import GPIOS
from motherdog_tools.virtual.timeline import TRY_THE_CHIP, Misuse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog_tools.virtual.chip.chip import Chip

USB_SOF_RD, USB_SIE_CTRL = 0x50110000 + 0x48, 0x50110000 + 0x4C
USB_PHY_DIRECT, USB_PHY_OVERRIDE = 0x50110000 + 0x7C, 0x50110000 + 0x80
PULLUP_EN = 1 << 16
DP_DM_PULLDN_EN, DP_DM_PULLDN_OVERRIDE_EN = 1 << 2 | 1 << 6, 1 << 3 | 1 << 4
_USB_BITS = {  # Only these bits are modelled.
    USB_SIE_CTRL: PULLUP_EN,
    USB_PHY_DIRECT: DP_DM_PULLDN_EN,
    USB_PHY_OVERRIDE: DP_DM_PULLDN_OVERRIDE_EN,
}
LIGHTSLEEP_ALARM = 1
SET, CLEAR = 2 << 12, 3 << 12  # Each register has aliases at these offsets.
SCRATCH4 = 0x1C
PAD_PDE, PAD_IE = 1 << 2, 1 << 6


class Registers:
    def __init__(self, chip: "Chip") -> None:
        self._chip = chip
        self._usb_bits = {USB_SIE_CTRL: True, USB_PHY_DIRECT: False, USB_PHY_OVERRIDE: False}

    def __getitem__(self, address: int) -> int:
        chip = self._reach(address)
        if address == USB_SOF_RD:
            return chip.usb.frame()
        if address == chip.model.watchdog + SCRATCH4:
            return chip.pico.scratch4
        number, register = divmod(address - chip.model.pwm_base, SLICE_BYTES)
        if 0 <= number < SLICES and register == CC:
            return chip.slices[number].level(1) << 16 | chip.slices[number].level(0)
        raise Misuse(f"a read of {address:#x}, a register that the simulator lacks. {TRY_THE_CHIP}")

    def __setitem__(self, address: int, value: int) -> None:
        chip = self._reach(address)
        model = chip.model
        number, register = divmod(address - model.pwm_base, SLICE_BYTES)
        if 0 <= number < SLICES and register == TOP:
            chip.slices[number].set_top(value)
        elif 0 <= number < SLICES and register == DIV:
            chip.slices[number].set_divider(value)
        elif 0 <= address - model.dma_timers < 16:
            chip.set_dma_timer((address - model.dma_timers) // 4, value & 0xFFFFFFFF)
        elif 0 <= address - model.dormant_wake < 16:
            chip.dormant_wake[(address - model.dormant_wake) // 4] = value & 0xFFFFFFFF
        elif address == model.timer_intr:
            chip.stale_alarm = chip.stale_alarm and not value >> LIGHTSLEEP_ALARM & 1
        elif address == model.watchdog + CLEAR and value == ENABLE:
            chip.watchdog.enabled = False
        elif address == model.psm_wdsel + SET and value == 1 and not model.rp2350:
            chip.watchdog.resets_oscillator = True
        elif 0 <= address - model.pads - SET < 4 * GPIOS:
            self._set_pad(address - model.pads - SET, value, True)
        elif 0 <= address - model.pads - CLEAR < 4 * GPIOS:
            self._set_pad(address - model.pads - CLEAR, value, False)
        elif address & SET and _USB_BITS.get(address & ~CLEAR) == value:
            self._set_usb_bits(address & ~CLEAR, address & CLEAR == SET)
        else:
            raise Misuse(
                f"a write to {address:#x}, a register that the simulator lacks. {TRY_THE_CHIP}"
            )

    def _set_usb_bits(self, register: int, on: bool) -> None:
        usb, bits = self._chip.usb, self._usb_bits
        bits[register] = on
        usb.pulled_up = bits[USB_SIE_CTRL]
        usb.pulled_down = bits[USB_PHY_DIRECT] and bits[USB_PHY_OVERRIDE]
        if usb.pulled_up and usb.pulled_down:
            raise Misuse("USB's D+ is pulled both up and down")
        usb.follow()

    def _set_pad(self, offset: int, bits: int, on: bool) -> None:
        gpio = self._chip.gpios[offset // 4]
        if bits & ~(PAD_PDE | PAD_IE):
            raise Misuse(f"{bits:#x} sets a pad's bits that the simulator lacks. {TRY_THE_CHIP}")
        if bits & PAD_PDE:
            gpio.set_pull(gpio.pull & ~PULL_DOWN | PULL_DOWN * on)
        if bits & PAD_IE:
            gpio.enable_input(on)

    def _reach(self, address: int) -> "Chip":
        if address % 4:
            raise ValueError(f"address {address:08x} is not aligned to 4 bytes")
        self._chip.spend(costs.CALL_US)
        return self._chip
