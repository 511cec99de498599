"""One row of the report."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Figure:
    name: str
    value: str
    # A "host" figure is timed on this computer.
    kind: Literal["simulated", "emulated", "calculated", "host"]
    target: str = ""
    met: bool | None = None  # A figure with no target has None.
    method: str = ""
