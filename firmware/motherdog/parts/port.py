"""A Port is a part's `self.dog`. It has all that a part may know of her, and ask of her."""

from motherdog import files
from motherdog.battery import GOOD
from motherdog.settings import LOUDEST, QUIETEST, Settings
from motherdog.sound_queue import BARK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.dog import Dog
    from motherdog.drivers.hardware import Hardware
    from motherdog.parts import Parts

MOST_CUES_WAITING = 8
MOST_LOGGED = 6  # This leaves half of the log for her own faults.
HER_FILES = (files.SETTINGS, files.VOLUME, files.FAULTS) + files.NOTES


class Port:
    def __init__(self, dog: "Dog", hardware: "Hardware", parts: "Parts") -> None:
        self.settings = Settings(b"", hardware.board)  # It is a copy, so no part can change hers.
        self.settings.values.update(hardware.settings.values)
        self.now_ms = hardware.clock.now_ms
        self.clocks_until_ms = 0
        self.step_wanted = False
        self._dog = dog
        self._store = hardware.store
        self._logged: set[str] = set()
        self._wake_loop = hardware.sleep.wake
        self._parts = parts

    @property
    def state(self) -> str:
        return self._dog.state

    @property
    def in_menu(self) -> bool:
        return self._dog.menu is not None

    @property
    def cells_are_low(self) -> bool:
        return self._dog.battery.level != GOOD or self._dog.cells_are_weak()

    @property
    def cues_waiting(self) -> int:
        return len(self._dog.sounds.waiting) + len(self._dog.asked_cues)

    def say(self, cue: str, pause: bool = True) -> None:
        """Play CUE.woof, once her barks are over. A new roll cuts it short."""
        if cue.startswith(BARK):
            raise ValueError("only a roll may bark, or the count would be wrong. Use another cue")
        if self.cues_waiting < MOST_CUES_WAITING and not self._dog.tired(self.now_ms()):
            self._dog.on_cue_asked(cue, pause)
            self._wake_loop(self)

    def roll(self) -> None:
        """Ask for a roll, as a press does. An interrupt may call this."""
        self._parts.roll_asked = True
        self._wake_loop(self)

    def cap_volume(self, step: "int | None") -> None:
        """Play no louder than this step, until it is called with None."""
        if step is not None and not (isinstance(step, int) and QUIETEST <= step <= LOUDEST):
            raise ValueError(f"cap_volume takes a step from {QUIETEST} to {LOUDEST}, or None")
        cap = LOUDEST if step is None else step
        if cap != self._dog.volume_cap:  # Otherwise a part that repeats this would keep her awake.
            self._dog.volume_cap = cap
            self._wake_loop(self)

    def step_soon(self) -> None:
        """Have `step` called at once. A part's own interrupt or timer may call this."""
        self.step_wanted = True
        self._wake_loop(self)

    def put_off_bedtime(self) -> None:
        """Start her idle time again, as a press does."""
        self._dog.on_activity(self.now_ms())

    def keep_clocks(self, ms: int) -> None:
        """Keep the chip's clocks running for this long. PWM, UARTs and timed edges need them."""
        self.clocks_until_ms = max(self.clocks_until_ms, self.now_ms() + int(ms))

    def close_menu(self) -> None:
        if self.in_menu:
            self._dog.on_menu_dismissed()
            self._wake_loop(self)

    def read(self, name: str) -> bytes:
        """Return one of the part's own files, or b"" if there is none."""
        return _within_limit(name, self._store.read("/" + name.lstrip("/")))

    def save(self, name: str, data: "bytes | str") -> None:
        """Write it whole or not at all, when she is next silent."""
        data = data.encode() if isinstance(data, str) else b"" + data
        path = "/" + name.lstrip("/")
        if path in HER_FILES or path.endswith(".py") or "/" in path[1:]:
            raise ValueError(f"{name} is not a part's to write. Use a name like tail.txt")
        self._store.write_later(path, _within_limit(name, data))

    def log(self, fault: str) -> None:
        """Add a line to faults.txt."""
        if len(self._logged) < MOST_LOGGED:
            self._logged.add(str(fault))
            self._store.log(str(fault))


def _within_limit(name: str, data: bytes) -> bytes:
    if len(data) > files.MAX_BYTES:
        raise ValueError(f"{name} is over {files.MAX_BYTES} bytes. Split it into smaller files")
    return data
