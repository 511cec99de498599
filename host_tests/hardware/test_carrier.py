"""The schematic, the board, the simulated netlist and the firmware's pins are one circuit."""

import csv
import io
import json
import re
import shutil
import subprocess
import zipfile
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from hardware import FOLDER
from hardware.carrier import drawings, kicad, order, outputs, packages
from hardware.carrier.drawings import (
    board_facts,
    circuit_facts,
    differences,
    every,
    first,
    schematic_facts,
)
from hardware.carrier.packages import HEADER, ON_BOARD, package
from hardware.circuit.parts import find, swap
from hardware.circuit.stock import ceramic, resistor, with_prefix
from hardware.circuit.toy import CARRIER, EXTRA_NETS, LEADS, SOCKETS, TOY, in_0805
from hardware.simulation import spice
from motherdog.settings import Settings
from motherdog_tools.host.errors import BadInput

ORDER = FOLDER / "carrier" / "order"
EXAMPLES = FOLDER.parent / "firmware" / "examples"


@pytest.fixture(scope="module")
def board():
    return drawings.Board()


@pytest.fixture
def spoil(tmp_path):
    """A copy of KiCad's files, with the first match of a pattern replaced in one of them."""
    files = shutil.copytree(kicad.FILES, tmp_path / "design")

    def replace(name, pattern, new):
        text, count = re.subn(pattern, new, (files / name).read_text("utf-8"), count=1, flags=re.S)
        assert count
        (files / name).write_text(text, "utf-8")
        return files

    return replace


def gpios(board):
    pads = board.footprints["U1"].nets.items()
    return {
        net[1:]: int(HEADER[int(pad) - 1][2:]) for pad, net in pads if net.startswith("/")
    }  # KiCad starts a signal's name with a slash, and not a supply's


def listed(name):
    return list(csv.DictReader(io.StringIO((ORDER / name).read_text("ascii"))))


def test_the_schematic_is_the_circuit():
    assert differences(circuit_facts(), schematic_facts()) == []


def test_the_board_is_the_circuit():
    assert differences(circuit_facts(), board_facts()) == []


def test_the_simulated_netlist_has_the_boards_nets_and_values(board):
    cards = [line.split() for line in spice.netlist(TOY).splitlines() if line[0] != "."]
    simulated = {words[0].removeprefix("X"): words[1:] for words in cards}
    assert simulated.keys() == {part.ref for part in TOY}
    for part in CARRIER:
        footprint, (*nodes, last) = board.footprints[part.ref], simulated[part.ref]
        nets = {pin: footprint.nets[str(n)] for n, pin in enumerate(package(part).pins, 1)}
        pins = part.item.pins or spice.PIN_ORDER.get(part.item.kind, ("1", "2"))
        for pin, node in zip(pins, nodes):
            drawn = nets[pin].removeprefix("/")
            assert node == (f"unused_{pin}" if drawn.startswith("unconnected-") else drawn)
        if part.item.value:
            printed = with_prefix(float(last.removeprefix("farads="))).replace(" ", "")
            assert footprint.fields["Value"].rstrip("ΩF") == printed


def test_the_boards_pins_are_the_firmwares_and_the_examples(board):
    wanted = {key.removesuffix("_pin").upper(): gpio for key, gpio in Settings().pins().items()}
    for net, example in {"SERVO": "tail.py", "PIXELS": "collar.py"}.items():
        wanted[net] = int(re.search(r"_GPIO = (\d+)", (EXAMPLES / example).read_text("utf-8"))[1])
    wanted |= {net: int(net[2:]) for net in EXTRA_NETS.values() if net.startswith("GP")}
    assert gpios(board) == wanted


