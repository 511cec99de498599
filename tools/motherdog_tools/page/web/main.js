// Starts the page, and leads from each screen to the next.
import { whenBack } from "back.js";
import { playDiggity } from "diggity.js";
import { iconButton, make, openDialog, pictureUrl, show } from "dom.js";
import { celebrate } from "ending.js";
import { showHome } from "home.js";
import { workOffline } from "hosted.js";
import { Match } from "match.js";
import { choosePlayers } from "players.js";
import { playPolly } from "polly.js";
import { seed, startPython } from "python.js";
import { showSetup } from "setup.js";
import { keepAwake, letSleep } from "wakelock.js";

const GAMES = {
  diggity: { title: "Diggity Dog", play: playDiggity },
  polly: { title: "Polly Pudel", play: playPolly },
};
const leaving = document.getElementById("leave");
const help = document.getElementById("about");

function goHome() {
  whenBack(null);
  if (location.hash) history.replaceState(history.state, "", location.href.split("#")[0]);
  showHome(chooseGame, showHelp);
}

function showHelp() {
  openDialog(help);
  whenBack(() => help.close());
}
help.addEventListener("close", () => document.querySelector(".home") && whenBack(null));

function chooseGame(name) {
  const start = (players, puppiesEach) => play(Match.start(name, players, puppiesEach));
  letSleep();
  whenBack(goHome);
  choosePlayers(name, GAMES[name].title, start, goHome);
}

/** Leaving asks first, because a small hand lands anywhere. */
async function play(match) {
  const { name, players, puppiesEach } = match;
  const askToLeave = () => openDialog(leaving);
  function end() {
    match.end();
    letSleep();
    leaving.close();
  }
  leaving.onsubmit = ({ submitter }) => {
    if (submitter.value !== "leave") return;
    end();
    goHome();
  };
  whenBack(askToLeave);
  keepAwake();
  const result = await GAMES[name].play(match, iconButton("home", "Leave the game", askToLeave));
  end();
  whenBack(goHome);
  celebrate(players, result, () => play(Match.start(name, players, puppiesEach)), goHome);
}

/** The game waits behind a question, since a browser makes no sound until it is touched. */
function resumeOrGoHome() {
  const match = Match.resume();
  if (!match) return goHome();
  openDialog(leaving);
  play(match);
}

function setUp() {
  letSleep();
  whenBack(goHome);
  showSetup(goHome);
}
const gate = document.getElementById("to-setup");
gate.addEventListener("submit", (event) => {
  const right = gate.checkValidity();
  const verdict = gate.querySelector("[role=alert]");
  verdict.textContent = right ? "" : "That is not the answer. Try again.";
  gate.reset();
  if (right) setUp();
  else event.preventDefault();
});

function giveUp(error) {
  const advice = "Mother dog has stopped. Reload the page to wake her. The cause was:";
  show("broken", "Mother Dog", make("p", { role: "alert" }, advice), make("pre", {}, `${error}`));
}
addEventListener("error", ({ error }) => error && giveUp(error));
addEventListener("unhandledrejection", ({ reason }) => giveUp(reason));

document.querySelector("link[rel=icon]").href = pictureUrl("puppy-0");
document.getElementById("seed").textContent = seed;
workOffline();
await startPython();
if (location.hash === "#setup") setUp();
else resumeOrGoHome();
