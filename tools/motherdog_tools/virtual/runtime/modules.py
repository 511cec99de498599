"""The built-in modules, bound to one chip. The names are those of MicroPython 1.27 on a Pico."""

import builtins
from collections import namedtuple

from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.chip.cpu import Interrupt
from motherdog_tools.virtual.chip.registers import Registers
from motherdog_tools.virtual.runtime.console import Console
from motherdog_tools.virtual.runtime.flash import Flash
from motherdog_tools.virtual.runtime.graphics.frame_buffer import framebuf_module
from motherdog_tools.virtual.runtime.lacking import Module, lacking, lacks, lacks_radio
from motherdog_tools.virtual.runtime.memory.heap import Heap
from motherdog_tools.virtual.runtime.peripherals import uart
from motherdog_tools.virtual.runtime.peripherals.adc import ADC
from motherdog_tools.virtual.runtime.peripherals.dma import DMA, DMATimer
from motherdog_tools.virtual.runtime.peripherals.i2c import I2C, SoftI2C
from motherdog_tools.virtual.runtime.peripherals.i2s import I2S
from motherdog_tools.virtual.runtime.peripherals.neopixel import NeoPixel, bitstream
from motherdog_tools.virtual.runtime.peripherals.pin import NamedPins, Pin, Signal
from motherdog_tools.virtual.runtime.peripherals.pin_names import CPU_NAMES, board_names
from motherdog_tools.virtual.runtime.peripherals.pwm import PWM
from motherdog_tools.virtual.runtime.peripherals.rtc import RTC
from motherdog_tools.virtual.runtime.peripherals.spi import SPI, SoftSPI
from motherdog_tools.virtual.runtime.peripherals.timer import Timer
from motherdog_tools.virtual.runtime.peripherals.waiting import time_pulse_us
from motherdog_tools.virtual.runtime.peripherals.wdt import WDT
from motherdog_tools.virtual.runtime.randomness import Random
from motherdog_tools.virtual.runtime.ticks import time_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from motherdog_tools.virtual.chip.chip import Chip

MICROPYTHON_VERSION = (1, 29, 0)  # The model follows this version's source.
host_import: "Any" = builtins.__import__

# These come from the host's Python, whose floats are twice as precise as a Pico's.
_BORROWED = "array binascii cmath collections errno hashlib heapq re struct"
_MATH = """acos acosh asin asinh atan atan2 atanh ceil copysign cos cosh degrees e erf erfc exp
    expm1 fabs factorial floor fmod frexp gamma inf isclose isfinite isinf isnan ldexp lgamma log
    log10 log2 modf nan pi pow radians sin sinh sqrt tan tanh tau trunc"""
_LACKED = """_asyncio _onewire _rp2 _thread asyncio cryptolib ctypes deflate dht ds18x20 onewire
    platform vfs"""
_RADIOS = """aioble bluetooth lwip mip network ntptime requests socket ssl tls webrepl
    webrepl_setup websocket"""
_Uname = namedtuple("_Uname", ("sysname", "nodename", "release", "version", "machine"))
_RELEASE = ".".join(str(number) for number in MICROPYTHON_VERSION)
_UNIQUE_ID = b"\xe6\x60\x00\x00\x00\x00\x00\x01"  # It is made up.


