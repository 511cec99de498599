// Starts MicroPython, and asks it things. Every rule and every roll is on that side.
import { bundle, bytesOf } from "bundle.js";
import { loadMicroPython } from "micropython.mjs";

// Garbage is collected only between calls, so the heap must hold all that one call makes.
const HEAP_BYTES = 16 << 20;
// Each collection sweeps the whole heap. MicroPython's own 16 KB brings several a second.
const GARBAGE_BYTES = 2 << 20;

export const seed = bundle.room.seed ?? String(crypto.getRandomValues(new Uint32Array(1))[0]);
let python;
let answer;

export async function startPython() {
  const url = URL.createObjectURL(new Blob([bytesOf(bundle.wasm)], { type: "application/wasm" }));
  python = await loadMicroPython({ url, heapsize: HEAP_BYTES });
  URL.revokeObjectURL(url);
  for (const [path, data] of Object.entries(bundle.files)) {
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, bytesOf(data));
  }
  python.runPython(`import gc; gc.threshold(${GARBAGE_BYTES})`);
  python.globals.set("setup", JSON.stringify({ ...bundle.room, seed }));
  python.runPython("from motherdog_tools.page.inside.playroom import Playroom");
  python.runPython("ask = Playroom(setup).ask");
  answer = python.globals.get("ask");
}

/** Calls a method of one of the things in `inside/playroom.py`. */
export function ask(thing, method, ...args) {
  return JSON.parse(answer(JSON.stringify([thing, method, args])));
}

/** Fetches a file that Python wrote. As JSON, a megabyte would take many seconds. */
export const readFile = (path) => python.FS.readFile(path);
export const writeFile = (path, bytes) => python.FS.writeFile(path, bytes);

/** Lets Python import these functions, for arithmetic that would take it too long. */
export const lendToPython = (name, functions) => python.registerJsModule(name, functions);
