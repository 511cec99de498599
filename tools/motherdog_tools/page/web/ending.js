// The end of a game: who won, why, and what everyone had.
import { facts } from "bundle.js";
import { icon, iconButton, make, picture, show, tell } from "dom.js";
import { playEffect } from "speaker.js";

const CONFETTI = 24;

function confetti() {
  const bones = Array.from({ length: CONFETTI }, (_, n) =>
    make(
      "span",
      { "--across": (n + 0.5) / CONFETTI, "--late": Math.random() },
      picture(`bone-${n % facts.colours.length}`),
    ),
  );
  return make(".confetti", {}, bones);
}

function headline(winners) {
  if (!winners.length) return "The game is over.";
  const names = new Intl.ListFormat("en-GB").format(winners.map((player) => player.name));
  return `${names} ${winners.length === 1 ? "wins" : "win"}!`;
}

/** Each seat has a team of puppies, and a score that counts things like `token(seat)`. */
export function celebrate(players, { seats, reason, scores, teams, token }, playAgain, goHome) {
  const winners = seats.map((seat) => players[seat]);
  const words = headline(winners);
  const rows = players.map((player) =>
    player.badge(make(".final", {}, picture(token(player.seat)), `${scores[player.seat]}`)),
  );
  const crowned = seats
    .flatMap((seat) => teams[seat])
    .map((colour) => make(".winner.bounce", {}, icon("crown"), picture(`puppy-${colour}`)));
  show(
    "ending",
    "The game is over",
    winners.length > 0 && confetti(),
    make(".winners", { "--count": crowned.length }, crowned),
    make("h2", { "--letters": words.length }, words),
    make("p", {}, reason),
    make("ul.badges", { "aria-label": "Scores" }, rows),
    make(
      ".ways",
      {},
      iconButton("home", "Back to Mother dog", goHome, ".big"),
      iconButton("again", "Play again", playAgain, ".big.go"),
    ),
  );
  const tally = players.map((player) => `${player.name} ${scores[player.seat]}`).join(", ");
  tell(`${words} ${reason} ${tally}.`);
  playEffect(winners.length ? "celebrate" : "sigh");
}
