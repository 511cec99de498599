// Suggests the sounds in a recording that may be barks or words. It goes by loudness alone, and
// leaves the judging to the parent's ear.
import { bundle } from "bundle.js";
import { Mishap } from "status.js";

const { longestBarkMs, mostSamples, midLevel, glideS } = bundle.setup.sounds;
const STEP_MS = 10; // loudness is followed in these steps, each smoothed with its two neighbours
const SILENT_DB = -60;
const BACKGROUND_DB = 20; // this far below the loudest suggestion
const ABOVE_NOISE_DB = 6;
const BODY_DB = 10; // a sound's body is the part within this much of its peak
const SHORTEST_BODY_MS = 50; // a click or a tap is shorter
const FALL_S = 0.03;
const DRIVE = 2; // rounds the peaks a little, which makes it about as loud as her own sounds

const WORD_HZ = 12000; // lets a slow word fit her buffer
const LONGEST_WORD_MS = Math.floor((1000 * mostSamples) / WORD_HZ);

// A sound ends where it has been `rangeDb` down for `gapMs`, or where it swells by `swellDb`.
// One over `longestMs` is left out. The rest keep `headMs` before their body, and `cutMs` in all.
export const BARKS = {
  hz: 22050,
  most: 8,
  rangeDb: 26,
  gapMs: STEP_MS,
  swellDb: 5,
  longestMs: 1000,
  headMs: 40,
  cutMs: longestBarkMs,
  none: "No single bark was found. Get closer, in a quiet place, and wait for barks with pauses.",
};
export const WORDS = {
  hz: WORD_HZ,
  most: 4,
  rangeDb: 35,
  gapMs: 250,
  swellDb: Infinity,
  longestMs: LONGEST_WORD_MS,
  headMs: LONGEST_WORD_MS,
  cutMs: LONGEST_WORD_MS,
  none: "No single word was found. Say only the word, close to the microphone, in a quiet place.",
};

function loudness(wave, stepSamples) {
  return Array.from({ length: Math.ceil(wave.length / stepSamples) }, (_, step) => {
    const around = wave.subarray(Math.max(0, step - 1) * stepSamples, (step + 2) * stepSamples);
    const power = around.reduce((sum, sample) => sum + sample ** 2, 0) / (3 * stepSamples);
    return 10 * Math.log10(power + 1e-12);
  });
}

/** Walks away from a peak, and returns the last step that belongs to its sound. */
function edge(dbs, taken, peak, direction, quietDb, { gapMs, swellDb }) {
  let [last, dip] = [peak, peak];
  for (let at = peak + direction; at in dbs && !taken[at]; at += direction) {
    if (Math.abs(at - last) * STEP_MS > gapMs) break;
    if (dbs[at] > dbs[dip] + swellDb) return dip;
    if (dbs[at] < dbs[dip]) dip = at;
    if (dbs[at] > quietDb) last = at;
  }
  return last;
}

/** Returns the first and the last step of each sound, the loudest first. */
function spans(dbs, kind) {
  const loudestFirst = [...dbs.keys()].sort((a, b) => dbs[b] - dbs[a]);
  if (!(dbs[loudestFirst[0]] > SILENT_DB)) {
    throw new Mishap("That recording is silent. Check the microphone, or choose another file.");
  }
  // A clip that is already trimmed to one sound has no noise to measure.
  const trimmed = dbs.length * STEP_MS <= kind.cutMs;
  const noiseDb = trimmed ? -Infinity : dbs[loudestFirst[Math.floor(0.9 * dbs.length)]];
  let faintestDb = Math.max(SILENT_DB, noiseDb + 2 * ABOVE_NOISE_DB);
  const [found, taken] = [[], []];
  for (const peak of loudestFirst) {
    if (dbs[peak] < faintestDb || found.length === kind.most) break;
    if (taken[peak]) continue;
    const quietDb = Math.max(dbs[peak] - kind.rangeDb, noiseDb + ABOVE_NOISE_DB);
    const [first, last] = [-1, 1].map((way) => edge(dbs, taken, peak, way, quietDb, kind));
    const isTail = taken[peak - 1] || taken[peak + 1];
    const body = [];
    for (let at = first; at <= last; at++) {
      taken[at] = true;
      if (dbs[at] > dbs[peak] - BODY_DB) body.push(at);
    }
    const tooLong = (last + 1 - first) * STEP_MS > kind.longestMs;
    if (isTail || tooLong || body.length * STEP_MS < SHORTEST_BODY_MS) continue;
    found.push([Math.max(first, body[0] - Math.floor(kind.headMs / STEP_MS)), last]);
    faintestDb = Math.max(faintestDb, dbs[peak] - BACKGROUND_DB);
  }
  return found;
}

/** Returns a .woof's levels, which glide up from the pin's rest and back. */
function levelsOf(wave, hz) {
  const peak = wave.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  const levels = Uint16Array.from(wave, (sample, i) => {
    const ramp = Math.min(1, i / hz / glideS, (wave.length - 1 - i) / hz / FALL_S);
    const loud = Math.tanh((DRIVE * sample) / peak) / Math.tanh(DRIVE);
    return Math.round(Math.sin((Math.PI / 2) * ramp) ** 2 * midLevel * (1 + loud));
  });
  return new Uint8Array(levels.buffer);
}

/** Returns the levels of each suggestion, in the order of the recording. */
export function suggest(wave, kind) {
  const stepSamples = Math.floor((kind.hz * STEP_MS) / 1000);
  const found = spans(loudness(wave, stepSamples), kind);
  if (!found.length) throw new Mishap(kind.none);
  return found
    .sort(([a], [b]) => a - b)
    .map(([first, last]) => wave.subarray(first * stepSamples, (last + 1) * stepSamples))
    .map((sound) => levelsOf(sound.subarray(0, (kind.hz * kind.cutMs) / 1000), kind.hz));
}
