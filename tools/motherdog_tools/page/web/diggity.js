// Diggity Dog: asks the rules engine what happens, and shows it at a child's pace.
import { facts } from "bundle.js";
import { after, wait } from "clock.js";
import { make, picture, set, show, tell } from "dom.js";
import { Garden } from "garden.js";
import { leadTo } from "keyboard.js";
import { barksInWords, Mother } from "mother.js";
import { flyIn, middleOf } from "motion.js";
import { markTurn } from "players.js";
import { ask } from "python.js";
import { playEffect } from "speaker.js";

const THINK_MS = 700;
const PRESS_AGAIN_MS = 5000; // if she ignored a computer's press, being still busy
const LOOK_MS = 1500; // long enough to remember a bone
const CHEER_MS = 1100;

/** A puppy, and a place for each bone that it must find. */
function hoard(colour, found) {
  const slots = Array.from({ length: facts.bonesEach }, (_, slot) =>
    slot < found ? picture(`bone-${colour}`) : picture("bone", ".missing"),
  );
  return make(".hoard", { role: "img" }, picture(`puppy-${colour}`), make("span", {}, slots));
}

class Game {
  constructor(screen, match, leave) {
    const { players } = match;
    this.match = match;
    this.screen = screen;
    this.players = players;
    this.table = ask("game", "table");
    this.garden = new Garden(this.table);
    this.mother = new Mother("roller");
    this.mother.keepsBubble = true;
    this.mother.onRefusal = () => this.garden.pointAtOffers();
    this.hoards = this.table.found.map((found, colour) => hoard(colour, found));
    this.badges = players.map((player) =>
      player.badge(this.table.teams[player.seat].map((colour) => this.hoards[colour])),
    );
    const side = make(".side", {}, leave, make("ul.badges", {}, this.badges));
    screen.append(side, make(".stage", {}, this.garden.element));
    if (!this.garden.welcome(this.mother.element)) side.append(this.mother.element);
  }

  async play() {
    leadTo(this.mother.element);
    while (this.table.winner === null) {
      this.draw();
      await this.turn(this.players[this.table.seat], this.table.puppy);
      while (this.mother.busy) await wait(0); // or her repeat would pass for the next player's roll
    }
    const { teams, found, winner } = this.table;
    const scores = teams.map((team) => team.reduce((sum, colour) => sum + found[colour], 0));
    const reason = `${this.players[winner].name} was the first to find all ${scores[winner]} bones.`;
    return { seats: [winner], reason, scores, teams, token: (seat) => `bone-${seat}` };
  }

  draw() {
    const { table } = this;
    this.garden.draw(table);
    this.mother.clearBubble();
    markTurn(this.badges, table.seat);
    set(this.screen, { "--turn": facts.paints[table.puppy] });
    this.hoards.forEach((element, colour) => {
      const count = `${table.found[colour]} of ${facts.bonesEach}`;
      set(element, { "aria-label": `The ${facts.colours[colour]} puppy has ${count} bones` });
    });
  }

  async turn(player, puppy) {
    tell(`${player.name}'s turn, with the ${facts.colours[puppy]} puppy.`);
    const routes = await this.routes(player);
    const square = player.strategy
      ? ask("game", "computers_choice")
      : await this.garden.offer(routes, this.table);
    const turn = ask("game", "move", square);
    this.match.note("move", square);
    this.table = ask("game", "table");
    this.mother.letGo();
    leadTo(this.mother.element);
    await this.garden.hop(puppy, turn.route);
    tell(`${player.name} goes to square ${square}.`);
    if (turn.sentHome !== null) {
      this.garden.put(turn.sentHome, facts.kennel);
      tell(`The ${facts.colours[turn.sentHome]} puppy goes back to its kennel.`);
      playEffect("sigh");
      await wait(CHEER_MS);
    }
    if (turn.bone === null) {
      tell("There is no bone here.");
      await wait(THINK_MS);
    } else {
      await this.dig(puppy, square, turn);
    }
    if (this.table.places[puppy] === facts.kennel) {
      this.garden.put(puppy, facts.kennel);
      tell(`The ${facts.colours[puppy]} puppy has all its bones, and goes home to rest.`);
      await wait(CHEER_MS);
    }
  }

  /** A game that was stored after her barks goes on from the same count. */
  async routes(player) {
    const { routes } = this.table;
    if (routes.length) {
      this.mother.allow(false);
      this.mother.showCount(routes[0].length);
      tell(`She gave ${barksInWords(routes[0].length)}.`);
      await wait(player.strategy ? THINK_MS : 0);
      return routes;
    }
    const barks = await this.roll(player);
    this.match.note("bark", barks);
    return ask("game", "bark", barks);
  }

  /** Resolves to the barks that reach her speaker pin. */
  async roll(player) {
    const { mother } = this;
    let cancel = () => {};
    const press = () => {
      mother.pat();
      cancel = after(PRESS_AGAIN_MS, press);
    };
    mother.allow(!player.strategy);
    if (player.strategy) {
      cancel = after(THINK_MS, press);
    } else {
      mother.invite();
      leadTo(mother.element);
    }
    const barks = await new Promise((resolve) => (mother.onRoll = resolve));
    cancel();
    mother.allow(false);
    return barks;
  }

  async dig(puppy, square, { bone, kept }) {
    await this.garden.dig(puppy);
    const shown = this.garden.holdUp(square, bone);
    playEffect(`bone_${facts.colours[bone]}`);
    const fate = kept ? `That makes ${this.table.found[puppy]}!` : "Back it goes.";
    tell(`A ${facts.colours[bone]} bone. ${fate}`);
    await wait(LOOK_MS);
    const from = middleOf(shown);
    this.garden.putDown();
    if (!kept) return;
    const prize = picture(`bone-${bone}`);
    this.hoards[puppy].querySelector(".missing").replaceWith(prize);
    flyIn(prize, from, 700);
    playEffect("cheer");
    await wait(CHEER_MS);
  }
}

/** Resolves to the result, for `celebrate`. */
export const playDiggity = (match, leave) =>
  new Game(show("diggity", "Diggity Dog"), match, leave).play();
