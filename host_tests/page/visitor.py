"""Uses the page by its labels, as a finger or a screen reader would."""

import json
import re

from selenium.webdriver.support.wait import WebDriverWait

from motherdog_tools.games.rules import COLOURS
from page.browsers import HUNG_S, KEYS

BACK = "Press Mother dog's back"
REPEAT_S = 0.4

# A target is a selector that starts with a dot, or else part of a label; then which match.
_FIND = "(target[0] === '.' ? document.querySelectorAll(target) : buttons(target))[nth]"
_MIDDLE = f"""async (target, nth, ms) => {{
  await pass(ms);
  await Promise.all([...document.images].map((image) => image.decode().catch(() => {{}})));
  const element = {_FIND};
  if (element?.closest("dialog, .setup")) element.scrollIntoView({{ block: "nearest" }});
  const box = element?.getClientRects()[0]; // the middle of a link that wraps is not on the link
  return box && [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
}}"""
_PAUSE_MS = 600  # before each deliberate tap or key, or it would be the second half of a double one


class Visitor:
    def __init__(self, browser, address, size, motion):
        self.browser, self.driver = browser, browser.driver
        self.address, self.size, self._motion = address, size, motion
        self.complaints = []
        self._open_tab()

    # The browser

    def _open_tab(self):
        self._first_tab = self.driver.current_window_handle
        self.driver.switch_to.new_window(self.browser.tab)
        self.browser.prepare(self._motion)
        self.browser.resize(*self.size)
        self.driver.get(self.address)
        self._loaded()

    def _loaded(self):
        self.until("document.querySelector('.screen')")
        self.resize(*self.size)

    def close(self):
        self.complaints += self.js("window.complaints ?? []")
        self.browser.let_go()
        self.driver.close()
        self.driver.switch_to.window(self._first_tab)

    def reopen(self):
        """As when the browser has discarded the tab."""
        self.close()
        self._open_tab()

    def reload(self):
        self.complaints += self.js("complaints")
        self.driver.refresh()
        self._loaded()

    def back(self, until):
        self.js("history.back()")
        self.until(f"document.querySelector({json.dumps(until)})")

    def resize(self, width, height):
        width = max(width, self.browser.narrowest)
        self.size = width, height
        fits = f"innerWidth === {width} && innerHeight === {height}"
        if not self.js(fits):
            self.browser.resize(width, height)
            self.until(fits)

    def js(self, code, *arguments):
        """Return an expression's value, or a function's for these arguments."""
        script = f"const it = ({code}); return typeof it === 'function' ? it(...arguments) : it"
        return self.driver.execute_script(script, *arguments)

    def until(self, condition, ignoring=()):
        """Wait, in real time, for something that the browser does in its own."""
        wait = WebDriverWait(self.driver, HUNG_S, 0.05, ignoring)
        wait.until(lambda _: self.js(f"Boolean({condition})"))

    # Time

    def wait(self, seconds):
        self.js("ms => pass(ms)", seconds * 1000)

    def wait_for(self, selector, seconds=120):
        found = self.js("(ms, what) => pass(ms, what)", seconds * 1000, selector)
        assert found, f"no {selector} after {self.told()[-5:]}"

    # Fingers and keys

    def middle(self, target, after_ms=0):
        """A target is a label, a selector, either of them with an index, or a place."""
        target, nth = (target, 0) if isinstance(target, str) else target
        if not isinstance(target, str):
            self.wait(after_ms / 1000)
            return target, nth
        place = self.js(_MIDDLE, target, nth, after_ms)
        assert place, f"no {target} after {self.told()[-5:]}"
        return tuple(place)

    def tap(self, *targets, at_once=False):
        for target in targets:
            place = self.middle(target, 0 if at_once else _PAUSE_MS)
            self._until_seen(
                "pointerup", self.browser.touch, 0, [place, "pointerDown", "pointerUp"]
            )

    def put(self, finger, target):
        self._until_seen(
            "pointerdown", self.browser.touch, finger, [self.middle(target), "pointerDown"]
        )

    def slide(self, finger, target):
        self._until_seen("pointermove", self.browser.touch, finger, [self.middle(target)])

    def lift(self, finger):
        self._until_seen("pointerup", self.browser.touch, finger, ["pointerUp"])

    def drag(self, source, target):
        self.wait(_PAUSE_MS / 1000)
        steps = [self.middle(source), "pointerDown", self.middle(target), "pointerUp"]
        self._until_seen("pointerup", self.browser.touch, 0, steps)

    def mouse(self, *steps):
        """Each step is "pointerDown", "pointerUp", or a target."""
        steps = [step if str(step).startswith("pointer") else self.middle(step) for step in steps]
        last = steps[-1].lower() if isinstance(steps[-1], str) else "pointermove"
        self._until_seen(last, self.browser.point, "mouse", "mouse", steps)

    def _until_seen(self, event, action, *arguments):
        """A driver may answer before the page has had the event."""
        before = self.js(f"events.{event}")
        action(*arguments)
        self.until(f"events.{event} > {before}")

    def _keys(self, key, *kinds):
        actions = [{"type": kind, "value": KEYS.get(key, key)} for kind in kinds]
        self._until_seen(kinds[-1].lower(), self.browser.act, "key", "keyboard", actions)

    def press(self, *keys, at_once=False):
        for key in keys:
            self.wait(0 if at_once else _PAUSE_MS / 1000)
            self._keys(key, "keyDown", "keyUp")

    def hold(self, key, seconds):
        """Keep a key down, repeating as a keyboard's does."""
        self.wait(_PAUSE_MS / 1000)
        self._keys(key, "keyDown")
        for _ in range(round(seconds / REPEAT_S)):
            self.wait(REPEAT_S)
            self._until_seen("keydown", self.browser.repeat_key, key)
        self._keys(key, "keyUp")

    def element(self, target, nth=0):
        return self.js(f"(target, nth) => {_FIND}", target, nth)

    def focus(self, target):
        self.js("element => element.focus()", self.element(target))

    def fill(self, target, text):
        script = """(input, text) => {
          input.value = text;
          for (const type of ["input", "change"]) {
            input.dispatchEvent(new Event(type, { bubbles: true }));
          }
        }"""
        self.js(script, self.element(target), text)

    # What the page shows and says

    def _shown(self, selector, what):
        script = "[...document.querySelectorAll(selector)].filter((it) => it.checkVisibility())"
        return self.js(f"selector => {script}.map((it) => {what})", selector)

    def sees(self, selector):
        return len(self._shown(selector, "1"))

    def texts(self, selector):
        return self._shown(selector, "it.textContent")

    def labels(self, selector):
        return self._shown(selector, "it.getAttribute('aria-label') ?? it.alt")

    def told(self, pattern=".+"):
        """Return the matches in all that a screen reader has been told."""
        return re.findall(pattern, "\n".join(self.js("told")))

    def rolls(self):
        return [int(barks) for barks in self.told(r"(?m)^(\d) barks?\.")]

    def heard(self):
        return self.js("heard()")

    def stored(self):
        return json.loads(self.js("localStorage.getItem('mother-dog')"))

    # The way in to a game

    def choose(self, game, *kinds):
        """Seat these players, each "person", "forgetful" or "clever"."""
        self.tap(game)
        more = len(kinds) - self.sees(".chair")
        self.tap(*["One more"] * more, *["One player fewer"] * -more)
        for seat, kind in enumerate(kinds):
            for _ in range(2):
                if kind not in self.labels(".chair button")[seat]:
                    self.tap((".chair button", seat))

    def start(self, game, *kinds):
        self.choose(game, *kinds)
        self.tap("Start the game")

    def name(self, *names):
        for colour, name in zip(COLOURS, names):
            self.fill(f"Name of the {colour} player", name)

    def roll(self):
        self.tap(BACK)
        self.wait(3)

    def focused(self):
        return self.js("document.activeElement.getAttribute('aria-label')") or ""

    def leave(self):
        self.tap("Leave the game", "Leave the game")
