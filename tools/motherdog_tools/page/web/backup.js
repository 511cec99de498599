// Opens a backup on the set-up screen. `inside/backup.py` reads the zip.
import { bundle } from "bundle.js";
import * as chosen from "choices.js";
import { build, choices, files, isRecordable, OWN_VOICE, PLACE } from "choices.js";
import { ask, readFile, writeFile } from "python.js";
import { Mishap, notes, painted } from "status.js";

const { mostBackupBytes } = bundle.setup;

async function unpack(zip) {
  const refused = (why) => new Mishap(`Cannot open ${zip.name}: ${why}`);
  if (zip.size > mostBackupBytes) throw refused("it is too big to be a backup. Choose another.");
  const bytes = await zip.arrayBuffer().catch(() => {
    throw refused("it cannot be read. Copy it to this device, and choose it again.");
  });
  writeFile(PLACE, new Uint8Array(bytes));
  const found = ask("setup", "open_backup", PLACE);
  if (found.refusal) throw refused(found.refusal);
  return found;
}

/** Makes the backup's choices and files hers. Returns what the parent should know about that. */
export async function openBackup(zip) {
  const found = await unpack(zip);
  const news = found.problems.map((problem) => `Left out of settings.txt, ${problem}`);
  choices.board = found.board;
  if (found.build) {
    Object.assign(choices, { build: found.build, settings: {} });
    delete choices.wiring[build().name];
    for (const [key, text] of Object.entries(found.changes)) chosen.homeOf(key)[key] = text;
  }

  // Recordings may exist nowhere else. The other files came from a backup.
  const earlier = files.filter((file) => file.kept && isRecordable(file));
  for (const file of earlier) file.kept = false;
  for (const { path } of files.filter((file) => !isRecordable(file))) {
    if (found.paths.includes(path)) continue;
    news.push(`${path.slice(1)}, of an earlier backup, is dropped.`);
  }
  chosen.dropFiles((file) => !isRecordable(file));
  const contents = found.paths.map((_, number) => readFile(PLACE + number));
  for (const [number, path] of found.paths.entries()) {
    const { flaw, forBoard, loud } = chosen.addFile(path, contents[number], true);
    const name = path.slice(1);
    if (flaw) news.push(`${name} is left out: ${flaw}.`);
    else if (!forBoard) news.push(`${name} stays in your backups, but does not go into her file.`);
    else if (loud) news.push(`${name} was too loud for a child, and is turned down.`);
    if (path.endsWith(".woof")) await painted();
  }
  choices.voice = chosen.hasOwnBarks() ? OWN_VOICE : "default";
  if (earlier.some(({ kept }) => !kept)) news.push("Your earlier sounds are here, unticked.");
  return [`Opened ${zip.name}. Check the board and the build.`, ...notes(news)];
}
