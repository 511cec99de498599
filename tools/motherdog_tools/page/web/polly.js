// Polly Pudel: passes each claim to the rules engine with its time, and shows what comes of it.
import { facts } from "bundle.js";
import { Claims } from "claims.js";
import { after, everyFrame, now, wait } from "clock.js";
import { icon, iconButton, make, picture, set, show, tell } from "dom.js";
import { arrowKeys, leadTo } from "keyboard.js";
import { flyIn, middleOf, shake } from "motion.js";
import { markTurn } from "players.js";
import { ask } from "python.js";
import { playEffect } from "speaker.js";

const THINK_MS = 900;
const HURRY_MS = 450; // between the computers' claims, once nobody else is looking
const HINT_MS = 6000; // after a claim, the eye glows for whoever cannot find a card
const LOOK_MS = 1500;
const CHEER_MS = 1700;
const { dogs, gridColumns } = facts;

const placeOf = (card) =>
  `row ${Math.floor(card / gridColumns) + 1}, column ${(card % gridColumns) + 1}`;

class Game {
  constructor(screen, match, leave) {
    const { players } = match;
    this.match = match;
    this.screen = screen;
    this.players = players;
    this.table = ask("game", "table");
    this.cards = this.table.grid.map((dog) =>
      make("button.card", {}, picture(`hind-${dog}`, ".hind"), picture(`front-${dog}`, ".front")),
    );
    arrowKeys(this.cards, gridColumns);
    this.eye = iconButton("eye", "Keep your bone, and stop looking");
    this.claims = new Claims(players, this.cards, this.eye, screen);
    this.scores = players.map(() => make(".score", { role: "img" }));
    const { bones, forms } = this.claims;
    this.badges = players.map((player, seat) =>
      player.badge(bones[seat], forms[seat], this.scores[seat]),
    );
    this.onPile = () => {};
    this.pile = make("button.pile", { onclick: () => this.onPile() });
    this.grid = make(".grid", { "--columns": gridColumns }, this.cards);
    screen.append(
      make(".side", {}, leave, this.pile, this.eye),
      make(".stage", {}, this.grid),
      make("ul.badges", {}, this.badges),
    );
  }

  async play() {
    leadTo(this.pile);
    while (!this.table.winners.length) {
      this.draw();
      const dog = await this.turnPortrait(this.players[this.table.seat]);
      await this.race();
      await this.reveal(dog);
    }
    return this.result();
  }

  result() {
    const { winners, won, pile } = this.table;
    const scores = won.map((portraits) => portraits.length);
    const anyWon = scores.some(Boolean);
    const end = pile ? `Nobody was right for ${facts.mostMisses} rounds.` : "The pile is used up.";
    const rule = winners.length > 1 ? "A tie shares the win." : "The most portraits wins.";
    const reason = `${end} ${anyWon ? rule : "No portrait was won."}`;
    const teams = this.players.map(({ seat }) => [seat]);
    return { seats: anyWon ? winners : [], reason, scores, teams, token: () => "pile" };
  }

  draw() {
    const { table } = this;
    this.cards.forEach((card, index) => {
      card.classList.remove("turned");
      card.querySelectorAll(".claim, .verdict").forEach((mark) => mark.remove());
      set(card, { "aria-label": `${dogs[table.grid[index]].hind}; ${placeOf(index)}` });
    });
    this.claims.bones.forEach((bone) => bone.classList.remove("played"));
    this.pile.replaceChildren(picture("pile"), make("b", {}, `${table.pile}`));
    set(this.pile, { "aria-label": `Turn over a portrait: ${table.pile} left` });
    set(this.eye, { "aria-disabled": true });
    set(this.screen, { "--turn": this.players[table.seat].paint });
    markTurn(this.badges, table.seat);
    this.drawScores();
  }

  drawScores() {
    this.table.won.forEach((won, seat) => {
      const last = won.length ? picture(`portrait-${won.at(-1)}`) : picture("pile", ".missing");
      this.scores[seat].replaceChildren(last, `${won.length}`);
      set(this.scores[seat], {
        "aria-label": `Portraits won: ${won.length}`,
        "--share": won.length / dogs.length,
      });
    });
  }

  async waitForPile(player) {
    const { pile } = this;
    tell(`${player.name} turns over a portrait.`);
    set(pile, { "aria-disabled": Boolean(player.strategy) });
    if (player.strategy) return wait(THINK_MS);
    pile.append(icon("hand", "pointer"));
    pile.classList.add("glowing", "inviting");
    leadTo(pile);
    await new Promise((resolve) => (this.onPile = resolve));
    pile.classList.remove("glowing", "inviting");
  }

