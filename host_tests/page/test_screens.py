import pytest

from page.records import polly_record
from page.visitor import BACK

MARKUP = "<img src=x onerror=f()>&"
NAMES = ["Maximiliane", "Grandma Rose", "Wolfgang", "Anne-Charlotte Wiśniewska"[:24]]
SIZES = ((320, 520), (568, 320), (760, 340), (800, 1100), (1024, 768), (390, 700))

# Every control that is off the screen, covered by another, too small for a finger, or unnamed.
FAULTY_CONTROLS = """[...document.querySelectorAll("main :is(button, input, .badge)")]
.flatMap((control) => {
  if (!control.checkVisibility() || control.closest(".unseen")) return [];
  const { left, top, right, bottom, width, height } = control.getBoundingClientRect();
  const name = control.getAttribute("aria-label") || control.textContent;
  const inside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
  const onTop = control.contains(document.elementFromPoint(left + width / 2, top + height / 2));
  const big = Math.min(width, height) >= (control.tagName === "INPUT" ? 24 : 43.5);
  return name && inside && onTop && big ? [] : [{ name, inside, onTop, width, height }];
})"""

# Every name that is cut off, too small, or broken over more lines than it has words.
UNREADABLE_NAMES = """[...document.querySelectorAll(".who bdi")].filter((name) => {
  const size = parseFloat(getComputedStyle(name).fontSize);
  const lines = Math.round(name.offsetHeight / size / 1.05);
  const words = name.textContent.split(/[ -]/).length;
  return name.scrollWidth > name.clientWidth + 1 || size < 12 || lines > words;
}).map((name) => name.textContent)"""

# Every pair of these that overlap, and every one that is off the screen.
OVERLAPS = """(selector) => [...document.querySelectorAll(selector)].flatMap((one, index, all) => {
  const a = one.getBoundingClientRect();
  const hits = all.slice(0, index).filter((other) => {
    const b = other.getBoundingClientRect();
    return a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom && b.top < a.bottom;
  });
  const outside = a.top < 0 || a.left < 0 || a.bottom > innerHeight || a.right > innerWidth;
  return hits.length || outside ? [[one, ...hits].map((it) => it.className || it.tagName)] : [];
})"""

# For each of these, whether the screenshot has a dark line, unbroken, just above its top edge.
RINGED = """async (png, selector) => {
  const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
  canvas.drawImage(image, 0, 0);
  const dark = (x, y) => Math.max(...canvas.getImageData(x, y, 1, 1).data.slice(0, 3)) < 70;
  return [...document.querySelectorAll(selector)].map((element) => {
    const { left, top, width } = element.getBoundingClientRect();
    const upTo = (count) => [...Array(count).keys()];
    return upTo(12).some((up) => upTo(30).every((n) => dark(left + width / 2 - 15 + n, top - up)));
  });
}"""


def every_screen(child):
    yield
    for game in ("Diggity Dog", "Polly Pudel"):
        child.choose(game, *["person"] * 4)
        child.name(*NAMES)
        yield
        child.tap("Start the game")
        yield
        child.leave()


def check_at_every_size(child):
    for size in SIZES:
        child.resize(*size)
        child.middle(".screen")  # waits for the pictures, which move the controls
        assert child.js(FAULTY_CONTROLS) == [], size
        assert child.js(UNREADABLE_NAMES) == [], size


@pytest.mark.essential
def test_every_control_and_name_is_within_reach_and_readable_on_any_screen(visit):
    child = visit("--seed", 1)
    child.roll()
    child.tap("Diggity Dog", "Two puppies each")
    check_at_every_size(child)
    child.tap("Back to Mother dog")
    for _ in every_screen(child):
        check_at_every_size(child)


def test_the_scores_of_four_players_fit_any_screen(visit):
    child = visit("--seed", 1, stored=polly_record(NAMES, [0, 1, 2, 3] + [None] * 50))
    child.wait_for(".ending")
    check_at_every_size(child)


def test_the_longest_names_push_nothing_of_the_ending_aside(visit):
    child = visit("--seed", 1, stored=polly_record(["W" * 24] * 4, [0, 1, 2, 3] + [None] * 50))
    child.wait_for(".ending")
    child.middle(".screen")
    for size in SIZES:
        child.resize(*size)
        assert child.js(OVERLAPS, ".ending :is(.winner, h2, p, .badge, button)") == [], size


def test_no_button_moves_as_the_players_change(visit):
    child = visit("--seed", 1)
    child.tap("Diggity Dog")
    more, fewer = child.middle("One more"), child.middle("One player fewer")
    child.tap(more, more)
    assert child.sees(".chair") == 4
    child.tap(fewer, fewer, fewer)
    assert (child.sees(".chair"), child.sees(".rules")) == (2, 0)


