"""Diggity Dog stays at three barks, whatever die the family has made of her."""

import json
from io import BytesIO

from motherdog import files
from motherdog_tools.games import boardfile
from motherdog_tools.image.assembly import flash_image
from motherdog_tools.page.inside import playroom


def rolls_of(room, dog):
    rolls = []
    for _ in range(40):
        room.ask(json.dumps([dog, "do", ["press"]]))
        rolls.append(json.loads(room.ask(json.dumps([dog, "run", [5000]])))["roll"])
    return set(rolls)


def test_on_the_page_the_pet_rolls_six_and_the_game_three(monkeypatch):
    flash = flash_image() | {files.SETTINGS: "most_barks = 6\nled_pin = none".encode("utf-16")}
    board = boardfile.parse(boardfile.RING)
    layout = {"squares": board.squares, "holes": board.holes, "kennels": board.kennels}
    with monkeypatch.context() as patch:  # This stands in for the page's file system.
        patch.setattr("builtins.open", lambda path, _: BytesIO(flash[path]))
        room = playroom.Playroom(json.dumps({"seed": "1", "flash": list(flash), "board": layout}))
    room.start_game("diggity", "1", 0, [None, None], 1, 0)
    assert (rolls_of(room, "pet"), rolls_of(room, "roller")) == ({1, 2, 3, 4, 5, 6}, {1, 2, 3})
