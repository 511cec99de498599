// The home screen's four bones, and the hand that holds one to her colour sensor.
// As on the toy, she looks only between counts, and names a bone again only after it has been away.
import { facts } from "bundle.js";
import { everyFrame } from "clock.js";
import { make, picture, tell } from "dom.js";
import { flyIn, middleOf } from "motion.js";
import { draggable, isOver } from "touch.js";

const PATIENCE_MS = 2200; // for her to name a bone
const AWAY_MS = 600; // for her to see that it has gone
const LINGER_MS = 1200; // its picture stays while she says its name

/** Returns a function that offers her a colour. */
function hand(mother) {
  const sniffed = make("span.sniffed");
  mother.element.append(sniffed);
  let wanted = null; // the colour that she is yet to name
  let held = null; // the one at her sensor
  let last = null; // the one that was there before
  let lookedMs = 0; // how long she has had to look since that changed

  function hold(colour) {
    [last, held, lookedMs] = [held, colour, 0];
    mother.do("bone", facts.colours[colour] ?? "none");
  }
  function takeAway() {
    wanted = null;
    hold(null);
  }
  mother.onCue = (cue) => cue === `bone_${facts.colours[wanted]}` && held === wanted && takeAway();
  everyFrame((ms) => {
    if (mother.busy) return;
    lookedMs += ms;
    if (wanted === null) {
      if (lookedMs > LINGER_MS) sniffed.replaceChildren();
    } else if (wanted === held) {
      if (lookedMs > PATIENCE_MS) takeAway();
    } else if (wanted !== last || held !== null || lookedMs > AWAY_MS) {
      hold(wanted);
    }
  });

  return (colour, from) => {
    wanted = colour;
    const bone = picture(`bone-${colour}`);
    sniffed.replaceChildren(bone);
    flyIn(bone, from, 300);
    if (mother.element.classList.contains("asleep")) {
      mother.invite();
      tell("She is asleep. Press her back to wake her.");
    }
  };
}

export function bones(mother) {
  const offer = hand(mother);
  const buttons = facts.colours.map((name, colour) => {
    const image = picture(`bone-${colour}`);
    const onclick = () => offer(colour, middleOf(image));
    const button = make("button", { "aria-label": `Show her the ${name} bone`, onclick }, image);
    const offerIfOver = (element) => (event, from) => {
      const over = isOver(element, event);
      if (over) offer(colour, from);
      return over;
    };
    draggable(button, image, offerIfOver(button), offerIfOver(mother.element));
    return button;
  });
  return make(".bones", {}, buttons);
}
