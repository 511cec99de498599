"""One row of the report."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Figure:
    name: str
    value: str
    kind: Literal["simulated", "emulated", "calculated", "host"]  # host: timed on this computer
    target: str = ""
    met: bool | None = None  # None where there is no target
    method: str = ""
