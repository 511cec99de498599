"""The pictures show the circuit, and refuse to show another."""

import math
import re
from dataclasses import replace

import pytest

from hardware import FOLDER
from hardware.circuit import breadboard
from hardware.circuit.builds import BREADBOARD, BUILDS
from hardware.circuit.joins import islands, pin_nets
from hardware.circuit.parts import leg_name, two_legs
from hardware.circuit.stages import precise_resistor
from hardware.circuit.stock import resistor
from hardware.diagrams import wiring_layouts, wiring_picture
from hardware.diagrams.part_pictures import resistor_bands
from hardware.diagrams.wiring_layouts import LAYOUTS
from motherdog_tools.host.errors import CheckFailed


@pytest.mark.parametrize("name", BUILDS)
def test_no_net_ends_in_the_air_and_no_reference_repeats(name):
    build = BUILDS[name].parts
    nets = list(pin_nets(build).values())
    assert [net for net in nets if nets.count(net) < 2] == []
    assert len({part.ref for part in build}) == len(build)


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_wiring_picture_is_its_circuit_and_needs_every_wire(name):
    build, layout = BUILDS[name].parts, LAYOUTS[name]
    wiring_layouts.check_layout(build, layout)
    for wire in layout.wires:
        fewer = replace(layout, wires=tuple(w for w in layout.wires if w != wire))
        with pytest.raises(CheckFailed, match="broken"):
            wiring_layouts.check_layout(build, fewer)


def read_picture(name):
    """From the drawing alone: each run of wire, with the numbers on it; and the key's lines."""
    (axes,) = wiring_picture.draw(BUILDS[name], LAYOUTS[name]).axes
    wires = [tuple(map(tuple, w.get_xydata())) for w in axes.lines if w.get_linewidth() == 3]
    legs = [(at, at) for pins in LAYOUTS[name].parts.values() for at in pins.values()]
    words = {text.get_position(): text.get_text() for text in axes.texts}
    key_top = next(y for (_, y), text in words.items() if text.startswith("Join these"))
    badges = {at: int(text) for at, text in words.items() if text.isdigit()}
    lines = {y: text for (_, y), text in words.items() if y > key_top and not text.isdigit()}
    key = {number: lines[y].split(",  ") for (_, y), number in badges.items() if y > key_top}

    def is_on(at, ends):
        return math.isclose(sum(math.dist(at, end) for end in ends), math.dist(*ends), abs_tol=1e-9)

    runs = []
    for run in islands([*wires, *legs]):
        mine = [ends for ends in (*wires, *legs) if ends[0] in run]
        runs.append((run, [n for at, n in badges.items() if any(is_on(at, e) for e in mine)]))
    return runs, key


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_run_of_wire_has_one_number_whose_line_names_just_the_pins_that_it_touches(name):
    (board, *parts), layout = BUILDS[name].parts, LAYOUTS[name]
    pins = [
        (at, f"U1 pin {wiring_picture.pad_name(layout.board, at)}", board.nets.get(pin))
        for at, pin in layout.board.pads().items()
    ] + [
        (layout.parts[part.ref][pin], f"{part.ref} {leg_name(part, pin)}".strip(), net)
        for part in parts
        for pin, net in part.nets.items()
    ]
    runs, key = read_picture(name)
    assert sorted(numbers for _, numbers in runs) == [[number] for number in sorted(key)]
    for run, (number,) in runs:
        assert sorted(key[number]) == sorted(words for at, words, _ in pins if at in run)
        assert len({net for at, _, net in pins if at in run}) == 1


def test_the_guide_solders_the_joins_that_it_names_and_leaves_none_out():
    page = (FOLDER / "docs/simple.md").read_text(encoding="utf-8")
    _, key = read_picture("simple")
    steps = re.findall(r"\*\*([^*]+): joins (\d+) (?:to|and) (\d+)\.\*\*", page)
    numbers = [range(int(first), int(last) + 1) for _, first, last in steps]
    assert [number for step in numbers for number in step] == sorted(key)
    refs = [{words.split()[0] for n in step for words in key[n]} - {"U1"} for step in numbers]
    assert refs == [{"SW1"}, {"Q6", "R1", "R3", "D5", "LS1", "D4"}, {"BT1", "F1", "SW2", "D4"}]


def test_a_diode_drawn_the_wrong_way_round_is_noticed():
    layout = LAYOUTS["simple"]
    turned = wiring_layouts.legs(*reversed(layout.parts["D4"].values()))
    with pytest.raises(CheckFailed, match="shorted"):
        wiring_layouts.check_layout(
            BUILDS["simple"].parts, replace(layout, parts={**layout.parts, "D4": turned})
        )


@pytest.mark.parametrize(
    ("wire", "complaint"),
    [
        (((7, 1), (7, 2)), "GND and VSYS are shorted"),
        (((7, 1), (7, 0)), "goes to VBUS"),
        (((10, 1), (15, 1), (15, 2)), "runs over"),
        (((10, 1), (11, 0)), "aslant"),
    ],
)
def test_a_stray_wire_in_a_picture_is_noticed(wire, complaint):
    layout = replace(LAYOUTS["simple"], wires=(*LAYOUTS["simple"].wires, wire))
    with pytest.raises(CheckFailed, match=complaint):
        wiring_layouts.check_layout(BUILDS["simple"].parts, layout)


def test_the_breadboard_is_its_circuit_and_needs_every_wire():
    layout = breadboard.LAYOUT
    breadboard.check_layout(BREADBOARD, layout)
    for wire in layout.wires:
        fewer = replace(layout, wires=tuple(w for w in layout.wires if w != wire))
        with pytest.raises(CheckFailed, match="broken"):
            breadboard.check_layout(BREADBOARD, fewer)


@pytest.mark.parametrize(
    ("wire", "complaint"),
    [
        (("9t+", "9b-"), "3V3 and GND are shorted"),
        (("3a", "9b-"), "twice"),
        (("31a", "1a"), "no hole"),
    ],
)
def test_a_stray_wire_on_the_breadboard_is_noticed(wire, complaint):
    layout = replace(breadboard.LAYOUT, wires=(*breadboard.LAYOUT.wires, wire))
    with pytest.raises(CheckFailed, match=complaint):
        breadboard.check_layout(BREADBOARD, layout)


@pytest.mark.parametrize(
    ("item", "bands"),
    [
        (resistor(10), ["#7b3f00", "black", "black"]),
        (resistor(47e3), ["gold", "violet", "darkorange"]),
        (resistor(8.2), ["grey", "red", "#b8912f"]),
        (precise_resistor(270), ["red", "violet", "black", "black"]),
    ],
)
def test_a_resistor_is_drawn_with_its_own_bands(item, bands):
    assert resistor_bands(two_legs("R1", item, "A", "B", "")) == bands