def test_each_pin_order_is_that_of_kicads_symbol():
    xml = kicad.export("sch export netlist --format kicadxml", kicad.FILES / kicad.SCHEMATIC)
    named = [n.attrib for n in ElementTree.fromstring(xml).iter("node") if n.get("ref")[0] in "UQD"]
    spelling = {"A": "1", "K": "2", "~{SD}": "SD", "3V3_EN": "EN", "ADC_VREF": "VREF"}
    assert len(named) > 60
    for node in named:
        name = re.sub(r"GPIO(\d+).*", r"GP\1", node["pinfunction"])
        assert package(find(CARRIER, node["ref"])).pins[int(node["pin"]) - 1] == spelling.get(
            name, name
        )


def test_kicad_finds_nothing_wrong():
    assert kicad.violations() == []


def test_the_rules_are_a_cheap_makers_and_no_check_of_copper_or_wires_is_off():
    project = json.loads((kicad.FILES / "carrier.kicad_pro").read_text("utf-8"))
    design, erc = project["board"]["design_settings"], project["erc"]
    least = {"clearance": 0.2, "track_width": 0.2, "through_hole_diameter": 0.4, "text_height": 1}
    assert all(design["rules"][f"min_{rule}"] >= mm for rule, mm in least.items())
    assert design["drc_exclusions"] + erc["erc_exclusions"] == []
    severities = design["rule_severities"] | erc["rule_severities"]
    harmless = "lib_|footprint_|courtyard|four_way|single_global|simulation"  # most are off as sold
    off = [check for check, severity in severities.items() if severity == "ignore"]
    assert [check for check in off if not re.search(harmless, check)] == []


# Each check can fail.


def test_a_renamed_wire_and_a_cut_track_are_noticed(spoil):
    spoil(kicad.SCHEMATIC, '\\(label "HOLD"', '(label "BUTTON"')
    files = spoil(kicad.BOARD, r"\n\t\(segment\n.*?\n\t\)", "")
    found = differences(circuit_facts(), schematic_facts(files))
    assert "R13 pad 1 is BUTTON, but the circuit has HOLD" in found
    kinds = {violation.partition(":")[0] for violation in kicad.violations(files)}
    assert {"net_conflict", "unconnected_items"} <= kinds
    assert kinds & {"label_dangling", "global_label_dangling"}


def test_a_wrong_value_or_net_on_the_board_is_noticed(spoil):
    spoil(kicad.BOARD, '"Value" "22k"', '"Value" "2.2k"')
    files = spoil(kicad.BOARD, r'(\(pad "5".{0,200}?\(net \d+) "/HOLD"', r'\1 "/LAMP"')
    assert differences(circuit_facts(), board_facts(files)) == [
        "R10 value is 2.2k, but the circuit has 22k",
        "U1 pad 5 is LAMP, but the circuit has HOLD",
    ]
    assert gpios(drawings.Board(files)) != gpios(drawings.Board())


def test_a_new_value_changes_only_that_parts_labels_and_outdates_the_exports(monkeypatch):
    new = in_0805(find(swap(ON_BOARD, "R10", resistor(47e3)), "R10"))
    changed = swap(ON_BOARD, "R10", new.item)
    for name in (kicad.SCHEMATIC, kicad.BOARD):
        old_lines, new_lines = (
            drawings.relabelled(name, b).splitlines() for b in (ON_BOARD, changed)
        )
        altered = [new.split('"')[3] for old, new in zip(old_lines, new_lines) if old != new]
        assert altered == ["47k", "Uni-Royal 0805W8F4702T5E"]
    before = outputs.stamp_of(kicad.BOARD)
    monkeypatch.setattr(outputs, "relabelled", lambda name: drawings.relabelled(name, changed))
    assert outputs.stamp_of(kicad.BOARD) != before


@pytest.mark.parametrize(("ohms", "lcsc"), [(68, "C17802"), (100, "C17408"), (180, "C25270")])
def test_r3_for_another_speaker_can_be_ordered(ohms, lcsc):
    cap = in_0805(find(swap(CARRIER, "R3", resistor(ohms)), "R3"))
    assert packages.LCSC[cap.item.number] == lcsc


def test_a_capacitor_with_no_part_number_is_refused():
    with pytest.raises(BadInput, match="Add 15 nF"):
        in_0805(find(swap(CARRIER, "C2", ceramic(15e-9, "")), "C2"))


