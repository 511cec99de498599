"""Experiments on the speaker stages. Each returns what a meter or an oscilloscope would show."""

from dataclasses import dataclass

import numpy as np

from hardware.circuit import stages
from hardware.circuit.parts import Build, Part, find, swap, two_legs
from hardware.circuit.stock import Item
from hardware.circuit.toy import TOY
from hardware.simulation.corners import Corner
from hardware.simulation.power import DRAWN, START_S, TAP_S, VSYS, press
from hardware.simulation.spice import Wave, World, during, simulate
from motherdog import woof
from motherdog.settings import LOUDEST
from motherdog_tools.sound.levels import BARK_RATE_HZ, RISE_S

CLOCK_HZ = 125_000_000
TONE_HZ = 1000
TRANSISTOR_CARRIER_HZ = 66_000
COIL_HENRIES = 68e-6  # what amplifier makers take for a small 8 ohm speaker
BARK_HZ = (400, 2000)  # nearly all of a bark's energy lies between these

CONE = "v(CONE_P) - v(CONE_N)"  # across the coil's resistance: the sound follows this
_EDGE_S = 5e-9
_SETTLED_S = 0.004  # C1 has charged by then
_NO_COIL_HENRIES = 1e-9


def period(volume: int) -> int:
    """In clocks, as the driver rounds it for a bark. Some rates get the loudest one unrounded."""
    least, sample = woof.PERIODS[volume - 1], CLOCK_HZ // BARK_RATE_HZ
    return least if volume == LOUDEST else round(sample / (sample // least))


def full_duty(volume: int) -> float:
    return woof.FULL_LEVEL / period(volume)


def is_switched(stage: Build) -> bool:
    """Whether the carrier itself reaches the speaker, so that it has to be simulated."""
    return any(part.item == stages.TRANSISTOR for part in stage)


def on_bench(stage: Build, pins: str = "driven_pins", henries: float = COIL_HENRIES) -> Build:
    """The stage alone, between a supply and two pins, with a coil in its speaker."""

    def fixture(ref: str, kind: str, *nets: str) -> Part:
        return Part(ref, Item(kind, kind, "", "", 0, pins=nets), dict(zip(nets, nets)), "")

    plus, minus = find(stage, "LS1").nets.values()
    return (
        *swap(stage, "LS1", None),
        stages.speaker("CONE_P", "CONE_N"),
        two_legs("Lcoil", Item("coil", "", "", "", 0, henries, 1), plus, "CONE_P", ""),
        two_legs("Rlead", Item("lead", "", "", "", 0, 1e-3, 1), "CONE_N", minus, ""),
        fixture("rails", "rails", "VSYS", "3V3", "GND"),
        fixture("pins", pins, "SPEAKER", "AMPLIFIER"),
    )


@dataclass(frozen=True)
class Response:
    """The peak volts at the speaker for a sine that swings the pin from low to high."""

    hertz: Wave
    volts: Wave

    def __call__(self, hertz: Wave | float) -> Wave:
        return np.asarray(np.interp(hertz, self.hertz, self.volts))

    def db(self, hertz: float) -> float:
        """Against 1 kHz."""
        return float(20 * np.log10(self(hertz) / self(TONE_HZ)))


def response(stage: Build, corner: Corner, volume: int = LOUDEST) -> Response:
    """At that volume, with no clipping, and without the coil's own fall in the treble."""
    if is_switched(stage):
        return Response(np.zeros(1), np.array([switched_tone(stage, corner, volume).volts]))
    world = World(want_amplifier="1", pwm=f"0.5 ac {full_duty(volume) / 2}")
    bench = on_bench(stage, henries=_NO_COIL_HENRIES)
    trace = simulate(bench, corner, world, "ac dec 40 10 2meg", f"mag({CONE})")
    return Response(trace.axis, trace[f"mag({CONE})"])


def pulses(duties: Wave, carrier_hz: float) -> str:
    """A source with one real pulse for each duty."""
    corners = [
        f"{start:.9f} 0 {start + _EDGE_S:.9f} 1 {start + wide:.9f} 1 {start + wide + _EDGE_S:.9f} 0"
        for start, wide in zip(np.arange(len(duties)) / carrier_hz, duties / carrier_hz)
        if wide > 2 * _EDGE_S
    ]
    return f"pwl({' '.join(corners)})"


def carrier_volts(stage: Build, corner: Corner, volume: int) -> float:
    """Peak to peak from the amplifier, for the real square wave at the middle level."""
    period_s = period(volume) / CLOCK_HZ
    pwm = f"pulse(0 1 0 {_EDGE_S} {_EDGE_S} {full_duty(volume) / 2 * period_s} {period_s})"
    analysis = f"tran {period_s / 10} {_SETTLED_S} {_SETTLED_S - 2 * period_s}"
    world, bench = World(want_amplifier="1", pwm=pwm), on_bench(stage, henries=_NO_COIL_HENRIES)
    return float(np.ptp(simulate(bench, corner, world, analysis, CONE)[CONE]))


@dataclass(frozen=True)
class SwitchedTone:
    volts: float  # the tone's peak at the speaker
    distortion: float  # the harmonics that can be heard, as a share of the tone
    collector_volts: float  # the highest
    pin_amps: float  # the highest
    supply_amps: float  # the mean
    transistor_watts: float  # the mean


def switched_tone(
    stage: Build, corner: Corner, volume: int, henries: float = COIL_HENRIES
) -> SwitchedTone:
    """A full-scale sine through the transistor, pulse by pulse."""
    cycle_s, pulses_in_sample = 1 / TONE_HZ, round(TRANSISTOR_CARRIER_HZ / BARK_RATE_HZ)
    end_s = 1.2 * cycle_s  # the supply has sagged before the last whole cycle starts
    pulse = np.arange(round(end_s * TRANSISTOR_CARRIER_HZ) + 1)
    sample_s = (pulse - pulse % pulses_in_sample) / TRANSISTOR_CARRIER_HZ
    duties = full_duty(volume) / 2 * (1 + np.sin(2 * np.pi * TONE_HZ * sample_s))
    probes = (CONE, "v(COLLECTOR)", "i(v.xpins.vpin)", "i(v.xq6.vcollector)")
    trace = simulate(
        on_bench(stage, henries=henries),
        corner,
        World(pwm=pulses(duties, TRANSISTOR_CARRIER_HZ)),
        f"tran 1u {end_s}",
        *probes,
    )
    cone, volts, pin, amps = (trace.within(p, end_s - cycle_s, end_s)[:-1] for p in probes)
    tone, *harmonics = np.abs(np.fft.rfft(cone))[1:16] * 2 / len(cone)
    return SwitchedTone(
        volts=float(tone),
        distortion=float(np.linalg.norm(harmonics) / tone),
        collector_volts=float(trace[probes[1]].max()),
        pin_amps=float(np.abs(pin).max()),
        supply_amps=float(amps.mean()),
        transistor_watts=float(np.mean(volts * amps)),
    )


def resting_amps(stage: Build, corner: Corner, pins: str = "driven_pins") -> float:
    """What the stage takes from both rails, with its pins low or floating."""
    drawn = "i(v.xrails.vstage) - i(v.xrails.vrail)"
    return float(simulate(on_bench(stage, pins), corner, World(), "tran 1m 2m", drawn)[drawn][-1])


def stuck_watts(stage: Build, corner: Corner) -> dict[str, float]:
    """The heat in each part of the transistor stage, if its pin stays high."""
    drops = {"LS1": CONE, stages.CAP: "v(COIL) - v(COLLECTOR)", "Q6": "v(COLLECTOR)"}
    trace = simulate(on_bench(stage), corner, World(pwm="1"), "tran 1m 2m", *drops.values())
    amps = trace[CONE][-1] / corner.speaker_ohms
    return {ref: float(trace[drop][-1] * amps) for ref, drop in drops.items()}


def glide(stage: Build, corner: Corner, volume: int = LOUDEST) -> Wave:
    """The volts at the speaker, at a bark's rate, as the pin rises from rest to the middle."""
    seconds = 1.25 * RISE_S
    time_s = np.arange(round(seconds * TRANSISTOR_CARRIER_HZ)) / TRANSISTOR_CARRIER_HZ
    duties = full_duty(volume) / 2 * np.sin(np.pi / 2 * np.minimum(1, time_s / RISE_S)) ** 2
    mean = f"pwl({' '.join(f'{when:.7f} {duty:.6f}' for when, duty in zip(time_s, duties))})"
    pwm = pulses(duties, TRANSISTOR_CARRIER_HZ) if is_switched(stage) else mean
    world = World(want_amplifier="1", pwm=pwm)
    trace = simulate(on_bench(stage), corner, world, f"tran 5u {seconds}", CONE)
    # This takes the mean over each sample, which holds a whole number of pulses.
    area = np.cumsum(np.diff(trace.axis) * (trace[CONE][1:] + trace[CONE][:-1]) / 2)
    edges_s = time_s[:: round(TRANSISTOR_CARRIER_HZ / BARK_RATE_HZ)]
    return np.asarray(np.diff(np.interp(edges_s, trace.axis[1:], area)) / np.diff(edges_s))


@dataclass(frozen=True)
class Blast:
    least_volts: float  # VSYS
    speaker_watts: float
    supply_watts: float  # taken from VSYS, beyond what she takes when silent


def blast(corner: Corner, hertz: float = TONE_HZ, build: Build = TOY) -> Blast:
    """The whole toy, woken and given a full-scale sine: more than any bark asks of the cells."""
    tap, pwm = during(*press(START_S, TAP_S)), f"sin(0.5 0.5 {hertz} 0.6)"
    world = World(tap, want_hold="1", want_amplifier="1", pwm=pwm)
    step_s, out = 0.05 / hertz, "v(OUT_P) - v(OUT_N)"
    trace = simulate(
        build, corner, world, f"tran {step_s} 0.65 0.55 {step_s} uic", VSYS, DRAWN, out
    )
    volts, amps, cone = (trace.within(probe, 0.63, 0.65) for probe in (VSYS, DRAWN, out))
    return Blast(
        least_volts=float(trace[VSYS].min()),
        speaker_watts=float(np.mean(cone**2)) / corner.speaker_ohms,
        supply_watts=float(np.mean(volts * amps)) - trace.at(VSYS, 0.59) * trace.at(DRAWN, 0.59),
    )
