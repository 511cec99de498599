// How Polly Pudel's people play their bones. A screen cannot tell whose finger is whose, so with
// several people nothing that they share plays a bone. Each has three ways of their own: dragging
// the bone, the number key on it, and a form that only a screen reader finds.
import { after } from "clock.js";
import { icon, make, picture, set, tell } from "dom.js";
import { leadTo } from "keyboard.js";
import { middleOf, shake } from "motion.js";
import { draggable, isOver } from "touch.js";

const HOW_MS = 2400;

export class Claims {
  #looking = []; // the people who may play now
  #how = make(".how", { "aria-hidden": true, "--ms": `${HOW_MS}ms` });
  #cancelHow = () => {};

  /** Calls `onClaim(seat, card, from)`. With a null card, that player keeps their bone. */
  constructor(players, cards, eye, screen) {
    this.onClaim = () => {};
    this.players = players;
    this.people = players.filter((player) => !player.strategy).map((player) => player.seat);
    this.shared = this.people.length > 1;
    this.cards = cards;
    this.targets = [...cards, eye];
    this.screen = screen;
    this.bones = players.map((player) => this.#bone(player));
    this.forms = players.map((player) => this.#form(player));
    screen.append(this.#how);
    for (const target of this.targets) set(target, { onclick: () => this.#tapped(target) });
    set(screen, {
      onkeydown: (event) => this.#key(event),
      // One player's mouse must not move the focus, where another's key would put their bone.
      onmousedown: (event) => event.target.matches("button") && event.preventDefault(),
    });
    this.allow([]);
  }

  allow(seats) {
    const before = this.#looking.length;
    this.#looking = seats.filter((seat) => this.people.includes(seat));
    if (this.#looking.length < before) this.#how.replaceChildren();
    const labels = this.targets.map((target) => target.getAttribute("aria-label"));
    this.bones.forEach((bone, seat) => {
      const looking = this.#looking.includes(seat);
      set(bone, { "aria-disabled": !looking });
      bone.classList.toggle("inviting", looking && this.shared);
      const form = this.forms[seat];
      labels.forEach((label, index) => (form.list[index + 1].text = label));
      if (!looking) form.reset(); // or the next round would start with this one's card
    });
  }

  /** The people who may play. Among several, a bone that is being carried is its finger's alone. */
  #waiting() {
    const carried = (seat) => this.shared && this.bones[seat].classList.contains("dragged");
    return this.#looking.filter((seat) => !carried(seat));
  }

  #play(seat, target, from = middleOf(this.bones[seat])) {
    if (!this.#waiting().includes(seat)) return;
    this.onClaim(seat, this.cards.includes(target) ? this.cards.indexOf(target) : null, from);
  }

  #tapped(target) {
    if (this.shared) this.#showHow(this.#waiting(), target);
    else this.#play(this.people[0], target);
  }

  /** Draws a trail from each of these bones to the target, with a hand or a key that follows it. */
  #showHow(seats, target) {
    if (!seats.length) return;
    const to = middleOf(target);
    const trails = seats.map((seat) => {
      const from = middleOf(this.bones[seat]);
      const [across, down] = [to.x - from.x, to.y - from.y];
      const place = {
        "--paint": this.players[seat].paint,
        "--x": `${from.x}px`,
        "--y": `${from.y}px`,
        "--length": `${Math.hypot(across, down)}px`,
        "--angle": `${Math.atan2(down, across)}rad`,
      };
      const guide = make("span", {}, picture(`bone-${seat}`), icon("hand"), this.#keycap(seat));
      return make("", place, guide);
    });
    this.#how.replaceChildren(...trails);
    this.#cancelHow();
    this.#cancelHow = after(HOW_MS, () => this.#how.replaceChildren());
    tell("Drag your own bone to the card, or press your bone's number, or use its list of cards.");
  }

  #key(event) {
    // The ring round the focus stays from now on, even while somebody else touches the screen.
    const ringed = this.screen.classList.contains("ringed");
    this.screen.classList.add("ringed");
    // By the key's place, since a French keyboard's top row has no digits without Shift.
    const digit = event.code.match(/^(?:Digit|Numpad)(\d)$/)?.[1];
    const other = event.repeat || event.ctrlKey || event.altKey || event.metaKey;
    if (!digit || other || event.key.startsWith("Arrow")) return;
    const seat = digit - 1;
    if (!this.#waiting().includes(seat) || event.target.form) return;
    if (!this.targets.includes(event.target)) leadTo(this.cards[0]);
    else if (ringed) return this.#play(seat, event.target);
    tell("Choose a card with the arrows, and press your number again.");
  }

  #keycap(seat) {
    return make("kbd", {}, `${seat + 1}`);
  }

  #bone({ seat, name }) {
    const image = picture(`bone-${seat}`);
    const label = { "aria-label": `${name}'s bone` };
    const bone = make("button.own-bone", label, image, icon("hand", "pointer"));
    if (!this.people.includes(seat)) return bone;
    if (this.shared) bone.append(this.#keycap(seat));
    const middle = this.cards[Math.floor(this.cards.length / 2)];
    const showHow = () => this.#looking.includes(seat) && this.#showHow([seat], middle);
    // A finger may wait on its bone between rounds. Only the drop needs a round.
    draggable(bone, image, (event, from) => {
      const target = this.targets.find((element) => isOver(element, event));
      if (target) this.#play(seat, target, from);
      else if (isOver(bone, event)) showHow();
      else if (this.#looking.includes(seat)) shake(image);
    });
    return set(bone, { "aria-keyshortcuts": seat + 1, onclick: showHow });
  }

  /** A screen reader cannot drag, and its press on a card may look just like a finger's. */
  #form({ seat, name }) {
    const about = { name: "list", "aria-label": `The card for ${name}'s bone`, tabindex: -1 };
    const options = this.targets.map(() => make("option"));
    const list = make("select", about, make("option", {}, "None"), options);
    const put = make("input", { type: "submit", value: `Put ${name}'s bone there`, tabindex: -1 });
    const onsubmit = (event) => {
      event.preventDefault();
      const target = this.targets[list.selectedIndex - 1];
      if (target) this.#play(seat, target);
      else tell("Choose a card from the list first.");
    };
    const form = make("form.unseen", { onsubmit }, list, put);
    form.hidden = !(this.shared && this.people.includes(seat));
    return form;
  }
}
