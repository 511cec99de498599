"""Where the firmware and the shipped voices are, in a checkout or an installed wheel."""

from pathlib import Path

import motherdog
from motherdog import woof

TOOLS = Path(__file__).parents[1]
PACKAGE = Path(motherdog.__file__).parent
BARKS = PACKAGE / "barks"
SOUNDS = PACKAGE / "sounds"
VOICES = TOOLS / "voices"
DESIGN_CARD = TOOLS / "design_card"

_IN_CHECKOUT = PACKAGE.parent.name == "firmware"
_ROOT = PACKAGE.parent if _IN_CHECKOUT else TOOLS / "firmware"
BUILDS = _ROOT.parent / "hardware" / "builds" if _IN_CHECKOUT else _ROOT / "builds"
MAIN = _ROOT / "main.py"
SETTINGS = _ROOT / "settings.txt"


def package_files() -> dict[str, Path]:
    """Return the package's modules and sounds by their path within it."""
    found = {
        path.relative_to(PACKAGE).as_posix(): path
        for path in PACKAGE.rglob("[!.]*")
        if path.suffix in (".py", woof.SUFFIX)
    }
    return dict(sorted(found.items()))
