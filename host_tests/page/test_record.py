"""The game and its players outlive the tab."""

import json
from pathlib import Path

import pytest

from page.records import polly_record
from page.visitor import BACK

FROZEN = {
    game: Path(__file__).with_name(f"format1_{game}_record.json").read_text(encoding="utf-8")
    for game in ("diggity", "polly")
}


def diggity_table(child):
    pieces = child.labels(".puppy img, .hoard, .offer")
    bones = child.sees(".buried"), child.sees(".hoard .missing"), child.sees(".bubble img")
    return pieces, bones, child.texts(".who"), child.texts("[aria-current=true] .who")


def polly_table(child):
    return child.labels(".card, .pile, .score"), child.sees(".played"), child.texts(".who")


def play_turns(child, turns):
    for _ in range(turns):
        child.wait_for(".mother.inviting")
        child.roll()
        child.tap(".offer")


@pytest.mark.essential
def test_diggity_dog_goes_on_after_a_reload_and_a_discarded_tab_from_the_same_count(visit):
    child = visit()
    child.choose("Diggity Dog", "person", "forgetful", "clever")
    child.name("Łucja", "Robo")
    child.tap("Start the game")
    play_turns(child, 1)
    child.wait_for(".mother.inviting")
    child.roll()
    table = diggity_table(child)
    for lose_the_page in (child.reload, child.reopen):
        lose_the_page()
        child.tap("Keep playing")
        child.wait_for(".offer", 1)
        assert diggity_table(child) == table
    child.tap(".offer")
    play_turns(child, 1)
    assert len(child.rolls()) == 3


def test_a_reload_does_not_bring_the_first_rolls_round_again(visit):
    child = visit("--seed", 1)
    child.start("Diggity Dog", "clever", "clever")
    child.wait(40)
    first = child.rolls()
    child.reload()
    child.wait(10)
    assert child.rolls() == []  # until a tap has let the browser make sound
    child.tap("Keep playing")
    child.wait(40)
    assert len(first) >= 5 and child.rolls()[:5] != first[:5]


def test_polly_pudel_goes_on_in_the_middle_of_a_round(visit):
    child = visit("--seed", 1)
    child.start("Polly Pudel", "person", "clever", "person")
    child.tap("Turn over a portrait")
    child.drag("Green's bone", (".card", 7))
    child.wait(30)
    table = polly_table(child)
    assert table[1] == 2
    child.reload()
    child.tap("Keep playing")
    child.wait(30)
    assert polly_table(child) == table
    child.drag("Red's bone", "Keep your bone")
    child.wait_for(".turned")
    assert child.sees(".turned") == 2


def test_names_and_seats_are_kept_with_no_game_begun(visit):
    child = visit("--seed", 1)
    child.choose("Polly Pudel", "clever", "person", "person")
    child.name("Robo", "Ada")
    chairs = child.labels(".chair button")
    child.reopen()
    child.tap("Diggity Dog")
    assert child.labels(".chair button") == chairs
    child.tap("Start the game")
    assert child.texts(".who") == ["Robo", "Ada", "Green"]


@pytest.mark.essential
def test_back_asks_in_a_game_and_goes_home_from_the_other_screens(visit):
    child = visit("--seed", 1)
    child.tap("Polly Pudel")
    child.back(until=".home")
    child.start("Diggity Dog", "person", "clever")
    child.roll()
    for reloaded in (False, False, True):
        if reloaded:
            child.reload()
            child.tap("Keep playing")
        child.back(until="#leave[open]")
        child.tap("Keep playing")
        child.wait_for(".offer", 1)


def test_a_diggity_dog_stored_at_format_1_goes_on(visit):
    child = visit(stored=FROZEN["diggity"])
    child.tap("Keep playing")
    child.wait_for(".offer", 1)
    child.until("told.length")
    assert child.told() == ["Łucja's turn, with the red puppy.", "She gave 2 barks."]
    assert child.texts(".who") == ["Łucja", "Robo"]
    assert [label.split(" has ")[1][0] for label in child.labels(".hoard")] == list("0011")
    places = [label.split(", ")[1] for label in child.labels(".puppy img")]
    assert places == ["in its kennel", "in its kennel", "on square 2", "on square 9"]
    assert child.labels(".offer") == ["Go to square 1: a bone", "Go to square 11: a bone"]
    assert (child.sees(".buried"), child.sees(".hoard .missing")) == (10, 10)
    child.leave()
    assert child.sees(".last-count img") == 2
    child.tap("Diggity Dog")
    assert child.sees(".chair .team img") == 4