class BuiltIns:
    """Each `_make_NAME` makes the module of that name, when it is first imported."""

    def __init__(self, chip: "Chip") -> None:
        self.flash = Flash(chip)
        self.console = Console(chip.pico)
        self.imported: dict[str, Any] = {}  # The firmware sees this as sys.modules.
        self.heap = Heap(chip, self.imported)
        self.path = ["", ".frozen", "/lib"]
        self._chip = chip
        self._rtc = RTC(chip)
        self._made: dict[str, Any] = {}

    def find(self, name: str) -> "Any":
        """Return None if a Pico has no such module. As there, `utime` means `time`."""
        if name not in self._made:
            module = self._make(name)
            self._made[name] = self.find(name[1:]) if module is None and name[0] == "u" else module
        return self._made[name]

    def _make(self, name: str) -> "Any":
        if hasattr(self, "_make_" + name):
            return getattr(self, "_make_" + name)()
        if name in _BORROWED.split():
            return host_import(name)
        if name in _LACKED.split():
            raise lacks("the module " + name)
        if name in _RADIOS.split() and self._chip.model.wireless:
            raise lacks_radio("the module " + name)
        return None

    def _bound(self, peripheral: type, **shared: object) -> type:
        return type(peripheral.__name__, (peripheral,), dict(shared, chip=self._chip))

    def _make_machine(self) -> Module:
        chip, bound = self._chip, self._bound

        watchdog = bound(WDT)
        pin: Any = bound(Pin)
        pin.board = NamedPins(pin, board_names(chip.model.built_for))
        pin.cpu = NamedPins(pin, CPU_NAMES)

        def freq(*hz: int) -> int:
            if hz:
                raise lacks("changing machine.freq")
            return chip.clock_hz

        return Module(
            "machine",
            "I2CTarget USBDevice bootloader deepsleep dht_readinto mem8 mem16 soft_reset",
            ADC=bound(ADC),
            I2C=bound(I2C),
            I2S=bound(I2S, running={}),
            PWM=bound(PWM, tuned=set(), duties={}),
            Pin=pin,
            RTC=lambda *_: self._rtc,
            SPI=bound(SPI, setups={}),
            Signal=bound(Signal, pin_class=pin),
            SoftI2C=bound(SoftI2C),
            SoftSPI=bound(SoftSPI),
            Timer=bound(Timer),
            UART=bound(uart.UART, ports={}),
            WDT=lambda id=0, timeout=5000: chip.natively(watchdog, id, timeout),
            PWRON_RESET=1,
            WDT_RESET=3,
            bitstream=lambda *args: bitstream(chip, *args),
            disable_irq=chip.disable_irq,
            enable_irq=chip.enable_irq,
            freq=freq,
            idle=chip.idle,
            lightsleep=chip.lightsleep,
            mem32=Registers(chip),
            reset=chip.reset,
            reset_cause=lambda: 3 if chip.pico.was_reset else 1,
            time_pulse_us=lambda *args: time_pulse_us(chip, *args),
            unique_id=lambda: _UNIQUE_ID,
        )

    def _make_rp2(self) -> Module:
        lacked = (
            """Flash PIO PIOASMEmit PIOASMError StateMachine asm_pio asm_pio_encode
            bootsel_button"""
            + " country" * self._chip.model.wireless
        )
        timer = self._bound(DMATimer, claimed=set())
        return Module("rp2", lacked, DMA=self._bound(DMA), DMATimer=timer)

    def _make_neopixel(self) -> Module:
        return Module("neopixel", NeoPixel=self._bound(NeoPixel))

    def _make_time(self) -> Module:
        return time_module(self._chip, self._rtc)

    def _make_framebuf(self) -> Module:
        return framebuf_module(self._chip)

    def _make_select(self) -> Module:
        flags = {name: getattr(uart, name) for name in ("POLLIN", "POLLOUT", "POLLERR", "POLLHUP")}
        return Module("select", "select", poll=self._bound(uart.Poll), **flags)

    def _make_io(self) -> Module:
        io = host_import("io")
        members = {name: getattr(io, name) for name in ("BytesIO", "IOBase", "StringIO")}
        return Module("io", open=self.flash.open, **members)

    def _make_builtins(self) -> object:
        members = {name: getattr(builtins, name) for name in dir(builtins) if name[0] != "_"}
        members.update(LACKED_BUILTINS, open=self.flash.open, print=self.console.print)
        return _Builtins(members)

    def _make_random(self) -> Module:
        random = Random(self._chip.pico.random_seeds)
        names = ("choice", "getrandbits", "randint", "random", "randrange", "seed", "uniform")
        return Module("random", **{name: getattr(random, name) for name in names})

    def _make_math(self) -> Module:
        math = host_import("math")
        members = {name: getattr(math, name) for name in _MATH.split() if hasattr(math, name)}
        return Module("math", _MATH, **members)

    def _make_json(self) -> Module:
        json = host_import("json")

        def dumps(value: object, *, separators: "tuple[str, str] | None" = None) -> object:
            return json.dumps(value, separators=separators)

        return Module(
            "json",
            dump=lambda value, file, **options: file.write(dumps(value, **options)) and None,
            dumps=dumps,
            load=lambda file: json.loads(file.read()),
            loads=json.loads,
        )

    def _make_os(self) -> Module:
        chip, flash = self._chip, self.flash

        def urandom(count: int) -> bytes:
            chip.spend(costs.CALL_US)
            return chip.pico.entropy.some_bytes(count)

        uname = _Uname("rp2", "rp2", _RELEASE, "v" + _RELEASE, chip.model.machine)
        return Module(
            "os",
            "VfsFat VfsLfs2 chdir dupterm dupterm_notify mount umount",
            getcwd=lambda: "/",
            ilistdir=flash.ilistdir,
            listdir=flash.listdir,
            mkdir=flash.mkdir,
            remove=flash.remove,
            rename=flash.rename,
            rmdir=flash.remove,
            sep="/",
            stat=flash.stat,
            statvfs=flash.statvfs,
            sync=lambda: None,
            uname=lambda: uname,
            unlink=flash.remove,
            urandom=urandom,
        )

    def _make_gc(self) -> Module:
        return self.heap.gc_module()

    def _make_micropython(self) -> Module:
        chip = self._chip

        def schedule(function: "Any", argument: object) -> None:
            chip.interrupt(Interrupt(function, argument, False))

        return Module(
            "micropython",
            "RingIO heap_lock heap_unlock kbd_intr opt_level qstr_info stack_use",
            alloc_emergency_exception_buf=lambda size: None,
            const=unchanged,
            mem_info=lambda *_verbose: self.console.print(self.heap.mem_info()),
            schedule=lambda function, argument: chip.natively(schedule, function, argument),
            **DECORATORS,
        )

    def _make_sys(self) -> Module:
        def leave(status: object = 0) -> None:
            raise SystemExit(status)

        return Module(
            "sys",
            "ps1 ps2 stdin",
            argv=[],
            byteorder="little",
            exit=leave,
            implementation=Module(
                "implementation",
                "_build _mpy _thread",
                name="micropython",
                version=MICROPYTHON_VERSION,
                _machine=self._chip.model.machine,
            ),
            maxsize=(1 << 31) - 1,
            modules=self.imported,
            path=self.path,
            platform="rp2",
            print_exception=self.console.print_exception,
            stderr=self.console,
            stdout=self.console,
            version="3.4.0; MicroPython v" + _RELEASE,
            version_info=(3, 4, 0),
        )


def unchanged(value: "Any") -> "Any":
    return value


def _not_compiled(emitter: str) -> "Any":
    """A driver that has such a function can still be used, as long as nothing calls it."""
    return lambda function: lacking(f"@micropython.{emitter}")


DECORATORS = {name: _not_compiled(name) for name in ("asm_rv32", "asm_thumb", "viper")}
DECORATORS["native"] = unchanged
LACKED_BUILTINS = {name: lacking(name + "()") for name in ("execfile", "help", "input")}


class _Builtins:
    def __init__(self, members: "dict[str, Any]") -> None:
        for name, member in members.items():
            object.__setattr__(self, name, member)

    def __setattr__(self, name: str, value: object) -> None:
        raise lacks("changing the builtins")
