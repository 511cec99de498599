"""The files that one run can leave: a WAV, a plot and a VCD. Each library loads only if needed."""

from dataclasses import dataclass
from pathlib import Path

from motherdog_tools.sim.scenario import Scenario
from motherdog_tools.sim.trace import Trace, longest_us


@dataclass(frozen=True)
class Recordings:
    wav: Path | None
    plot: Path | None
    vcd: Path | None

    def check(self, files: dict[str, bytes], scenario: Scenario, presses: int) -> None:
        """Refuse before the run whatever would be refused after it."""
        all_presses = presses + sum(action[2] == "press" for action in scenario.actions)
        if self.wav:
            from motherdog_tools.sim import audio

            audio.check_length(longest_us(files, scenario, presses))
        if self.plot:
            from motherdog_tools.sim import plot

            plot.check(self.plot, all_presses)
        if self.vcd:
            from motherdog_tools.sim import vcd

            vcd.check(all_presses)

    def needs(self) -> dict[str, bool]:
        """What `simulate` must keep."""
        tape, chart = bool(self.wav or self.plot), bool(self.plot or self.vcd)
        return {"tape": tape, "chart": chart, "pins": bool(self.vcd)}

    def write(self, trace: Trace) -> None:
        if self.wav:
            from motherdog_tools.sim.audio import write_wav

            write_wav(self.wav, trace.tape, trace.end_us)
        if self.plot:
            from motherdog_tools.sim.plot import write_plot

            write_plot(self.plot, trace)
        if self.vcd:
            from motherdog_tools.sim.vcd import write_vcd

            write_vcd(self.vcd, trace.changes, trace.chart, trace.end_us)

    def hints(self) -> list[str]:
        hints = (("Look at", self.plot), ("Listen to", self.wav), ("Open in GTKWave:", self.vcd))
        return [f"{hint} {path}" for hint, path in hints if path]
