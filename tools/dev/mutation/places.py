"""Where the firmware, its tests and the caches are."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
FIRMWARE = ROOT / "firmware"
TESTS = ROOT / "host_tests"
CACHE = ROOT / "build" / "mutation"
# The other folders test the tools. Some list the firmware's files, which any change would fail.
FIRMWARE_TESTS = TESTS / "firmware"
TOO_SLOW = "cold_boots"  # A test with this in its name would take a third of the survey's time.


def sources() -> dict[str, str]:
    """Return each module's text by its path within firmware/."""
    paths = [FIRMWARE / "main.py", *sorted(FIRMWARE.glob("motherdog/**/*.py"))]
    return {path.relative_to(FIRMWARE).as_posix(): path.read_text() for path in paths}


def test_files() -> list[str]:
    return sorted(path.relative_to(ROOT).as_posix() for path in FIRMWARE_TESTS.rglob("test_*.py"))
