import pytest

from motherdog_tools.games.dogs import DOGS
from motherdog_tools.games.polly import MOST_MISSES
from page.records import polly_record

PILE = "Turn over a portrait"
EYE = "Keep your bone"
FINGERS = pytest.mark.only_in("chromium", "firefox")


def cards_for(child):
    """Return the right card and a wrong one, knowing the dog only by its name."""
    dog = [dog.name for dog in DOGS].index(child.told(r"Find (\w+):")[-1])
    return [DOGS[n].describe_hind() for n in (dog, dog - 1)]


def turn_portrait(child):
    child.wait_for(".pile.inviting, .pile[aria-label^=Find]:has(+ [aria-disabled=false])")
    if child.sees(".pile.inviting"):
        child.tap(PILE)
    return cards_for(child)


def scores(child):
    return [int(text) for text in child.texts(".score")]


def claimants(child):
    return child.told(r"(\w+)'s bone is on")


@pytest.fixture
def pair(visit):
    """Red and Yellow, both people, with the first portrait face down."""
    child = visit("--seed", 1, size=(1024, 768), stored=polly_record(["", ""], []))
    child.tap("Keep playing")
    return child


def test_a_quick_child_wins_a_whole_game_against_two_computers(visit):
    child = visit("--seed", 1)
    child.start("Polly Pudel", "person", "forgetful", "clever")
    for won in range(len(DOGS) - 1):
        right, _ = turn_portrait(child)
        assert scores(child) == [won, 0, 0]
        child.tap(right)
        child.wait_for(".whole")
    turn_portrait(child)
    child.wait(60)  # too slow for the last
    assert not child.sees(".turned")
    child.tap(EYE)
    child.wait_for(".ending")
    assert child.told(r"(\w+) found")[-2:] in (["Red", "Yellow"], ["Red", "Green"])
    assert child.texts("main h2") == ["Red wins!"]
    assert child.texts(".final") in (["24", "1", "0"], ["24", "0", "1"])


@pytest.mark.essential
@FINGERS
def test_two_children_drag_at_once_the_first_bone_stays_and_the_slower_picks_again(pair):
    right, wrong = turn_portrait(pair)
    pair.put(1, "Red's bone")
    pair.put(2, "Yellow's bone")
    pair.slide(1, right)
    pair.slide(2, right)
    pair.lift(2)
    pair.lift(1)
    assert claimants(pair) == ["Yellow"]
    assert pair.told(r"(\w+) is too late") == ["Red"]

    pair.put(1, ".who")  # a hand rests on the glass
    pair.drag("Red's bone", wrong)
    pair.lift(1)
    pair.wait_for(".whole")
    assert pair.sees(".turned") == 2
    pair.wait_for(".pile.inviting")
    assert scores(pair) == [0, 1]


@pytest.mark.essential
def test_no_taps_play_a_bone_of_two_people_and_a_tap_on_a_card_shows_how(pair):
    right, wrong = turn_portrait(pair)
    pair.tap(right)
    pair.tap(wrong, at_once=True)
    assert pair.sees(".how > div") == 2
    x, y = pair.middle(wrong)
    pair.tap((x, y - 100), (x, y + 100), "Red's bone", right, "Yellow's bone", EYE, at_once=True)
    assert pair.told("'s bone is on|keeps the bone") == []
    assert pair.told()[-1].startswith("Drag your own bone")
    pair.wait(3)
    assert not pair.sees(".how > div")

    pair.drag("Yellow's bone", right)
    pair.drag("Red's bone", EYE)
    pair.wait_for(".pile.inviting")
    assert scores(pair) == [0, 1]


@FINGERS
def test_a_finger_that_waits_on_its_bone_as_the_portrait_turns_can_drag_it(pair):
    pair.wait(1)
    pair.put(1, "Yellow's bone")
    right, _ = turn_portrait(pair)
    pair.slide(1, right)
    pair.lift(1)
    assert claimants(pair) == ["Yellow"]


@FINGERS
def test_a_player_who_has_played_cannot_spend_the_last_bone(pair):
    right, wrong = turn_portrait(pair)
    pair.drag("Red's bone", wrong)
    pair.tap((".card", 24), EYE)
    assert pair.sees(".how > div") == 1
    pair.drag("Red's bone", (".card", 24))
    pair.press("ArrowLeft", "Enter", "Space", "1")

    pair.put(1, "Yellow's bone")
    pair.slide(1, right)
    pair.drag("Yellow's bone", (".card", 24))  # a second finger, on a bone that is being carried
    pair.press("2")
    assert pair.told(r"(\w+)(?:'s bone is on| keeps)") == ["Red"]
    pair.lift(1)
    pair.wait_for(".pile.inviting")
    assert scores(pair) == [0, 1]


