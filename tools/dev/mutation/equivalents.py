"""The survivors that no test could kill, because they behave just as the firmware does."""

from pathlib import Path

FILE = Path(__file__).with_name("equivalent.txt")


def reasons() -> dict[str, str]:
    """Return each one's reason by its name. A line is some names, a colon, and their reason."""
    found: dict[str, str] = {}
    for line in FILE.read_text().splitlines():
        if line and not line.startswith("#"):
            names, _, reason = line.partition(": ")
            found |= dict.fromkeys(names.split(), reason)
    return found
