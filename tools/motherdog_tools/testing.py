"""The public Python interface: a whole toy, in virtual time, for your own tests.

    dog = VirtualDog(seed=1)
    dog.press()
    dog.wait(2)
    assert dog.barks in (1, 2, 3)

Under pytest, the `mother_dog` fixture is a fresh one.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from motherdog.files import FAULTS
from motherdog_tools.errors import BadInput
from motherdog_tools.image import flash_image
from motherdog_tools.sim import scenario
from motherdog_tools.sim.pins import PinTap, Pwm
from motherdog_tools.sim.trace import as_dicts
from motherdog_tools.virtual.chip.wire import GPIOS
from motherdog_tools.virtual.parts.accessories import I2CDevice, PixelStrip, Servo
from motherdog_tools.virtual.parts.cells import PICOCOULOMBS_PER_MAH
from motherdog_tools.virtual.parts.colour_sensor import PLUG
from motherdog_tools.virtual.parts.hand import PRESS_MS
from motherdog_tools.virtual.script import perform
from motherdog_tools.virtual.timeline import Misuse
from motherdog_tools.virtual.toy import BOARDS_BY_KEY, Quirks, Toy
from motherdog_tools.voice import cues_in

__all__ = ["I2CDevice", "PixelStrip", "Pwm", "Servo", "VirtualDog"]

_FINDING_S = 3


def _path(name: str | Path | None) -> Path | None:
    return None if name is None else Path(name)


@contextmanager
def _failing_on_misuse() -> Iterator[None]:
    try:
        yield
    except Misuse as misuse:
        raise AssertionError(f"the simulation stopped: {misuse}") from None


class VirtualDog:
    """The unchanged firmware on a virtual Pico. She starts running and silent, on fresh cells."""

    def __init__(
        self,
        seed: int = 0,
        *,
        settings: str | Path | None = None,
        voice: str | Path = "default",
        board: str = "pico",
        latch: bool = True,
        sensor: bool = False,
        extras: str | Path | None = None,
        attach: Iterable[Servo | PixelStrip | I2CDevice] = (),
    ) -> None:
        """The options are those of `mother-dog sim`. A bad one raises ValueError.

        `attach` lists what is wired to her spare pins.
        """
        if board not in BOARDS_BY_KEY:
            keys = ", ".join(BOARDS_BY_KEY)
            raise ValueError(f"there is no board {board!r}. Choose from {keys}.")
        try:
            files = flash_image(_path(settings), str(voice), _path(extras))
        except BadInput as error:
            raise ValueError(str(error)) from None
        self._pins = [PinTap(gpio) for gpio in range(GPIOS)]
        with _failing_on_misuse():
            quirks = Quirks(board, latch, sensor=sensor)
            self._toy = Toy(files, seed, quirks, [*self._pins, *attach])
        self._toy.loudspeaker.tape = []

    def press(self, seconds: float = PRESS_MS / 1000) -> None:
        """Press her back, with contact bounce, and let go after this long."""
        if not seconds >= 0.001:
            raise ValueError(f"a press lasts 0.001 seconds or more, not {seconds}")
        self._toy.hand.press(round(seconds * 1000))
        self.wait(seconds)

    def wait(self, seconds: float) -> None:
        if not 0 <= seconds <= scenario.MAX_HOURS * 3600:
            raise ValueError(f"wait from 0 seconds to {scenario.MAX_HOURS} hours, not {seconds} s")
        with _failing_on_misuse():
            self._toy.run_until(self._toy.timeline.now_us + round(seconds * 1e6))

    def roll(self) -> int:
        """Press her, wait until she is ready for the next press, and return the barks heard."""
        toy, before = self._toy, self.barks
        self.press()
        self.wait(toy.ear.rest_us / 1e6)
        while toy.timeline.now_us < toy.ear.last_bark_us + toy.ear.rest_us:
            self.wait((toy.ear.last_bark_us + toy.ear.rest_us - toy.timeline.now_us) / 1e6)
        return self.barks - before

    def do(self, action: str) -> None:
        """Do a scenario's line, without its time, now: "down", "bone red", "expect rolls 2".

        If it needs a sensor and she has none, one is fitted first, which takes her 3 s to find.
        """
        try:
            verb, *arguments = scenario.parse_action(
                scenario.words_of(action), cues_in(self._toy.files)
            )
        except scenario.Mistake as mistake:
            raise ValueError(f"{action!r}: {mistake}") from None
        if verb in scenario.SENSOR_VERBS and not self._toy.sensor.fitted:
            self._toy.sensor.set_state(PLUG)
            self.wait(_FINDING_S)
        if (found := perform(self._toy, verb, arguments)) is not None:
            raise AssertionError(f"`{action}` failed: found {found}")

    def pin(self, gpio: int) -> PinTap:
        """Return a GPIO's wire, to watch or to drive."""
        if gpio not in range(GPIOS):
            raise ValueError(f"there is no GP{gpio}. Give a number from 0 to {GPIOS - 1}.")
        return self._pins[gpio]

    def save_wav(self, path: str | Path) -> None:
        """Write all that the speaker pin has played."""
        from motherdog_tools.sim.audio import write_wav

        write_wav(Path(path), self._toy.loudspeaker.tape or [], self._toy.timeline.now_us)

    @property
    def barks(self) -> int:
        """How many barks have reached the speaker so far, repeats included."""
        return self._toy.counts.get("bark", 0)

    @property
    def rolls(self) -> list[int]:
        return list(self._toy.ear.rolls)

    @property
    def cues(self) -> list[str]:
        return [name for _, event, name in self._toy.events if event == "cue"]

    @property
    def events(self) -> list[dict[str, Any]]:
        """As in `mother-dog sim --json`."""
        return list(as_dicts(self._toy.events))

    @property
    def faults(self) -> list[str]:
        """The lines of her faults.txt."""
        return self._toy.files.get(FAULTS, b"").decode().splitlines()

    @property
    def console(self) -> str:
        """All that the firmware and its parts have printed."""
        return "".join(line + "\n" for line in self._toy.console)

    @property
    def files(self) -> dict[str, bytes]:
        """What her flash holds now, by path, such as "/volume.txt"."""
        return dict(self._toy.files)

    @property
    def charge_mah(self) -> float:
        return self._toy.charge_pc() / PICOCOULOMBS_PER_MAH