def test_an_old_kicad_is_refused(monkeypatch):
    monkeypatch.setattr(kicad.programs, "run", lambda *_: "7.0.11\n")
    with pytest.raises(BadInput, match="Install KiCad 9"):
        kicad.violations()


# The layout.


def test_the_board_is_the_one_that_the_kennel_is_shaped_for(board):
    scad = (FOLDER / "shapes/scad/sizes.scad").read_text("utf-8")

    def size(name):
        return json.loads(re.search(rf"^{name} = (.*?);", scad, re.M)[1])

    thickness = first(first(board.tree, "general"), "thickness")[0]
    assert [board.size.real, board.size.imag, thickness] == pytest.approx(size("board"))
    assert max(size("board")) <= 100
    across, along = size("board_holes")
    holes = {f.centre - board.size / 2 for ref, f in board.footprints.items() if ref[0] == "H"}
    assert holes == {complex(x * across, y * along) / 2 for x in (-1, 1) for y in (-1, 1)}
    pads = board.footprints["U1"].places
    usb_mouth = (pads["1"] + pads["40"]) / 2 - 1.37 - 1.3  # to the Pico's edge, and the overhang
    assert usb_mouth == pytest.approx(complex(0, board.size.imag / 2 + size("usb_y")), abs=0.2)


def points(board, tree):
    return [board.place(xy) for xy in every(first(tree, "pts"), "xy")]


def test_no_copper_is_allowed_from_the_antenna_to_the_edge(board):
    zone = next(zone for zone in every(board.tree, "zone") if ["antenna"] in every(zone, "name"))
    for copper in ("tracks", "vias", "pads", "copperpour"):
        assert str(first(first(zone, "keepout"), copper)[0]) == "not_allowed"
    assert first(zone, "layers") == ["F.Cu", "B.Cu"]
    xs = [corner.real for corner in points(board, first(zone, "polygon"))]
    assert min(xs) < board.footprints["U1"].places["17"].real < board.size.real <= max(xs)


def test_the_speakers_tracks_are_all_behind_the_amplifier_and_its_input_all_in_front(board):
    names = dict(every(board.tree, "net"))

    def depths(*nets):
        tracks = [t for t in every(board.tree, "segment") if names[first(t, "net")[0]][1:] in nets]
        return [board.place(first(t, end)).imag for t in tracks for end in ("start", "end")]

    quiet = depths("SPEAKER", "AC", "SMOOTH", "AUDIO", "IN_P", "IN_N")
    assert max(quiet) + 4 < min(depths("OUT_P", "OUT_N"))


def test_every_part_has_its_value_on_the_silkscreen(board):
    printed = {
        field[1]
        for footprint in every(board.tree, "footprint")
        for field in every(footprint, "property")
        if ["F.SilkS"] in every(field, "layer") and not every(field, "hide")
    }
    assert {packages.label(part) for part in ON_BOARD} | {part.ref for part in CARRIER} <= printed


def test_only_the_socket_and_the_fuse_have_a_pad_before_the_fuse(board):
    unfused = {ref for ref, part in board.footprints.items() if "/CELLS" in part.nets.values()}
    assert unfused == {"J1", "F1"}


def test_each_lead_has_its_sockets_nets_and_the_cells_plug_is_like_no_other():
    for name, part in LEADS.items():
        assert sorted(part.nets.values()) == sorted(SOCKETS[name].nets.values())
    assert [name for name, part in SOCKETS.items() if "XH" in part.item.name] == ["CELLS"]
    sizes = [part.item for part in SOCKETS.values()]
    twins = [name for name, part in SOCKETS.items() if sizes.count(part.item) > 1]
    assert twins == ["BACK", "TAIL", "COLLAR", "LED"]  # test_latch.py swaps BACK and LED
    assert [*SOCKETS["TAIL"].nets.values()][1:] == [*SOCKETS["COLLAR"].nets.values()][1:]


