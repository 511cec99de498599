// A line on the set-up screen that says what the page is doing, and how that ended.
import { make } from "dom.js";

const PAINT_MS = 30;

/** Something that the parent can put right. Its message says how. */
export class Mishap extends Error {}

/** Python holds the page still while it works. This lets the browser draw first. */
export const painted = () => new Promise((resolve) => setTimeout(resolve, PAINT_MS));

/** Returns a line of its own for each text that there is. */
export const notes = (texts) => texts.filter(Boolean).map((text) => make("span.note", {}, text));

export function say(line, words, wrong = false) {
  line.replaceChildren(...[words].flat());
  line.classList.toggle("problem", wrong);
}

/** Shows the words until the job ends, and then what it returns, or its mishap. */
export async function working(line, words, job) {
  say(line, words);
  line.classList.add("working");
  try {
    await painted();
    say(line, (await job()) ?? "");
  } catch (error) {
    if (!(error instanceof Mishap)) throw error;
    say(line, error.message, true);
  } finally {
    line.classList.remove("working");
  }
}
