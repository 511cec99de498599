// The arithmetic of the sound level meter, for `sound_limit.py`, which decides what is too loud.
// Its curve and its speed come from `sound_meter.py`.
import { bundle } from "bundle.js";

const { fastS, stepHz, gains } = bundle.setup.sounds.meter;
const RING = 2048; // samples before and after a sound, in which the filter dies away
const DOUBT_DB = 0.02; // this meter must never read less than the tools' own

/** Radix 2, in place. With its two arguments swapped it is the inverse, times the length. */
function fft(re, im) {
  const size = re.length;
  for (let i = 1, j = 0; i < size; i++) {
    let bit = size >> 1;
    for (; j & bit; bit >>= 1) j ^= bit;
    j ^= bit;
    if (i < j) [re[i], re[j], im[i], im[j]] = [re[j], re[i], im[j], im[i]];
  }
  for (let half = 1; half < size; half *= 2) {
    for (let k = 0; k < half; k++) {
      const [cos, sin] = [Math.cos((Math.PI * k) / half), -Math.sin((Math.PI * k) / half)];
      for (let a = k, b = k + half; b < size; a += 2 * half, b += 2 * half) {
        const x = re[b] * cos - im[b] * sin;
        const y = re[b] * sin + im[b] * cos;
        re[b] = re[a] - x;
        im[b] = im[a] - y;
        re[a] += x;
        im[a] += y;
      }
    }
  }
}

/** Returns what reaches the ear, starting RING samples before the sound. */
function weighted(levels, hz) {
  const size = 2 ** Math.ceil(Math.log2(levels.length + 2 * RING));
  const [re, im] = [new Float64Array(size), new Float64Array(size)];
  re.set(levels, RING);
  fft(re, im);
  for (let i = 0; i < size; i++) {
    const place = (Math.min(i, size - i) * hz) / size / stepHz;
    const row = Math.floor(place);
    const gain = (gains[row] + (gains[row + 1] - gains[row]) * (place - row)) / size;
    re[i] *= gain;
    im[i] *= gain;
  }
  fft(im, re);
  return re;
}

/** A `sound_limit.Meter`, for levels in hexadecimal. Without `fromDb` the sound plays in a loop. */
export function reading(hex, hz, fromDb) {
  const levels = hex.match(/..../g).map((word) => parseInt(word.slice(2) + word.slice(0, 2), 16));
  const fall = Math.exp(-1 / hz / fastS);
  const move = (power, sample) => power * fall + 2 * sample ** 2 * (1 - fall);
  let wave = weighted(levels, hz);
  let [power, firstSeen] = [0, 0];
  if (typeof fromDb === "number") {
    [power, firstSeen] = [10 ** (fromDb / 10) / fall ** RING, RING];
  } else {
    const loop = new Float64Array(levels.length);
    wave.forEach((sample, i) => (loop[i % loop.length] += sample));
    wave = loop;
    power = loop.reduce(move, 0) / (1 - fall ** loop.length); // where each round begins and ends
  }
  let highest = 1e-20;
  wave.forEach((sample, i) => {
    power = move(power, sample);
    if (i >= firstSeen) highest = Math.max(highest, power);
  });
  return 10 * Math.log10(highest) + DOUBT_DB;
}
