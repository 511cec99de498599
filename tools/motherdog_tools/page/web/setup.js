// The grown-ups' screen that sets up a real board. `inside/setup.py` judges, tries and packs.
import { openBackup } from "backup.js";
import { bones } from "bones.js";
import { bundle, bytesOf } from "bundle.js";
import * as chosen from "choices.js";
import { board, build, choices, files, OWN_VOICE, PLACE } from "choices.js";
import { iconButton, make, set, show } from "dom.js";
import { fillFields, offer, placeFields, unfold } from "fields.js";
import { reading } from "meter.js";
import { Mother } from "mother.js";
import { ask, lendToPython, readFile } from "python.js";
import { Recorder } from "recorder.js";
import { hush } from "speaker.js";
import { Mishap, notes, say, working } from "status.js";
import { BARKS, WORDS } from "suggest.js";

const { boards, voices, micropython, sounds, inside } = bundle.setup;
const urls = new Map();
const recorders = [];
let form = null; // it outlasts the screen, so a look at the games interrupts nothing
let settingsText;
let shownBuild = null;
let waking = false;

const part = (name) => form.querySelector(`#setup-${name}`);
const barksUnused = () => chosen.hasOwnBarks() && chosen.voice() !== OWN_VOICE;

/** Each use keeps one address at a time. */
function addressOf(use, data, type) {
  if (urls.has(use)) URL.revokeObjectURL(urls.get(use));
  urls.set(use, URL.createObjectURL(new Blob([data], { type })));
  return urls.get(use);
}

function showBoardAndBuild() {
  const { key, name, download, bootButton } = board();
  const [boardOptions, buildOptions] = [
    boards.map(({ key, name }) => [key, name]),
    chosen.fittingBuilds().map(({ name, title }) => [name, title]),
  ];
  offer(part("board"), boardOptions, key);
  offer(part("build"), buildOptions, build().name);
  part("micropython").href = download;
  part("micropython").textContent = `MicroPython ${micropython} for the ${name}`;
  for (const word of form.querySelectorAll(".boot-button")) word.textContent = bootButton;
  if (shownBuild === build()) return;
  shownBuild = build();
  part("summary").textContent = build().summary;
  const src = addressOf("picture", bytesOf(build().picture), "image/png");
  set(part("picture"), { src, alt: `The wiring: ${build().title}` });
  part("picture-link").href = src;
  placeFields(part);
  part("step-cells").hidden = !part("place-cells").children.length;
  part("bones").hidden = !build().sensor;
}

function otherFileRow(file) {
  const name = file.path.slice(1);
  const onclick = () => {
    part("open").focus({ preventScroll: true });
    chosen.dropFiles((other) => other === file);
    filesChanged();
  };
  return make(
    "li",
    {},
    make("span.name", {}, make("code", {}, name), !file.forBoard && " (not in her file)"),
    make("button.action", { type: "button", "aria-label": `Drop ${name}`, onclick }, "Drop"),
  );
}

function showFiles() {
  const own = chosen.hasOwnBarks() ? [[OWN_VOICE, "Your own dog"]] : [];
  offer(part("voice"), [...Object.entries(voices), ...own], chosen.voice());
  part("unused").hidden = !barksUnused();
  const hasWords = files.some(({ path }) => Object.values(sounds.wordPaths).includes(path));
  const hasSensor = (chosen.changes().sda_pin ?? build().values.sda_pin) !== "none";
  part("words").hidden = !hasSensor && !hasWords;
  recorders.forEach((recorder) => recorder.draw());
  const others = files.filter((file) => !chosen.isRecordable(file));
  part("others").replaceChildren(...others.map(otherFileRow));
  part("others").parentElement.hidden = !others.length;
}

/** Shows the choices and the firmware's verdict at once. The dog follows a moment later. */
function refresh() {
  const kept = files.filter(({ kept }) => kept).map(({ number }) => number);
  const names = [board().key, build().name, chosen.voice()];
  const verdict = ask("setup", "choose", ...names, chosen.changes(), kept);
  showBoardAndBuild();
  showFiles();
  fillFields(verdict);
  settingsText = verdict.text;
  part("rewired").hidden = !verdict.rewired;
  part("unstored").hidden = chosen.allStored();
  for (const line of ["made", "saved"]) say(part(line), ""); // they were made from other choices
  wake();
}

