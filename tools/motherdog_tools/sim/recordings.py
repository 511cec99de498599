"""The files that one run can leave: a WAV, a plot, a VCD and the display's picture.

Each library loads only if needed.
"""

from dataclasses import dataclass
from pathlib import Path

from motherdog_tools.host.errors import BadInput
from motherdog_tools.sim.scenario import Scenario
from motherdog_tools.sim.trace import Trace, longest_us


@dataclass(frozen=True)
class Recordings:
    wav: Path | None
    plot: Path | None
    vcd: Path | None
    screen: Path | None = None

    def check(self, files: dict[str, bytes], scenario: Scenario, presses: int) -> None:
        """Refuse before the run whatever would be refused after it."""
        all_presses = presses + sum(action[2] == "press" for action in scenario.actions)
        if self.wav:
            from motherdog_tools.sim.output import audio

            audio.check_length(longest_us(files, scenario, presses))
        if self.plot:
            from motherdog_tools.sim.output import plot

            plot.check(self.plot, all_presses)
        if self.vcd:
            from motherdog_tools.sim.output import vcd

            vcd.check(all_presses)
        if self.screen and self.screen.suffix.lower() != ".png":
            raise BadInput(f"--screen writes a PNG. Name it {self.screen.stem}.png.")

    def needs(self) -> dict[str, bool]:
        """Say what `simulate` must keep."""
        tape, chart = bool(self.wav or self.plot), bool(self.plot or self.vcd)
        display = {"display": True} if self.screen else {}
        return {"tape": tape, "chart": chart, "pins": bool(self.vcd)} | display

    def write(self, trace: Trace) -> None:
        if self.wav:
            from motherdog_tools.sim.output.audio import write_wav

            write_wav(self.wav, trace.tape, trace.end_us)
        if self.plot:
            from motherdog_tools.sim.output.plot import write_plot

            write_plot(self.plot, trace)
        if self.vcd:
            from motherdog_tools.sim.output.vcd import write_vcd

            write_vcd(self.vcd, trace.changes, trace.chart, trace.end_us)
        if self.screen:
            from motherdog_tools.sim.output.screen import write_screen

            write_screen(self.screen, trace.screen)

    def hints(self, trace: Trace) -> list[str]:
        display = "Her display showed" if trace.screen else "Her display stayed dark:"
        hints = (("Look at", self.plot), ("Listen to", self.wav), ("Open in GTKWave:", self.vcd))
        lines = [f"{hint} {path}" for hint, path in (*hints, (display, self.screen)) if path]
        if trace.screen and not self.screen:
            lines.append(
                "To see her display, add --screen FILE.png. To remove it, add --no-display."
            )
        return lines
