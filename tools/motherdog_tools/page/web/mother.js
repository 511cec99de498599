// Mother dog: a button that presses the virtual Pico's, and a face that follows its pins.
import { facts } from "bundle.js";
import { after, everyFrame, now, wait } from "clock.js";
import { icon, make, picture, set, tell } from "dom.js";
import { isPress } from "keyboard.js";
import { animate } from "motion.js";
import { ask } from "python.js";
import { heardUs, hush, maySound, playTakes } from "speaker.js";
import { followsPointers } from "touch.js";

const BUBBLE_MS = 2500;
const CUE_ICONS = {
  battery_low: "battery_low",
  battery_empty: "battery_empty",
  bone_unknown: "about-mark",
  repeat: "again",
};

export const paws = (count) => Array.from({ length: count }, () => picture("paw"));
export const barksInWords = (count) => `${count} ${count === 1 ? "bark" : "barks"}`;

export class Mother {
  #holder = null; // the finger's number or the key's name that keeps her pressed
  #keyWatch = null; // stops the wait for a key to come up
  #counting = false;
  #reciting = false;
  #cancelFade = () => {};

  /** `name` is her name on the Python side. Make her after `show`, which would stop her. */
  constructor(name) {
    this.name = name;
    this.onRoll = () => {};
    this.onCue = () => {};
    this.onRefusal = () => {};
    this.keepsBubble = false;
    this.bubble = make("span.bubble");
    this.body = make(
      "span.body",
      {},
      picture("tail", ".tail"),
      picture("mother", ".calm"),
      picture("mother-barking", ".barking"),
      picture("mother-asleep", ".sleeping"),
      make("span.led"),
      make("span.snore", { "aria-hidden": true }, "z Z"),
    );
    const label = "Press Mother dog's back";
    const hand = icon("hand", "pointer");
    this.element = make("button.mother", { "aria-label": label }, this.body, hand, this.bubble);
    this.#listen();
    hush();
    everyFrame((ms) => this.#reciting || this.#follow(ask(this.name, "run", ms, heardUs())));
  }

  /** Whether she is barking a count, or is held and may yet repeat one. */
  get busy() {
    return this.#counting || this.#reciting || this.#holder !== null;
  }

  do(verb, ...args) {
    ask(this.name, "do", verb, ...args);
  }

  allow(allowed) {
    set(this.element, { "aria-disabled": !allowed });
  }

  /** Shows a pointing hand, until she next rolls. */
  invite() {
    this.element.classList.add("inviting");
  }

  /** A whole press, as long as a child's, however short the tap was. */
  pat() {
    this.letGo();
    this.do("press");
  }

  showCount(count) {
    this.#say(paws(count), this.keepsBubble);
  }

  clearBubble() {
    this.bubble.replaceChildren();
  }

  /** Says an earlier count again, with no roll. Her own time stands still meanwhile. */
  async recite(count) {
    if (this.#counting || this.#reciting) return;
    this.#reciting = true;
    this.letGo();
    hush();
    tell(`Again: ${barksInWords(count)}.`);
    const sounds = ask(this.name, "recital", count);
    const startMs = now();
    const until = (ms) => wait(startMs + ms - now());
    playTakes(sounds.map(({ take }) => take));
    for (const [barks, sound] of sounds.entries()) {
      if (barks) this.showCount(barks);
      else this.#say([icon("again")]);
      this.#look({ on: true, speaking: true, led: barks > 0 });
      await until(sound.endMs);
      this.#look({ on: true, speaking: false, led: false });
      await until(sound.nextMs);
    }
    this.#reciting = false;
  }

  #press(holder = null) {
    if (this.element.getAttribute("aria-disabled") === "true") return this.onRefusal();
    // The toy ignores a press during a count. Here she has run ahead, and would get it late.
    if (this.#counting || this.#reciting) return;
    if (!maySound()) hush();
    this.pat();
    if (holder === null) return;
    this.#holder = holder;
    this.do("down");
    if (typeof holder !== "string") return;
    // A game may lead the focus away from her, so the key can come up anywhere.
    this.#keyWatch = new AbortController();
    const { signal } = this.#keyWatch;
    addEventListener("keyup", ({ key }) => key === holder && this.letGo(), { signal });
    addEventListener("blur", () => this.letGo(), { signal });
  }

  letGo() {
    this.#keyWatch?.abort();
    if (this.#holder !== null) this.do("up");
    this.#holder = null;
  }

  #listen() {
    // While the browser's audio is stopped, only the end of a touch can start it.
    const waitingForLift = new Set();
    const lift = (holder) => holder === this.#holder && this.letGo();
    followsPointers(this.element);
    set(this.element, {
      onclick: () => this.#press(),
      onpointerdown: ({ button, pointerId, pointerType }) => {
        if (button !== 0) return;
        this.element.setPointerCapture(pointerId);
        if (maySound() || pointerType === "mouse") this.#press(pointerId);
        else waitingForLift.add(pointerId);
      },
      onpointerup: ({ pointerId }) => {
        if (waitingForLift.delete(pointerId)) this.#press();
        else lift(pointerId);
      },
      onlostpointercapture: ({ pointerId }) => {
        waitingForLift.delete(pointerId);
        lift(pointerId);
      },
      onkeydown: (event) => {
        if (!isPress(event)) return;
        event.preventDefault();
        this.#press(event.key);
      },
      onkeyup: (event) => isPress(event) && event.preventDefault(),
    });
  }

  #look({ on, speaking, led }) {
    const looks = this.element.classList;
    looks.toggle("lit", led);
    looks.toggle("speaking", speaking);
    looks.toggle("asleep", !on);
  }

  #follow(pins) {
    playTakes(pins.takes);
    for (const line of pins.console) console.warn(line);
    this.#look(pins);
    this.#counting = pins.counting;
    if (pins.rolling) {
      // Only now is it known that the press counted.
      this.element.classList.remove("inviting");
      animate(this.body, { scale: ["1 1", "1.04 0.9", "1 1"] }, 260);
    }
    if (pins.barks) this.showCount(pins.barks);
    pins.cues.forEach((cue) => this.#cue(cue));
    if (pins.roll) {
      tell(`${barksInWords(pins.roll)}.`);
      this.onRoll(pins.roll);
    }
  }

  #cue(cue) {
    const colour = facts.colours.findIndex((name) => cue === `bone_${name}`);
    if (colour >= 0) this.#say([picture(`bone-${colour}`)]);
    else if (CUE_ICONS[cue]) this.#say([icon(CUE_ICONS[cue])]);
    tell(`She says: ${cue.replace("_", " ")}.`);
    this.onCue(cue);
  }

  #say(pictures, keep = false) {
    this.bubble.replaceChildren(...pictures);
    this.#cancelFade();
    if (!keep) this.#cancelFade = after(BUBBLE_MS, () => this.clearBubble());
  }
}
