// Who is playing: the screen for choosing them, and how each is shown during a game.
import { facts } from "bundle.js";
import { icon, iconButton, make, picture, set, show, tell } from "dom.js";
import { recall, remember } from "record.js";

const NAME_LETTERS = 24;
// A tap on a player goes on to the next of these. The strategies are the rules engines' own.
const KINDS = [
  { key: "person", icon: "child", words: "a person", strategy: null },
  { key: "forgetful", icon: "robot", words: "a forgetful computer", strategy: "child" },
  { key: "clever", icon: "clever-robot", words: "a clever computer", strategy: "memory" },
];

export class Player {
  /** `stored` is what `toJSON` gave. Any part of it that is damaged gets its default. */
  constructor(seat, stored) {
    this.seat = seat;
    this.colour = facts.colours[seat];
    this.paint = facts.paints[seat];
    this.kind = KINDS.find(({ key }) => key === stored?.kind) ?? KINDS[seat === 0 ? 0 : 1];
    this.typedName = typeof stored?.name === "string" ? stored.name.slice(0, NAME_LETTERS) : "";
  }

  toJSON() {
    return { name: this.typedName, kind: this.kind.key };
  }

  get name() {
    return this.typedName.trim() || this.colour[0].toUpperCase() + this.colour.slice(1);
  }

  get strategy() {
    return this.kind.strategy;
  }

  /** Returns the player's place at the table, with these things in it. */
  badge(...things) {
    const who = make(".who", {}, icon(this.kind.icon), make("bdi", {}, this.name));
    return make("li.badge", { "--paint": this.paint }, who, ...things);
  }
}

// The choices last from one game to the next, and from one visit to the next.
const seating = recall("seating");
const everyone = facts.colours.map((_, seat) => new Player(seat, seating?.players?.[seat]));
let count = Number.isInteger(seating?.count) ? seating.count : 2;
let twoEach = seating?.twoEach === true;

const rememberSeating = () => remember("seating", { players: everyone, count, twoEach });

export function markTurn(badges, seat) {
  badges.forEach((badge, index) => set(badge, { "aria-current": index === seat }));
}

function chair(player, puppies) {
  const button = make("button", {
    onclick: () => {
      player.kind = KINDS[(KINDS.indexOf(player.kind) + 1) % KINDS.length];
      rememberSeating();
      draw();
      tell(`${player.name} is ${player.kind.words}.`);
    },
  });
  function draw() {
    const team = make(
      "span.team",
      {},
      puppies.map((colour) => picture(`puppy-${colour}`)),
    );
    button.replaceChildren(team, icon(player.kind.icon, "pop"));
    set(button, { "aria-label": `Change who plays ${player.colour}: now ${player.kind.words}` });
  }
  draw();
  const name = make("input", {
    "aria-label": `Name of the ${player.colour} player`,
    placeholder: player.colour,
    value: player.typedName,
    maxlength: NAME_LETTERS,
    autocomplete: "off",
    spellcheck: false,
    oninput: () => {
      player.typedName = name.value;
      rememberSeating();
    },
  });
  return make("li.chair", { "--paint": player.paint }, button, name);
}

/** Calls `start(players, puppiesEach)` when they are ready. */
export function choosePlayers(game, title, start, goHome) {
  const fewest = facts.fewestPlayers[game];
  const mayPair = () => game === "diggity" && count === facts.twoEach.length;
  const paired = () => mayPair() && twoEach;
  const chairs = make("ul.chairs");
  const rules = make("p.rules", {}, facts.twoEachRules);
  const fewer = iconButton("minus", "One player fewer", () => seat(count - 1));
  const more = iconButton("plus", "One more player", () => seat(count + 1));
  const pair = make(
    "button.round.pair",
    { "aria-label": "Two puppies each", title: "Two puppies each" },
    facts.twoEach[0].map((colour) => picture(`puppy-${colour}`)),
  );
  pair.addEventListener("click", () => {
    twoEach = !twoEach;
    seat(count);
  });

  function seat(wanted) {
    count = Math.max(fewest, Math.min(facts.mostPlayers, wanted));
    const puppies = ({ seat }) => (paired() ? facts.twoEach[seat] : [seat]);
    const players = everyone.slice(0, count);
    chairs.replaceChildren(...players.map((player) => chair(player, puppies(player))));
    set(chairs, { "data-count": count, "--count": count });
    set(fewer, { "aria-disabled": count === fewest });
    set(more, { "aria-disabled": count === facts.mostPlayers });
    set(pair, { "aria-pressed": twoEach }).hidden = !mayPair();
    rules.hidden = !paired();
    rememberSeating();
    const table = `${count} ${count === 1 ? "player" : "players"}`;
    tell(paired() ? `${table}, with two puppies each. ${facts.twoEachRules}` : `${table}.`);
  }

  const play = () => start(everyone.slice(0, count), paired() ? 2 : 1);
  show(
    "choosing",
    `${title}: who is playing?`,
    // The pair comes and goes, so it stands where that moves no other button.
    make(".top", {}, iconButton("home", "Back to Mother dog", goHome), pair, fewer, more),
    chairs,
    rules,
    iconButton("play", "Start the game", play, ".big.go.glowing"),
  );
  seat(count);
}