# What is committed for a builder. test_outputs.py checks the stamps.


def test_the_gerber_zip_is_what_the_board_gives_today():
    def drawn(content):
        return [line for line in content.splitlines() if not line.startswith((b"G04", b";"))]

    with zipfile.ZipFile(ORDER / "gerbers.zip") as archive:
        zipped = {name: drawn(archive.read(name)) for name in archive.namelist()}
    fresh = {name: drawn(content) for name, content in order.gerber_files().items()}
    assert [name for name in zipped | fresh if zipped.get(name) != fresh.get(name)] == []
    assert len(zipped) == 10


def test_the_assembler_can_find_and_place_every_part():
    parts = listed("parts.csv")
    assert [row["Part number"] for row in parts if not row["LCSC Part #"]] == []
    refs = sorted(ref for row in parts for ref in row["Designator"].split(","))
    assert refs == sorted(row["Designator"] for row in listed("placement.csv"))
    assert set(refs) == {part.ref for part in CARRIER} - {"U1"} | {"U1A", "U1B"}


def test_the_surface_parts_are_placed_where_kicad_says_and_turned_for_jlcpcb():
    turns = {"U2": 270, **dict.fromkeys(("Q1", "Q2", "Q3", "Q4", "Q5", "C4", "C5"), 180)}
    command = "pcb export pos --format csv --units mm --smd-only --use-drill-file-origin"
    theirs = [
        *csv.DictReader(io.StringIO(kicad.export(command, kicad.FILES / kicad.BOARD).decode()))
    ]
    ours = {row["Designator"]: row for row in listed("placement.csv")}
    assert len(theirs) == len(CARRIER) - len(SOCKETS) - 1
    for row in theirs:
        spot = [float(ours[row["Ref"]][key].rstrip("m")) for key in ("Mid X", "Mid Y", "Rotation")]
        wanted = [
            float(row["PosX"]),
            float(row["PosY"]),
            (float(row["Rot"]) + turns.get(row["Ref"], 0)) % 360,
        ]
        assert spot == pytest.approx(wanted, abs=0.001)


def test_the_ph_sockets_are_turned_for_jlcpcb_and_the_long_ones_lie_along_the_pico(board):
    ours = {row["Designator"]: float(row["Rotation"]) for row in listed("placement.csv")}
    turns = [(ours[s.ref] - board.footprints[s.ref].degrees) % 360 for s in SOCKETS.values()]
    assert turns == [0, *[180] * 7]
    pads = board.footprints["U1"].places
    assert (pads["20"] - pads["1"]).imag == pytest.approx(0, abs=0.001)
    assert ours["U1A"] == ours["U1B"] == 0


def test_the_pdf_shows_every_part_and_says_that_it_is_not_yet_built():
    text = PdfReader(ORDER / "schematic.pdf", strict=True).pages[0].extract_text()
    assert "Not yet built" in " ".join(text.split())
    assert [part.ref for part in ON_BOARD if part.ref not in text] == []


def test_no_file_names_a_path_of_the_machine_that_made_it():
    with zipfile.ZipFile(ORDER / "gerbers.zip") as archive:
        contents = [archive.read(name) for name in archive.namelist()]
    contents += [(FOLDER / output.name).read_bytes() for output in outputs.CARRIER]
    paths = rb"/(?:home|tmp|root|Users|usr|var|work)/\w|[A-Z]:\\\\?Users"
    assert [found for content in contents for found in re.findall(paths, content)] == []


def test_all_that_is_committed_and_not_written_by_hand_is_under_10_mb():
    listing = subprocess.check_output(["git", "ls-files", "-z"], cwd=FOLDER.parent, text=True)
    written = (".py", ".md", ".scad", ".js", ".css")
    paths = [FOLDER.parent / n for n in listing.split("\0") if n and not n.endswith(written)]
    assert sum(path.stat().st_size for path in paths) < 10e6
    assert sum((FOLDER / output.name).stat().st_size for output in outputs.CARRIER) < 3e6
