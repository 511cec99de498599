"""The named builds. Every picture, list, settings file and simulation is made from these."""

from dataclasses import dataclass

from hardware.circuit import baskets, simple, stock, toy
from hardware.circuit.baskets import ASSEMBLER, BOX, CIRCUIT, KENNEL, TOOLS, Basket, spare_caps
from hardware.circuit.parts import Build, pico, two_legs
from hardware.circuit.stages import amplifier_stage, i2s_stage, transistor_stage
from hardware.circuit.stock import resistor

PICOS = ("pico", "pico2", "pico-w", "pico2-w")


@dataclass(frozen=True)
class NamedBuild:
    title: str
    summary: str
    boards: tuple[str, ...]  # the usual one first
    parts: Build
    baskets: dict[str, Basket]  # a part that is in none of them is bought for the circuit


def on_pico(title: str, stage_words: str, stage: Build) -> NamedBuild:
    return NamedBuild(
        title,
        f"A Pico, three cells, a slide switch, and {stage_words}.",
        PICOS,
        simple.on_pico(stage),
        {
            CIRCUIT: {**spare_caps(stage), **baskets.HAND_WIRED, stock.MICRO_USB: 1},
            KENNEL: baskets.SIMPLE_KENNEL,
            BOX: baskets.BOUGHT_BOX,
            TOOLS: baskets.SIMPLE_TOOLS,
        },
    )


def on_small_board(title: str, board: str, parts: Build) -> NamedBuild:
    return NamedBuild(
        title,
        "Small enough for a shop toy: three cells, a slide switch and one transistor.",
        (board,),
        parts,
        {CIRCUIT: {**spare_caps(parts), **baskets.IN_A_SHOP_TOY}, TOOLS: baskets.BODY_TOOLS},
    )


BREADBOARD: Build = (
    pico("3V3", "GND", "BUTTON", "LED", "SPEAKER", "AMPLIFIER"),
    *amplifier_stage("3V3"),
    two_legs("R4", resistor(470), "LED", "ANODE", "sets the LED's current"),
    two_legs("D1", stock.LED, "ANODE", "GND", "blinks with each bark"),
    simple.BUTTON,
)

BUILDS = {
    "simple": on_pico(
        "The simple toy", "one transistor to drive the speaker", transistor_stage("VSYS")
    ),
    "simple-amplifier": on_pico(
        "The simple toy with a PAM8302A", "a PAM8302A amplifier board", amplifier_stage("3V3")
    ),
    "simple-i2s": on_pico(
        "The simple toy with a MAX98357A", "a MAX98357A amplifier board on I2S", i2s_stage("3V3")
    ),
    "zero": on_small_board(
        "The simple toy on an RP2040-Zero", "rp2040-zero", simple.on_zero(transistor_stage("VSYS"))
    ),
    "xiao": on_small_board(
        "The simple toy on a XIAO RP2040", "xiao-rp2040", simple.on_xiao(transistor_stage("VSYS"))
    ),
    "breadboard": NamedBuild(
        "The breadboard",
        "A Pico, a PAM8302A board and an LED, on a USB cable. It is for a desk, not for a child.",
        PICOS,
        BREADBOARD,
        {
            CIRCUIT: {
                **spare_caps(BREADBOARD),
                stock.BREADBOARD: 1,
                stock.JUMPERS: 1,
                stock.MICRO_USB: 1,
            },
            TOOLS: baskets.ANY_TOOLS,
        },
    ),
    "toy": NamedBuild(
        "The full toy",
        "A Pico on the carrier board. She switches herself off, and can have a colour sensor.",
        PICOS,
        toy.TOY,
        {
            CIRCUIT: {**spare_caps(toy.TOY), **baskets.CARRIERS_LEADS},
            ASSEMBLER: baskets.ASSEMBLED,
            KENNEL: baskets.CARRIERS_KENNEL,
            TOOLS: baskets.CARRIERS_TOOLS,
        },
    ),
}
