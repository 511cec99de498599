// Plays takes: the levels that the speaker pin was given, as parts of the PWM's period.
// A browser may stop its audio clock at any time. Takes then queue up, whole and at their pace.
import { facts } from "bundle.js";
import { ask } from "python.js";

const LEAD_S = 0.03; // time for the audio thread to hear of a take before it is due
const LONGEST_SILENCE_S = 1; // a longer one is cut to this, so that any lag drains away

let context = null;
let amplifier;
let last = null; // the latest take: its time on her clock and on the audio clock, and its sound
const queued = new Set();
const effects = new Map();

function connect() {
  if (navigator.audioSession) navigator.audioSession.type = "playback"; // not the ringer's volume
  context = new AudioContext();
  last = null;
  amplifier = new BiquadFilterNode(context, { type: "highpass", frequency: facts.couplingHz });
  amplifier.Q.value = -3; // dB: Butterworth, as in the simulator's WAV
  const gain = new GainNode(context, { gain: facts.fullScale });
  amplifier.connect(gain).connect(context.destination);
}

export const maySound = () => context?.state === "running";

function resume() {
  if (context && !maySound()) context.resume().catch(() => {}); // the next touch tries again
}

/** Browsers allow sound only after a click, a key or a finished touch. */
function wake(event) {
  if (event.type === "pointerdown" && event.pointerType !== "mouse") return;
  if (navigator.userActivation?.hasBeenActive === false || !window.AudioContext) return;
  if (!context || context.state === "closed") connect();
  resume();
}
for (const type of ["pointerdown", "pointerup", "touchend", "click", "keydown"]) {
  addEventListener(type, wake, { capture: true });
}
document.addEventListener("visibilitychange", () => document.hidden || resume());

function bufferOf({ hz, period, levels }) {
  const buffer = new AudioBuffer({ length: levels.length / 4, sampleRate: hz });
  const duties = buffer.getChannelData(0);
  const byte = (index) => parseInt(levels.slice(2 * index, 2 * index + 2), 16);
  for (let i = 0; i < duties.length; i++) {
    const word = byte(2 * i) + 256 * byte(2 * i + 1);
    // A take with no period is I2S, whose samples are signed.
    duties[i] = period ? Math.min(1, word / period) : ((word << 16) >> 16) / 2 ** 16;
  }
  return buffer;
}

function start(buffer, whenS) {
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(amplifier);
  source.start(whenS);
  queued.add(source);
  source.onended = () => queued.delete(source);
  return source;
}

function dueS(take) {
  if (!last) return -Infinity;
  const longestS = (last.source?.buffer.duration ?? 0) + LONGEST_SILENCE_S;
  const gapS = (take.us - last.us) / 1e6;
  return last.whenS + (gapS < 0 ? 0 : Math.min(gapS, longestS));
}

/** Each take cuts the one before it short, as on the pin. One with no rate is the pin at rest. */
export function playTakes(takes) {
  if (!context) return;
  // The slow work comes first, and the clock is read once, so that no stall can part the takes.
  const buffers = takes.map((take) => (take.hz && take.levels ? bufferOf(take) : null));
  const nowS = context.currentTime;
  takes.forEach((take, index) => {
    const soonestS = dueS(take);
    const whenS = soonestS < nowS ? nowS + LEAD_S : soonestS;
    last?.source?.stop(whenS);
    last = { us: take.us, whenS, source: buffers[index] && start(buffers[index], whenS) };
  });
}

/** The time on her clock that the audio clock has reached, or 0 if she has played nothing. */
export const heardUs = () =>
  last ? Math.round(last.us + (context.currentTime - last.whenS) * 1e6) : 0;

/** Drops what has not been heard yet, so that an old count's barks cannot add to a new one. */
export function hush() {
  queued.forEach((source) => source.disconnect());
  queued.clear();
  last = null;
}

/** Plays one of her cues straight from its file, now or never. */
export function playEffect(cue) {
  if (!maySound()) return;
  if (!effects.has(cue)) effects.set(cue, bufferOf(ask("pet", "effect", cue)));
  start(effects.get(cue), 0);
}
