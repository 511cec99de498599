"""The public Python interface: a whole toy, in virtual time, for your own tests.

    dog = VirtualDog(seed=1)
    dog.press()
    dog.wait(2)
    assert dog.barks in (1, 2, 3)

Under pytest, the `mother_dog` fixture is a fresh one.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from motherdog_tools.host.errors import BadInput, CheckFailed
from motherdog_tools.image.voice import cues_in
from motherdog_tools.sim import runtimes, scenario
from motherdog_tools.sim.bench import Bench
from motherdog_tools.sim.pins import PinTap, Pwm
from motherdog_tools.sim.trace import as_dicts, takes
from motherdog_tools.sim.tracebacks import explain
from motherdog_tools.sim.words import MAX_HOURS, Mistake
from motherdog_tools.virtual.chip.wire import GPIOS
from motherdog_tools.virtual.parts.accessories import (
    Echo,
    I2CDevice,
    PixelStrip,
    Servo,
    SPIDevice,
    UARTDevice,
)
from motherdog_tools.virtual.parts.cells import PICOCOULOMBS_PER_MAH
from motherdog_tools.virtual.parts.hand import PRESS_MS
from motherdog_tools.virtual.timeline import Misuse

__all__ = ["Echo", "FirmwareCrash", "I2CDevice", "PixelStrip", "Pwm", "SPIDevice", "Servo"]
__all__ += ["UARTDevice", "VirtualDog"]

# pytest then shows the tester's line and the firmware's, and none of ours.
__tracebackhide__ = True

_PINS = {
    Echo: ("trigger", "echo"),
    I2CDevice: ("sda", "scl"),
    PixelStrip: ("gpio",),
    Servo: ("gpio",),
    SPIDevice: ("sck", "mosi", "miso", "cs"),
    UARTDevice: ("tx", "rx"),
}


class FirmwareCrash(AssertionError):
    """The firmware raised an exception, hung, misused the chip, or failed `strict`."""


def _path(given: Any) -> Any:
    return given if given is None or isinstance(given, Mapping) else Path(given)


def _checked(device: Any) -> Any:
    if type(device) is type or not hasattr(device, "attach"):
        raise ValueError(f"cannot attach {device!r}. Give a device, such as Servo(10).")
    for name in next((pins for kind, pins in _PINS.items() if isinstance(device, kind)), ()):
        if (gpio := getattr(device, name, None)) not in (None, *range(GPIOS)):
            what = f"the {type(device).__name__}'s {name}"
            raise ValueError(f"{what} is {gpio!r}. Give a GPIO's number, from 0 to {GPIOS - 1}.")
    if isinstance(device, UARTDevice) and not device.baud > 0:
        raise ValueError(f"a UARTDevice cannot run at {device.baud} baud. Give one such as 9600.")
    return device


class VirtualDog:
    """The unchanged firmware on a virtual Pico. She starts running and silent, on fresh cells."""

    def __init__(
        self,
        seed: int = 0,
        *,
        settings: str | Path | Mapping[str, object] | None = None,
        voice: str | Path = "default",
        board: str | None = None,
        build: str | None = None,
        latch: bool = True,
        sensor: bool = False,
        extras: str | Path | None = None,
        firmware: str | Path | None = None,
        wiring: str | Path | Mapping[str, object] | None = None,
        files: str | Path | Mapping[str, bytes | str] | None = None,
        runtime: str = "cpython",
        uf2: str | Path | None = None,
        attach: Iterable[Servo | PixelStrip | I2CDevice | SPIDevice | UARTDevice | Echo] = (),
        display: bool | None = None,
        allow_crashes: bool = False,
        strict: bool = False,
    ) -> None:
        """The options are those of `mother-dog sim`. A bad one raises ValueError.

        `attach` lists what is wired to her spare pins. Unless `allow_crashes` is set, whichever
        call lets the firmware crash raises FirmwareCrash. With `strict`, so does one that lets her
        break a promise or log a fault. In a `with` block, a fault waits until the block ends, so
        that `do("expect faults 1")` can name it.
        """
        self.allow_crashes = allow_crashes
        self._seed, self._strict = seed, strict
        self._faults_wait = True
        self._breach: str | None = None
        try:
            given = (_path(firmware), _path(settings), _path(wiring), _path(files), _path(extras))
            bench = Bench(*given, str(voice), board, not latch, sensor, runtime, build, _path(uf2))
            self._bench = bench
            self._flash = bench.flash()
            quirks = bench.quirks() | {"display": display}
            order = {"seed": seed, "quirks": quirks, "tape": True, "pins": True}
            order["strict"] = strict
            devices = [_checked(device) for device in attach]
            self._job = runtimes.start(runtime, order, bench.flash(), accessories=devices)
        except BadInput as error:
            raise ValueError(str(error)) from None
        except (Misuse, CheckFailed) as error:
            raise FirmwareCrash(f"the simulation stopped: {error}") from None
        self._call("look", "now_us")
        self._faults_wait = False

    def __enter__(self) -> "VirtualDog":
        self._faults_wait = True
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        self._faults_wait = False
        if kind is None and self._strict:
            self._be_strict()

    def _call(self, method: str, *args: object) -> Any:
        try:
            answer = self._job(method, *args)
            crashes, too_many = self._job("unexpected_crashes")
        except (Misuse, CheckFailed) as error:
            raise FirmwareCrash(f"the simulation stopped: {error}") from None
        if (crashes and not self.allow_crashes) or (too_many and method == "wait"):
            reports = explain(crashes, too_many, self._flash)
            raise FirmwareCrash(f"with seed {self._seed}, " + "\n".join(reports))
        if self._strict:
            self._be_strict()
        return answer

    def _be_strict(self) -> None:
        """Each finding is raised once, so that a test can expect it and go on."""
        told, self._breach = self._breach, self._job("broken_promise")
        found = [self._breach] if self._breach and not told else []
        found += [] if self._faults_wait else self._job("new_faults")
        if found:
            raise FirmwareCrash(f"with seed {self._seed}, strict found " + "; and ".join(found))

    def press(self, seconds: float = PRESS_MS / 1000) -> None:
        """Press her back, with contact bounce, and let go after this long."""
        if not seconds >= 0.001:
            raise ValueError(f"a press lasts 0.001 seconds or more, not {seconds}")
        self._call("do", "press", (round(seconds * 1000), False))
        self.wait(seconds)

    def wait(self, seconds: float) -> None:
        if not 0 <= seconds <= MAX_HOURS * 3600:
            raise ValueError(f"wait from 0 seconds to {MAX_HOURS} hours, not {seconds} s")
        self._call("wait", round(seconds * 1e6))

    def roll(self) -> int:
        """Press her, wait until she is ready for the next press, and return the barks heard."""
        before = self.barks
        self.press()
        self._call("wait_for_rest")
        return self.barks - before

    def do(self, action: str) -> None:
        """Do a scenario's line, without its time, now: "down", "bone red", "expect rolls 2".

        If it needs a sensor and she has none, one is fitted first, which takes her 3 s to find.
        """
        try:
            verb, *args = scenario.parse_action(scenario.words_of(action), cues_in(self._flash))
        except Mistake as mistake:
            raise ValueError(f"{action!r}: {mistake}") from None
        if why := self._bench.refusal([(verb, *args)]):
            raise ValueError(why)
        if verb == "ticks":
            raise ValueError(f"{action!r}: her ticks are set as she starts. Use a scenario file.")
        if verb in scenario.SENSOR_VERBS:
            self._call("fit_sensor")
        if (found := self._call("do", verb, args)) is not None:
            raise AssertionError(f"`{action}` failed: found {found}")

    def pin(self, gpio: int) -> PinTap:
        """Return a GPIO's wire, to watch or to drive."""
        if gpio not in range(GPIOS):
            raise ValueError(f"there is no GP{gpio}. Give a number from 0 to {GPIOS - 1}.")
        return PinTap(gpio, self._call)

    def save_wav(self, path: str | Path) -> None:
        """Write all that the speaker pin has played."""
        from motherdog_tools.sim.output.audio import write_wav

        write_wav(Path(path), takes(self._job), self._job("look", "now_us"))

    @property
    def barks(self) -> int:
        """Count the barks that have reached the speaker so far, repeats included."""
        return int(self._job("look", "barks"))

    @property
    def rolls(self) -> list[int]:
        return list(self._job("look", "rolls"))

    @property
    def cues(self) -> list[str]:
        return [name for _, event, name in self._job("look", "events") if event == "cue"]

    @property
    def events(self) -> list[dict[str, Any]]:
        """List the events, as `mother-dog sim --json` does."""
        return list(as_dicts(self._job("look", "events")))

    @property
    def faults(self) -> list[str]:
        """List the lines of her faults.txt, and then any crash that is not in it."""
        return list(self._job("look", "faults"))

    @property
    def console(self) -> str:
        """Return all that the firmware and its parts have printed."""
        return "".join(line + "\n" for line in self._job("look", "console"))

    @property
    def files(self) -> dict[str, bytes]:
        """Return what her flash holds now, by path, such as "/volume.txt"."""
        return {path: bytes.fromhex(text) for path, text in self._job("look", "files").items()}

    @property
    def heap_peak_bytes(self) -> int | None:
        """Return the most of the Pico's heap that has been in use, without garbage."""
        peak: int | None = self._job("look", "heap_peak_bytes")
        return peak

    @property
    def screen(self) -> list[str]:
        """Return the display's rows, with `#` for lit and `.` for dark, or none while it is off."""
        return list(self._job("look", "picture"))

    @property
    def charge_mah(self) -> float:
        if (charge_pc := self._job("look", "charge_pc")) is None:
            raise ValueError("the emulated chip's charge is not known. Use another runtime.")
        return float(charge_pc / PICOCOULOMBS_PER_MAH)
