// Taps and drags, as small children make them. A browser sends no click for a long touch, nor for
// any touch while another finger is down. So this file clicks every button itself, and drops the
// browser's own click. Clicks from a key or a screen reader pass through.
import { flyIn, middleOf } from "motion.js";
import { settle, settling } from "settle.js";

const pressed = new Map(); // the button under each finger, or the dialog that it is outside
const selfServing = new WeakSet();
let dropClick = false;

const prevent = (event) => event.cancelable && event.preventDefault();

/** A field reports its change only as it loses the focus, which our clicks do not move. */
function finishTyping() {
  if (document.activeElement?.matches("input:not([type=range])")) document.activeElement.blur();
}

export const isOver = (element, { clientX, clientY }) =>
  document.elementsFromPoint(clientX, clientY).includes(element);

/** A dialog gets the events of its backdrop too. */
function isOutsideDialog({ target, clientX: x, clientY: y }) {
  if (!target.matches("dialog")) return false;
  const { left, top, right, bottom } = target.getBoundingClientRect();
  return x < left || x > right || y < top || y > bottom;
}

/** The button follows its own pointer events, and is clicked only by a key or a screen reader. */
export const followsPointers = (button) => selfServing.add(button);

const listeners = {
  pointerdown(event) {
    const button = isOutsideDialog(event) ? event.target : event.target.closest("button");
    const tooSoon = settling("touches");
    dropClick = tooSoon || Boolean(button);
    // Or the touch would go on to focus whatever has come under it, and bring up a keyboard.
    if (dropClick && event.pointerType === "touch") {
      event.target.addEventListener("touchend", prevent, { once: true });
    }
    if (tooSoon) event.stopPropagation();
    else if (selfServing.has(button)) finishTyping();
    else if (button && event.button === 0) pressed.set(event.pointerId, button);
  },
  pointerup(event) {
    const button = pressed.get(event.pointerId);
    pressed.delete(event.pointerId);
    if (button?.matches("dialog")) {
      if (!isOutsideDialog(event)) return;
      button.close();
      settle();
    } else if (button && isOver(button, event)) {
      finishTyping();
      button.click();
    }
  },
  mousedown: (event) => settling("touches") && event.preventDefault(),
  pointercancel: (event) => pressed.delete(event.pointerId),
  click(event) {
    if (!event.isTrusted || event.detail === 0 || !dropClick) return;
    dropClick = false;
    event.preventDefault();
    event.stopPropagation();
  },
  contextmenu: (event) => event.target.closest("button") && event.preventDefault(),
};
for (const [type, listener] of Object.entries(listeners)) {
  addEventListener(type, listener, { capture: true });
}

/**
 * Lets one finger carry a button's image about. `onDrop` and `onMove` get the event and the
 * image's `middleOf`. If `onMove` returns true, the image has been taken from the finger.
 */
export function draggable(button, image, onDrop, onMove = () => false) {
  let drag = null;
  function end() {
    const from = middleOf(image);
    drag = null;
    button.classList.remove("dragged");
    image.style.translate = "";
    flyIn(image, from, 200);
    return from;
  }
  const listen = (type, job) =>
    button.addEventListener(type, (event) => event.pointerId === drag?.id && job(event));
  followsPointers(button);
  button.addEventListener("pointerdown", (event) => {
    if (drag || event.button !== 0) return;
    drag = { id: event.pointerId, x: event.clientX, y: event.clientY };
    button.setPointerCapture(event.pointerId);
    button.classList.add("dragged");
  });
  listen("pointermove", (event) => {
    image.style.translate = `${event.clientX - drag.x}px ${event.clientY - drag.y}px`;
    if (onMove(event, middleOf(image))) end();
  });
  listen("pointerup", (event) => onDrop(event, end()));
  listen("pointercancel", end);
  listen("lostpointercapture", end);
}