@pytest.mark.essential
def test_back_or_a_tap_outside_closes_the_help_and_presses_nothing_behind_it(visit):
    child = visit("--seed", 1, size=(1280, 600))
    door = child.middle("Polly Pudel")
    for _ in range(2):
        child.tap("For grown-ups")
        child.back(until="#about:not([open])")
    child.tap("For grown-ups")
    child.tap((640, 30))  # its own margin
    assert child.sees("dialog")
    child.tap(door)
    child.tap(door, at_once=True)
    assert child.sees(".home") and not child.sees("dialog")


@pytest.mark.essential
def test_the_focus_on_a_glowing_button_has_a_ring_that_the_glow_does_not_hide(visit):
    child = visit("--seed", 3, size=(1024, 768))
    child.start("Diggity Dog", "person", "person")
    child.press("Space")
    child.wait_for(".offer")
    child.press("ArrowRight")
    screenshot = child.driver.get_screenshot_as_base64()
    assert child.js(RINGED, screenshot, ".offer") == [False, True]


@pytest.mark.only_in("chromium")
@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_nothing_moves_for_those_who_ask_for_less_motion(visit, motion):
    child = visit("--seed", 1, motion=motion)
    for target in (BACK, "Polly Pudel", "Start the game"):
        child.tap(target)
        child.wait(0.3)
        moving = child.js("document.getAnimations().length")
        assert (moving == 0) == (motion == "reduce")


def test_markup_in_a_name_stays_text(visit):
    child = visit("--seed", 1)
    child.choose("Polly Pudel", "person")
    child.name(MARKUP)
    child.tap("Start the game")
    assert child.texts(".who") == [MARKUP]
    child = visit("--seed", 1, stored=polly_record([MARKUP], [0] * 25))
    child.wait_for(".ending")
    assert child.texts("main p") == ["The pile is used up. The most portraits wins."]
    assert child.texts("main h2") == [f"{MARKUP} wins!"]
    assert not child.js("document.querySelector('[onerror]')")


@pytest.mark.essential
@pytest.mark.only_in("chromium", "firefox")
def test_every_button_works_while_a_thumb_rests_on_the_screen(visit):
    child = visit("--seed", 1)
    child.wait(1)
    child.put(1, (3, 300))
    child.tap("Show her the red bone")
    child.wait(3)
    assert child.told(r"She says: bone (\w+)") == ["red"]
    child.tap("For grown-ups", "Close")
    child.start("Diggity Dog", "person", "clever", "person")
    child.roll()
    assert child.sees(".badge") == 3 and child.sees(".offer")
    child.leave()
    assert child.sees(".home")
    child.lift(1)


@pytest.mark.essential
def test_the_second_half_of_a_double_tap_presses_nothing_new(visit):
    child = visit("--seed", 1)

    def tap_then_too_soon(first, second):
        child.tap(first)
        child.wait(0.3)
        child.tap(second, at_once=True)

    tap_then_too_soon("Diggity Dog", "Start the game")
    assert child.sees(".choosing")
    child.tap("Back to Mother dog")
    tap_then_too_soon("Diggity Dog", "Name of the red player")
    assert "Name" not in child.focused()  # which would bring up a phone's keyboard
    tap_then_too_soon("Start the game", BACK)
    child.wait(3)
    assert child.rolls() == []
    tap_then_too_soon("Leave the game", "Leave the game")
    assert child.sees("dialog") and child.sees(".diggity")


def test_a_sum_guards_the_way_to_the_set_up_screen_and_a_tap_takes_what_was_typed(visit):
    child = visit("--seed", 1)
    child.tap("For grown-ups", "Set up a Pico")
    assert not child.sees(".setup")
    child.js("document.querySelector('#to-setup input').focus()")
    child.press("1", "2")
    child.tap("Set up a Pico")
    child.tap(".setup #setup-play summary")
    child.until("document.querySelector('#setup-play[open]')")
    child.focus(".setup [name=pace_ms]")
    child.press("x")
    child.tap("Download her file")
    assert "Type a number" in child.texts(".problem:not(:empty)")[0]
    child.js("history.back()")
    child.until("document.querySelector('.home')")


def test_the_screen_stays_awake_while_people_play_and_not_for_ever(visit):
    child = visit("--seed", 1)

    def awake():
        return child.js("pass(100).then(() => locks.size)")

    assert awake() == 0
    child.roll()  # as the dog for a real board
    assert awake() == 1
    child.start("Polly Pudel", "person")
    assert awake() == 1
    child.js("lockPhone()")
    assert awake() == 1
    child.js("oneFrame(9 * 60_000)")
    assert awake() == 1
    child.js("oneFrame(2 * 60_000)")
    assert awake() == 0
    child.tap("Turn over a portrait")
    assert awake() == 1
    child.leave()
    assert awake() == 0


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(navigator, 'wakeLock', { value: undefined })",
        "navigator.wakeLock.request = () => Promise.reject(new DOMException('Battery saver'))",
    ],
    ids=["missing", "refused"],
)
def test_a_game_needs_no_wake_lock(visit, script):
    child = visit("--seed", 1, script=script)
    child.start("Diggity Dog", "person", "clever")
    child.roll()
    assert child.sees(".offer")