  /** A game that was stored in mid-round has its portrait up, and perhaps bones down. */
  async turnPortrait(player) {
    const { pile, table } = this;
    if (table.portrait === null) {
      await this.waitForPile(player);
      this.match.note("turn");
    }
    const dog = ask("game", "start_race");
    const words = `Find ${dogs[dog].name}: ${dogs[dog].portrait}`;
    pile.replaceChildren(picture(`portrait-${dog}`, ".pop"));
    set(pile, { "aria-label": words, "aria-disabled": true });
    playEffect("sniff");
    tell(`${words}.`);
    for (const [card, seat] of table.bones) this.putBone(seat, card);
    markTurn(this.badges, null);
    this.screen.style.removeProperty("--turn");
    leadTo(this.cards[Math.floor(this.cards.length / 2)]);
    return dog;
  }

  /** People may take as long as they like. When they have finished, the computers hurry. */
  async race() {
    const { claims, eye } = this;
    const startMs = now();
    let stopRace;
    let cancelHint = null;
    await new Promise((finish) => {
      const follow = (made, from) => {
        made.forEach((claim) => this.showClaim(claim, claim === made.at(-1) && from));
        const { looking } = ask("game", "table");
        claims.allow(looking);
        if (made.length) cancelHint ??= after(HINT_MS, () => eye.classList.add("glowing"));
        if (looking.every((seat) => this.players[seat].strategy)) finish();
      };
      claims.onClaim = (seat, card, from) =>
        follow(ask("game", "claim", seat, card, now() - startMs), from);
      stopRace = everyFrame(() => {
        const made = ask("game", "race_until", now() - startMs);
        if (made.length) follow(made);
      });
      set(eye, { "aria-disabled": false });
      follow([]);
    });
    stopRace();
    cancelHint?.();
    claims.allow([]);
    set(eye, { "aria-disabled": true }).classList.remove("glowing");
    for (const claim of ask("game", "race_until", null)) {
      await wait(HURRY_MS);
      this.showClaim(claim);
    }
    await wait(THINK_MS);
  }

  showClaim([, seat, card, stayed], from) {
    const { name } = this.players[seat];
    const ownBone = this.claims.bones[seat];
    if (card === null) {
      this.match.note("keep", seat);
      return tell(`${name} keeps the bone.`);
    }
    if (!stayed) {
      shake(this.cards[card]);
      shake(ownBone);
      if (from) playEffect("refused");
      return tell(`${name} is too late for ${placeOf(card)}.`);
    }
    this.match.note("claim", seat, card);
    flyIn(this.putBone(seat, card), from || middleOf(ownBone), 300);
    playEffect("pip");
  }

  putBone(seat, card) {
    const bone = picture(`bone-${seat}`, ".claim");
    const label = this.cards[card].getAttribute("aria-label");
    const { name } = this.players[seat];
    set(this.cards[card], { "aria-label": `${label}; ${name}'s bone is here` }).append(bone);
    tell(`${name}'s bone is on ${placeOf(card)}.`);
    this.claims.bones[seat].classList.add("played");
    return bone;
  }

  async reveal(portrait) {
    const { turned, winner } = ask("game", "reveal");
    this.match.note("reveal");
    this.table = ask("game", "table");
    for (const [seat, card] of turned) {
      this.cards[card].classList.add("turned");
      this.cards[card].append(icon(seat === winner ? "tick" : "cross", "verdict", "pop"));
    }
    if (winner === null) {
      tell("Nobody is right. The portrait goes under the pile.");
      playEffect("sigh");
      return wait(CHEER_MS);
    }
    await wait(LOOK_MS);
    const player = this.players[winner];
    const halves = [picture(`portrait-${portrait}`), picture(`hind-${portrait}`)];
    const whole = make(".whole", { "--paint": player.paint }, halves, picture(`bone-${winner}`));
    this.grid.append(whole);
    flyIn(halves[0], middleOf(this.pile));
    flyIn(halves[1], middleOf(this.cards[this.table.grid.indexOf(portrait)]));
    tell(`${player.name} found ${dogs[portrait].name}, and has ${this.table.won[winner].length}.`);
    playEffect("cheer");
    await wait(CHEER_MS);
    this.drawScores();
    flyIn(this.scores[winner].firstChild, middleOf(halves[0]));
    whole.remove();
    await wait(HURRY_MS);
  }
}

/** Resolves to the result, for `celebrate`. */
export const playPolly = (match, leave) =>
  new Game(show("polly", "Polly Pudel"), match, leave).play();