@pytest.mark.only_in("chromium")  # WebDriver cannot cancel a touch
def test_a_bone_that_is_dropped_beside_the_cards_or_whose_touch_is_cancelled_is_not_spent(pair):
    right, _ = turn_portrait(pair)
    pair.drag("Red's bone", ".pile")
    pair.put(1, "Red's bone")
    pair.slide(1, right)
    pair.browser.devtools("Input.dispatchTouchEvent", type="touchCancel", touchPoints=[])
    pair.browser.let_go()
    pair.until("!document.querySelector('.dragged')")
    assert claimants(pair) == []
    pair.drag("Red's bone", right)
    assert claimants(pair) == ["Red"]


@pytest.mark.essential
def test_a_number_key_puts_its_own_bone_on_the_ringed_card_which_no_pointer_moves(pair):
    turn_portrait(pair)
    pair.press("1")  # no card had a ring yet
    assert (claimants(pair), pair.texts(".own-bone kbd")) == ([], ["1", "2"])
    pair.press("ArrowUp", "ArrowLeft", "Enter")
    for target in ((".card", 24), "Red's bone", (2, 400)):
        pair.mouse(target, "pointerDown", "pointerUp")
        pair.tap(target)
    assert pair.js("getComputedStyle(document.activeElement).outlineStyle") == "dashed"
    pair.press("2", "ArrowRight", "2", "1")
    assert pair.told(r"(\w+)'s bone is on (.*)") == [
        ("Yellow", "row 2, column 2."),
        ("Red", "row 2, column 3."),
    ]


@pytest.mark.essential
def test_with_a_screen_reader_each_person_has_a_list_of_cards_of_their_own(pair):
    choose = """(name, card) => {
      const list = document.querySelector(`[aria-label="The card for ${name}'s bone"]`);
      [...list].find((option) => option.text.includes(card)).selected = true;
    }"""
    put = """name => document.querySelector(`[value="Put ${name}'s bone there"]`).click()"""
    right, wrong = turn_portrait(pair)
    pair.js(choose, "Yellow", right)
    pair.js(choose, "Red", wrong)
    pair.js(put, "Yellow")
    pair.js(choose, "Red", EYE)
    pair.js(put, "Red")
    pair.wait_for(".pile.inviting")
    turn_portrait(pair)
    assert (scores(pair), pair.told(r"(\w+) keeps")) == ([0, 1], ["Red"])
    pair.js(put, "Yellow")
    assert pair.told()[-1] == "Choose a card from the list first."


@FINGERS
def test_one_person_taps_and_cannot_move_a_computers_bone(visit):
    child = visit("--seed", 1)
    child.start("Polly Pudel", "forgetful", "person")
    right, _ = turn_portrait(child)
    child.drag("Red's bone", right)
    child.press("1", "1", at_once=True)
    assert claimants(child) == []
    child.put(1, "Yellow's bone")  # a thumb rests there
    child.tap(right, at_once=True)
    child.lift(1)
    assert claimants(child) == ["Yellow"]


def test_an_unclaimed_portrait_goes_under_the_pile(visit):
    child = visit("--seed", 1)
    child.start("Polly Pudel", "person")
    _, wrong = turn_portrait(child)
    child.tap(wrong)
    child.wait_for(".pile.inviting")
    assert child.labels(".pile") == [f"{PILE}: {len(DOGS)} left"]
    assert scores(child) == [0]


@pytest.mark.parametrize("how", ["held", "Enter", "Space"])
def test_a_key_held_or_struck_twice_on_the_pile_does_not_go_on_to_claim_a_card(visit, how):
    child = visit("--seed", 1)
    child.start("Polly Pudel", "person")
    if how == "held":
        child.hold("Enter", 1.2)
    else:
        child.press(how)
        child.wait(0.2)
        child.press(how, at_once=True)
    assert (len(child.told(r"Find \w+:")), claimants(child)) == (1, [])
    child.press("Enter")
    assert claimants(child) == ["Red"]


@pytest.mark.parametrize(
    ("finders", "headline", "reason", "final"),
    [
        ([None] * MOST_MISSES, "The game is over.", "No portrait was won.", ["0", "0"]),
        ([0, 1] + [None] * MOST_MISSES, "Ada and Bo win!", "A tie shares the win.", ["1", "1"]),
    ],
)
def test_the_ending_gives_the_scores_and_the_reason(visit, finders, headline, reason, final):
    child = visit("--seed", 1, stored=polly_record(["Ada", "Bo"], finders))
    child.wait_for(".ending")
    assert child.texts("main h2") == [headline]
    assert child.texts("main p") == [f"Nobody was right for 50 rounds. {reason}"]
    assert (child.texts(".final"), child.sees("dialog")) == (final, 0)