function wake() {
  if (waking) return;
  waking = true;
  working(part("waking"), "Waking her…", () => {
    waking = false;
    if (!form.isConnected) return;
    hush();
    ask("setup", "start_trial");
    if (!part("dog").firstChild) {
      const mother = new Mother("trial");
      part("dog").append(mother.element);
      part("bones").replaceChildren(bones(mother));
    }
    return "Tap her.";
  });
}

function change({ target: { name, value } }) {
  if (!name) return; // a recorder's or a file's
  if (["board", "build", "voice"].includes(name)) choices[name] = value;
  else chosen.homeOf(name)[name] = value;
  chosen.storeChoices();
  refresh();
}

function filesChanged() {
  chosen.storeChoices();
  chosen.storeFiles();
  refresh();
}

/** Says which of the family's sounds are in neither her file nor a backup. */
function soundsLeftOut() {
  const unticked = files.filter(({ kept }) => !kept).length;
  return notes([
    barksUnused() && "It does not have your dog's barks. For those, choose “Your own dog”.",
    unticked && `It does not have ${unticked} of your sounds, where Keep is not ticked.`,
  ]);
}

/** Saves the file that `contents` gives. While a setting is wrong, it leads to that instead. */
function save(line, name, contents, ...advice) {
  const wrong = form.querySelector("[aria-invalid=true]");
  if (wrong) {
    say(line, `Nothing was made. Correct “${wrong.labels[0].textContent}” first.`, true);
    unfold(wrong);
    return wrong.focus();
  }
  if (line.matches(".working")) return;
  working(line, `Making ${name}…`, () => {
    const href = addressOf(line, contents(), "application/octet-stream");
    const link = make("a", { href, download: name }, name);
    line.append(link);
    link.click();
    return ["Look in your downloads for ", link, ". ", ...advice.flat()];
  });
}

function uf2() {
  const lackingKib = ask("setup", "write_uf2", PLACE);
  if (!lackingKib) return readFile(PLACE);
  throw new Mishap(
    `Her files are ${lackingKib} KB too big for the ${board().name}. Drop some sounds or files.`,
  );
}

function backup() {
  ask("setup", "write_backup", PLACE);
  return readFile(PLACE);
}

function openChosenBackup({ target }) {
  const [zip] = target.files;
  target.value = ""; // or the same file could not be chosen twice
  if (!zip || part("opened").matches(".working")) return;
  working(part("opened"), "Opening it…", async () => {
    const news = await openBackup(zip);
    filesChanged();
    return news;
  });
}

function addRecorders() {
  function barksChanged(justKept) {
    if (justKept) choices.voice = OWN_VOICE;
    filesChanged();
  }
  const barks = { path: sounds.barkPath, kind: BARKS, name: "bark", most: sounds.mostBarks };
  recorders.push(new Recorder({ ...barks, onChange: barksChanged }));
  part("barks").append(recorders[0].element);
  for (const [name, path] of Object.entries(sounds.wordPaths)) {
    recorders.push(new Recorder({ path, kind: WORDS, name, most: 1, onChange: filesChanged }));
    part("words").append(make("h4", {}, `Your word for ${name}`), recorders.at(-1).element);
  }
}

function makeForm(goHome) {
  form = document.getElementById("setup").content.firstElementChild.cloneNode(true);
  lendToPython("meter", { reading });
  ask("room", "start_setup");
  ask("setup", "load", inside);
  chosen.recallAll();
  addRecorders();

  const home = iconButton("home", "Back to Mother dog", goHome);
  form.querySelector("header").append(set(home, { type: "button" }));
  set(form, { onchange: change, onsubmit: (event) => event.preventDefault() });
  const today = () => new Date().toLocaleDateString("sv"); // Sweden writes 2026-05-01
  const onlyFor = () => `It is for the ${board().name} only.`;
  const clicks = {
    download: () => save(part("made"), board().file, uf2, onlyFor(), soundsLeftOut()),
    settings: () => save(part("made"), "settings.txt", () => settingsText),
    save: () => save(part("saved"), `mother-dog-backup-${today()}.zip`, backup, soundsLeftOut()),
    open: () => part("zip").click(),
  };
  for (const [name, onclick] of Object.entries(clicks)) set(part(name), { onclick });
  set(part("zip"), { onchange: openChosenBackup });
  // Or this tab's next change would undo what another tab has recorded.
  addEventListener("storage", ({ key }) => {
    if (key !== chosen.KEY || !chosen.allStored()) return;
    chosen.recallAll();
    refresh();
  });
}

export function showSetup(goHome) {
  if (!form) makeForm(goHome);
  show("setup", "Set up a Pico", form);
  part("dog").replaceChildren(); // `show` has stopped her
  refresh();
}