def test_a_polly_pudel_stored_at_format_1_goes_on(visit):
    child = visit(stored=FROZEN["polly"])
    assert child.told() == []  # a screen reader hears nothing behind the question
    child.tap("Keep playing")
    child.until("told.length")
    assert child.told()[-1] == "Łucja's bone is on row 3, column 1."
    assert child.texts(".score") == ["0", "1", "1"]
    assert child.told(r"Find (\w+)") == ["Maple"]
    [card] = child.labels(".card:has(.claim)")
    assert card.endswith("row 3, column 1; Łucja's bone is here")


def test_a_new_game_is_stored_just_as_format_1_has_it_so_that_an_earlier_page_opens_it(visit):
    frozen = json.loads(FROZEN["polly"])
    child = visit("--seed", 1, stored=json.dumps(frozen | {"game": None}))
    child.tap("Polly Pudel", "Start the game", "Turn over a portrait")
    child.drag("Green's bone", (".card", 23))
    child.drag("Łucja's bone", "Keep your bone")
    stored = child.stored()
    people = [step for step in stored["game"]["steps"] if step[1:2] != [1]]
    assert people == frozen["game"]["steps"][:3]
    stored["game"] |= {"number": 1, "steps": frozen["game"]["steps"]}
    assert stored == frozen


def damaged():
    text = FROZEN["diggity"]
    yield from ("", "null", "7", "[]", '"words"', text[: len(text) // 2], '{"format": "1"}')
    for part in ("game", "seating", "lastCount"):
        for value in ("words", -1, 1e99, [None], {"players": 3, "count": 99}):
            yield json.dumps({"format": 1, part: value})
    for sample in FROZEN.values():
        game = json.loads(sample)["game"]
        steps = game["steps"]
        for change in (
            {"name": "constructor"},
            {"seed": "seven"},
            {"number": 0.5},
            {"board": {"squares": []}},
            {"players": []},
            {"players": game["players"] * 9},
            {"steps": steps[1:]},
            {"steps": [*steps, ["table"]]},
            {"steps": [*steps, ["claim", 0, 2.5]]},
            {"steps": [*steps, ["move", 99]]},
            {"steps": [*steps, "move"]},
            {"steps": [*steps, None]},
        ):
            yield json.dumps({"format": 1, "game": game | change})


def test_no_damaged_game_is_resumed(visit):
    """By the function that a reload calls, since there are too many to reload for each."""
    child = visit("--seed", 1)
    resumes = """async (text) => {
      localStorage.setItem("mother-dog", text);
      return (await import("match.js")).Match.resume() !== null;
    }"""
    assert [text for text in damaged() if child.js(resumes, text)] == []
    assert all(child.js(resumes, text) for text in FROZEN.values())


@pytest.mark.parametrize(
    "stored",
    [
        FROZEN["diggity"][:200],
        '{"format": 1, "lastCount": 1e9, "game": {"name": "polly", "steps": [["reveal"]]},'
        ' "seating": {"players": [null, {"name": 5, "kind": "cat"}], "count": -3}}',
    ],
    ids=["cut short", "nonsense"],
)
def test_a_damaged_record_gives_way_to_a_new_game_that_is_kept(visit, stored):
    child = visit("--seed", 1, stored=stored)
    child.tap("Diggity Dog", "Start the game")
    child.roll()
    assert child.texts(".who") == ["Red", "Yellow"]
    assert child.stored()["game"]["steps"] == [["bark", child.rolls()[0]]]


ASKS_BEFORE_LEAVING = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"
REFUSAL = "() => { throw new DOMException('Refused'); }"


@pytest.mark.parametrize(
    "conditions",
    [
        {"script": f"Object.defineProperty(window, 'localStorage', {{ get: {REFUSAL} }})"},
        {"script": f"Storage.prototype.setItem = {REFUSAL}"},
        {"stored": '{"format": 2, "game": "from a later page"}'},
    ],
    ids=["blocked", "full", "newer"],
)
def test_without_storage_the_game_is_played_and_the_browser_asks_before_losing_it(
    visit, conditions
):
    child = visit("--seed", 1, **conditions)
    child.start("Diggity Dog", "person", "clever")
    play_turns(child, 1)
    assert child.js(ASKS_BEFORE_LEAVING)
    child.leave()
    child.tap(BACK)
    assert not child.js(ASKS_BEFORE_LEAVING)
    if "stored" in conditions:
        assert child.stored() == json.loads(conditions["stored"])


def test_a_game_that_can_no_longer_be_stored_is_the_only_one_that_asks(visit):
    child = visit("--seed", 1, stored=polly_record([""], []))
    child.tap("Keep playing", "Turn over a portrait")
    assert not child.js(ASKS_BEFORE_LEAVING)
    child.js(f"void (Storage.prototype.setItem = {REFUSAL})")
    child.tap(".card")
    assert child.js(ASKS_BEFORE_LEAVING)
    child.leave()
