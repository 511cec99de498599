// All that a parent has chosen, recorded or opened on the set-up screen, and its stored record.
// tools/docs/scripts.md describes that record.
import { base64Of, bundle, bytesOf } from "bundle.js";
import { ask, readFile, writeFile } from "python.js";
import { storedRecord } from "record.js";

export const KEY = "mother-dog-setup";
export const OWN_VOICE = "own";
export const PLACE = "/handed"; // the file through which bytes go to and from Python

const { boards, builds, fields, voices, firstVoice, sounds } = bundle.setup;
const soundPaths = [sounds.barkPath, ...Object.values(sounds.wordPaths)];
const record = storedRecord(KEY, 1);
const unstored = new Set();

// A choice that this page, board or build cannot use is passed over, and stays for one that can.
export let choices;
export let files = [];

export const board = () => boards.find(({ key }) => key === choices.board) ?? boards[0];
export const fittingBuilds = () => builds.filter((build) => build.boards.includes(board().key));
export const build = () =>
  fittingBuilds().find(({ name }) => name === choices.build) ?? fittingBuilds()[0];
export const keptAt = (path) => files.filter((file) => file.kept && file.path === path);
export const hasOwnBarks = () => keptAt(sounds.barkPath).length > 0;
export const isRecordable = ({ path }) => soundPaths.includes(path);
export const allStored = () => unstored.size === 0;

export function voice() {
  if (choices.voice === OWN_VOICE && hasOwnBarks()) return OWN_VOICE;
  return Object.hasOwn(voices, choices.voice) ? choices.voice : firstVoice;
}

/** Wiring belongs to one build. The other settings go with her to any build. */
export function homeOf(key) {
  if (!["wiring", "spare"].includes(build().places[key])) return choices.settings;
  return (choices.wiring[build().name] = Object(choices.wiring[build().name]));
}

/** Returns the text of each setting that has been chosen for this build. */
export function changes() {
  const chosen = fields.map(({ key }) => [key, homeOf(key)[key]]);
  return Object.fromEntries(chosen.filter(([, text]) => typeof text === "string"));
}

/** Returns the file as `inside/setup.py` has checked it, or else an object with its `flaw`. */
export function addFile(path, bytes, kept, hz = 0) {
  writeFile(PLACE, bytes);
  const added = ask("setup", "add", path, PLACE, hz);
  if (added.flaw) return added;
  const data = base64Of(readFile(PLACE));
  const twin = files.find((file) => file.path === added.path && file.data === data);
  if (twin) return Object.assign(twin, { kept: twin.kept || kept });
  files.push({ ...added, kept, data });
  return files.at(-1);
}

export function dropFiles(isDropped) {
  files = files.filter((file) => !isDropped(file));
}

export function recallAll() {
  const stored = Object(record.recall("choices"));
  choices = { ...stored, settings: { ...stored.settings }, wiring: { ...stored.wiring } };
  files = [];
  for (const file of [record.recall("files")].flat()) {
    try {
      if (file.path.startsWith("/")) addFile(file.path, bytesOf(file.data), file.kept === true);
    } catch {
      // A damaged entry must not cost the others.
    }
  }
}

function store(part, value) {
  record.remember(part, value);
  if (record.remembers()) unstored.delete(part);
  else unstored.add(part);
}

export const storeChoices = () => store("choices", choices);
export const storeFiles = () =>
  store(
    "files",
    files.map(({ path, kept, data }) => ({ path, kept, data })),
  );
