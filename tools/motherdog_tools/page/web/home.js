// The first screen: Mother dog, her bones, her battery, and the way in to both games.
import { bones } from "bones.js";
import { facts } from "bundle.js";
import { after } from "clock.js";
import { icon, iconButton, make, picture, set, show } from "dom.js";
import { leadTo } from "keyboard.js";
import { barksInWords, Mother, paws } from "mother.js";
import { ask } from "python.js";
import { recall, remember } from "record.js";
import { keepAwake } from "wakelock.js";

const CATCH_UP_MS = 5000;
const STEP_MV = 30;
const REFILL_MS = 15000; // time to hear her complain; a child must not silence her for good

let lastCount = recall("lastCount");

function battery(mother) {
  const { flatMv, lowMv, freshMv } = facts.cells;
  let cancelRefill = () => {};
  const slider = make("input", {
    type: "range",
    "aria-label": "Battery voltage",
    min: flatMv,
    max: freshMv,
    step: STEP_MV,
    oninput: () => {
      fit(slider.valueAsNumber);
      cancelRefill();
      cancelRefill = after(REFILL_MS, () => fit(freshMv));
    },
  });
  const volts = make("span", { "aria-hidden": true });
  const element = make(".battery", {}, slider, volts);
  function fit(packMv) {
    mother.do("battery", packMv);
    slider.value = packMv;
    volts.textContent = `${(packMv / 1000).toFixed(2)} V`;
    set(slider, { "aria-valuetext": `${(packMv / 1000).toFixed(2)} volts` });
    set(element, { "--full": (packMv - flatMv) / (freshMv - flatMv) });
    element.classList.toggle("low", packMv < lowMv);
  }
  fit(freshMv);
  return element;
}

/** Shows the last count until the next, and has her say it again: for play on a real board. */
function lastCountButton(mother) {
  const button = make("button.round.last-count", { onclick: () => mother.recite(lastCount) });
  function draw() {
    button.hidden = !(Number.isInteger(lastCount) && lastCount >= 1 && lastCount <= facts.mostBarks);
    if (button.hidden) return;
    button.replaceChildren(icon("again"), ...paws(lastCount));
    const label = `Hear the last count again: ${barksInWords(lastCount)}`;
    set(button, { "aria-label": label, title: label });
  }
  mother.onRoll = (count) => {
    lastCount = count;
    remember("lastCount", count);
    keepAwake();
    draw();
  };
  draw();
  return button;
}

function door(title, onclick, ...pictures) {
  return make("button.door", { onclick }, make("span", {}, pictures), title);
}

export function showHome(chooseGame, showHelp) {
  const screen = show("home", "Mother Dog");
  const mother = new Mother("pet");
  // Her time stood still during the game. Whatever she was in the middle of ends unheard.
  mother.do("up");
  mother.do("bone", "none");
  const again = lastCountButton(mother);
  const { roll } = ask("pet", "run", CATCH_UP_MS);
  if (roll) mother.onRoll(roll);
  const enter = (game) => () => chooseGame(game);
  screen.append(
    make(".sky", {}, make(".sun"), make(".cloud"), make(".cloud.far")),
    make(".bed", {}, mother.element),
    again,
    make(".toys", {}, bones(mother), battery(mother)),
    make(
      "nav.doors",
      { "aria-label": "Games" },
      door("Diggity Dog", enter("diggity"), picture("puppy-0"), picture("kennel-3")),
      door("Polly Pudel", enter("polly"), picture("portrait-0"), picture("hind-0")),
    ),
    iconButton("about-mark", "For grown-ups", showHelp, ".about"),
  );
  mother.invite();
  leadTo(mother.element);
}
