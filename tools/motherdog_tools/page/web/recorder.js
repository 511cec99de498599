// One of the set-up screen's recorders: for the barks, or for one colour word. It lists what it
// finds, for the parent to hear and to keep or drop.
import { addFile, dropFiles, files, keptAt } from "choices.js";
import { iconButton, make, set } from "dom.js";
import { ask } from "python.js";
import { decode, startMicrophone } from "recording.js";
import { hush, playTakes } from "speaker.js";
import { painted, say, working } from "status.js";
import { suggest } from "suggest.js";

const LONGEST_RECORDING_S = 60;
const LISTENING = "Listening to it…";
const LOOK_MS = 250;
const FILE_KINDS = "audio/*,video/*,.m4a,.mp3,.wav,.aac,.opus,.ogg"; // some pickers go by endings

export class Recorder {
  #rows = new Map(); // by file
  #count = 0;
  #stop = null; // from a tap on Record until its sounds are listed, this is what a tap does

  /** Up to `most` sounds are kept at `path`. `onChange` is told whether one has just been kept. */
  constructor({ path, kind, name, most, onChange }) {
    Object.assign(this, { path, kind, name, most, onChange });
    const picker = make("input", { type: "file", accept: FILE_KINDS, hidden: true });
    picker.onchange = () => {
      const [file] = picker.files;
      picker.value = ""; // or the same file could not be chosen twice
      if (file) working(this.line, LISTENING, () => this.#listenTo(file));
    };
    const onclick = () => (this.#stop ? this.#stop() : this.#record());
    this.button = make("button.action", { type: "button", onclick }, "Record");
    const choose = { type: "button", onclick: () => picker.click() };
    this.line = make("p", { role: "status" });
    this.list = make("ul.sounds");
    this.element = make(
      ".recorder",
      { role: "group", "aria-label": name, "data-sound": name },
      make(".actions", {}, this.button, make("button.action", choose, "Choose a file or video")),
      picker,
      this.line,
      this.list,
    );
  }

  /** Rows that stay are left in place, so that they keep the focus. */
  draw() {
    const mine = files.filter(({ path }) => path === this.path);
    for (const [file, row] of this.#rows) {
      if (!mine.includes(file) && this.#rows.delete(file)) row.remove();
    }
    if (!this.#rows.size) this.#count = 0;
    for (const file of mine) {
      if (!this.#rows.has(file)) this.#rows.set(file, this.list.appendChild(this.#row(file)));
      const row = this.#rows.get(file);
      row.querySelector("input").checked = file.kept;
      row.classList.toggle("kept", file.kept);
    }
  }

  #row(file) {
    const name = `${this.name} ${++this.#count}`;
    const hear = () => {
      hush();
      playTakes([ask("setup", "take", file.number)]);
    };
    const drop = () => {
      this.button.focus({ preventScroll: true });
      dropFiles((other) => other === file);
      this.onChange(false);
    };
    const onchange = ({ target }) => this.#keep(file, target.checked);
    const tick = make("input", { type: "checkbox", "aria-label": `Keep ${name}`, onchange });
    const dropping = { type: "button", "aria-label": `Drop ${name}`, onclick: drop };
    return make(
      "li",
      {},
      set(iconButton("play", `Hear ${name}`, hear, ".go"), { type: "button" }),
      make("span.name", {}, name),
      make("label", {}, tick, "Keep"),
      make("button.action.drop", dropping, "Drop"),
    );
  }

  #keep(file, wanted) {
    if (this.most === 1) for (const other of keptAt(this.path)) other.kept = false;
    const full = wanted && keptAt(this.path).length >= this.most;
    if (full) say(this.line, `She takes ${this.most}. Untick another first.`, true);
    file.kept = wanted && !full;
    this.onChange(file.kept);
  }

  async #record() {
    this.#stop = () => {};
    await working(this.line, "Asking for the microphone…", async () => {
      const finish = await startMicrophone();
      hush();
      this.button.textContent = "Stop";
      this.button.classList.add("recording");
      say(this.line, `Recording, for up to ${LONGEST_RECORDING_S} seconds…`);
      // The microphone must not stay on where nobody can see that it is.
      const endMs = Date.now() + 1000 * LONGEST_RECORDING_S;
      const over = () => Date.now() > endMs || !this.element.offsetParent;
      const watch = setInterval(() => over() && this.#stop(), LOOK_MS);
      await new Promise((resolve) => (this.#stop = resolve));
      clearInterval(watch);
      this.button.textContent = "Record";
      this.button.classList.remove("recording");
      say(this.line, LISTENING);
      return this.#listenTo(await finish());
    });
    this.#stop = null;
  }

  async #listenTo(recording) {
    const found = suggest(await decode(recording, this.kind.hz), this.kind);
    for (const levels of found) {
      addFile(this.path, levels, false, this.kind.hz);
      await painted();
    }
    this.onChange(false);
    return found.length > 1
      ? `Found ${found.length} sounds. Hear each, and tick Keep if she should use it.`
      : "Found one sound. Hear it, and tick Keep if she should use it.";
  }
}
