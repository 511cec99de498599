"""Her promises about her files: each stays whole, and only a grown-up changes a setting."""

from motherdog import files
from motherdog.bones import calibration, referee
from motherdog_tools.virtual.promises.history import at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog_tools.virtual.promises.history import History
    from motherdog_tools.virtual.toy import Toy

_NO_SETTINGS = (files.FAULTS, referee.FILE)  # A child may cause these to be written.
_IN_THE_MENU = (files.VOLUME, calibration.FILE)
_GROWN_UPS = (files.SETTINGS, files.EXTRAS) + _IN_THE_MENU


class Saving:
    def __init__(self, toy: "Toy", history: "History") -> None:
        self._toy = toy
        self._history = history
        self._written: set[str] = set()
        self._grown_up = False  # This says whether a grown-up has knocked.

    def on_event(self, now_us: int, event: str, name: str) -> None:
        history = self._history
        self._grown_up = self._grown_up or history.knocked
        if event == "write":
            self._written.add(name)
        elif (event, name) == ("cue", "menu_open") and not (self._grown_up or history.has_parts):
            history.broke(f"her menu opening for a child {at(now_us)}")

    def look(self, now_us: int) -> None:
        toy, broke = self._toy, self._history.broke
        for path in sorted(set(toy.files) | set(toy.first_files)):
            data = toy.files.get(path)
            if data == toy.first_files.get(path) and path not in self._written:
                continue
            if path in _GROWN_UPS:
                if not (self._grown_up and path in _IN_THE_MENU):
                    broke(f"that a child saved {path}")
            elif path.startswith(("/lib/", files.VOICE + "/")) or path.endswith(".py"):
                broke(f"that {path} was changed")
            elif path in _NO_SETTINGS and not (data and data.endswith(b"\n")):
                broke(f"that {path} is not whole")
