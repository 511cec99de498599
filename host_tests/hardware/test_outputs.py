"""What is committed is what the sources give. To mend a failure here, run `make hardware`."""

from dataclasses import replace

import pytest
from PIL import Image

from hardware import FOLDER, outputs, programs
from hardware.__main__ import main
from hardware.generated import Pdf, Picture, Table, stamp
from motherdog_tools.host.errors import CheckFailed

OUTPUTS = {output.name: output for output in outputs.every_output()}


@pytest.mark.parametrize("name", OUTPUTS)
def test_each_generated_file_is_up_to_date_and_small(name):
    assert OUTPUTS[name].is_current(), f"Run: python -m hardware {name}"
    assert name.startswith(("carrier/", "meshes/")) or (FOLDER / name).stat().st_size < 120_000


@pytest.mark.parametrize(
    "name", ["builds/simple/wiring.png", "builds/breadboard/wiring.png", "pictures/underside.png"]
)
def test_each_kind_of_picture_can_still_be_drawn(name, tmp_path):
    with Image.open(OUTPUTS[name].write(tmp_path)) as picture:
        assert min(picture.size) > 300


def test_every_picture_is_on_a_page():
    pages = "".join(page.read_text(encoding="utf-8") for page in FOLDER.rglob("*.md"))
    assert [each.name for each in outputs.PICTURES if f"](../{each.name})" not in pages] == []


def test_a_picture_is_stale_once_its_sources_change(tmp_path):
    picture = Picture("dot.png", lambda: Image.linear_gradient("L"), stamp(data=1))
    assert not picture.is_current(tmp_path)
    picture.write(tmp_path)
    assert picture.is_current(tmp_path)
    assert not replace(picture, stamp=stamp(data=2)).is_current(tmp_path)


def test_a_pdf_is_stale_once_its_pages_change(tmp_path):
    a4, letter = (OUTPUTS[f"sheets/diggity-dog-{paper}.pdf"].make for paper in ("a4", "letter"))
    Pdf("game.pdf", a4).write(tmp_path)
    assert Pdf("game.pdf", a4).is_current(tmp_path)
    assert not Pdf("game.pdf", letter).is_current(tmp_path)


def test_a_table_replaces_only_its_own_part_of_a_page(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("a\n<!-- figures from old -->\n1\n<!-- end of figures -->\nb\n")
    table = Table("page.md", lambda: "2", "new")
    assert not table.is_current(tmp_path)
    table.write(tmp_path)
    assert page.read_text() == "a\n<!-- figures from new -->\n2\n<!-- end of figures -->\nb\n"
    assert table.is_current(tmp_path)


def test_a_stamp_refuses_a_source_that_is_not_there():
    with pytest.raises(CheckFailed, match="renamed"):
        stamp("circuit/renamed.py")


@pytest.mark.parametrize(
    ("word", "count"), [("builds/zero", 5), ("hardware/builds/zero/parts.csv", 1)]
)
def test_one_folder_or_file_can_be_named(word, count):
    assert len(outputs.named(word)) == count


def test_with_nothing_changed_nothing_is_written(capsys):
    def written():
        return [(FOLDER / name).stat().st_mtime_ns for name in OUTPUTS]

    before = written()
    assert all(output.is_current() for output in OUTPUTS.values())  # or this test would mend it
    assert main([]) == 0
    assert (written(), capsys.readouterr().out) == (before, "")


def test_a_current_file_is_made_again_only_by_force(capsys):
    assert main(["--stale", "lists/zero.cir"]) == 0
    assert capsys.readouterr().out == ""
    assert main(["--force", "lists/zero.cir"]) == 0
    assert capsys.readouterr().out.endswith("zero.cir\n")


def test_missing_programs_are_all_named_with_the_way_to_install_them(monkeypatch, capsys):
    monkeypatch.setattr(programs.shutil, "which", lambda _: None)
    assert main([]) == 2
    assert "sudo apt install openscad kicad ngspice" in capsys.readouterr().err


def test_an_unknown_kind_is_refused(capsys):
    assert main(["gerbers"]) == 2
    assert "builds, lists, pictures, carrier, figures, meshes" in capsys.readouterr().err
