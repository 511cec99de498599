"""One look for every progress bar."""

from typing import Any

from tqdm import tqdm


def progress(total: float, unit: str, what: str = "") -> Any:
    """Return a bar on standard error. It appears only in a terminal, and only for slow work."""
    return tqdm(
        total=total,
        unit=unit,
        unit_scale=unit == "B",
        desc=what,
        delay=1,
        leave=False,
        disable=None,
    )
