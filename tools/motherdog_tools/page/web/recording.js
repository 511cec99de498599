// Gets a recording from the microphone or from a file, and has the browser decode it.
import { bundle } from "bundle.js";
import { Mishap } from "status.js";

const { mostMinutes } = bundle.setup.sounds;
const MOST_MB = 300; // the browser decodes only what it holds whole in memory
const HEADER_WAIT_MS = 3000;
const BASS_CUT = { type: "highpass", frequency: 250, Q: -3 }; // lower only shakes her speaker
const TRIM = "Trim it on your phone to the part that you want, and choose it again.";

/** Starts the microphone, and returns a function that stops it and gives the recording. */
export async function startMicrophone() {
  if (!navigator.mediaDevices || !window.MediaRecorder) {
    throw new Mishap("This browser offers no microphone here. Choose a file or a video instead.");
  }
  // An iPhone refuses the microphone to a page that has said that it only plays.
  const session = navigator.audioSession ?? {};
  session.type = "play-and-record";
  // These are made for speech, and would take a bark for noise.
  const audio = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
  const stream = await navigator.mediaDevices.getUserMedia({ audio }).catch(({ name }) => {
    session.type = "playback";
    throw new Mishap(
      name === "NotAllowedError"
        ? "The page may not use the microphone. Allow it in the browser, or choose a file instead."
        : "No microphone answers. Plug one in or close the app that has it, or choose a file.",
    );
  });
  const recorder = new MediaRecorder(stream);
  const recorded = new Promise((resolve) => (recorder.ondataavailable = resolve));
  recorder.start();
  return async () => {
    if (recorder.state !== "inactive") recorder.stop(); // it stops by itself if it is unplugged
    const { data } = await recorded;
    stream.getTracks().forEach((track) => track.stop());
    session.type = "playback";
    return data;
  };
}

/** Hours of sound can be a small file, and would fill the memory. Returns NaN if it cannot tell. */
async function statedSeconds(file) {
  const player = Object.assign(new Audio(), { preload: "metadata" });
  const url = (player.src = URL.createObjectURL(file));
  await new Promise((resolve) => {
    player.onloadedmetadata = player.onerror = resolve;
    setTimeout(resolve, HEADER_WAIT_MS);
  });
  const { duration } = player;
  player.removeAttribute("src");
  player.load();
  URL.revokeObjectURL(url);
  return Number.isFinite(duration) ? duration : NaN;
}

function checkLength(seconds) {
  if (seconds > 60 * mostMinutes) throw new Mishap(`That is over ${mostMinutes} minutes. ${TRIM}`);
}

/** Returns the loudest channel at this rate, without its bass. */
export async function decode(file, hz) {
  if (file.size > MOST_MB * 1e6) throw new Mishap(`That file is over ${MOST_MB} MB. ${TRIM}`);
  checkLength(await statedSeconds(file));
  const sound = await file
    .arrayBuffer()
    .then((bytes) => new OfflineAudioContext(1, 1, hz).decodeAudioData(bytes))
    .catch(() => null);
  if (!sound?.length) {
    throw new Mishap(
      "This browser finds no sound in that. Try another browser, or play it aloud and record it.",
    );
  }
  checkLength(sound.duration);
  const channels = [...Array(sound.numberOfChannels).keys()].map((n) => sound.getChannelData(n));
  const energies = channels.map((wave) => wave.reduce((sum, sample) => sum + sample ** 2, 0));
  const buffer = new AudioBuffer({ length: sound.length, sampleRate: hz });
  buffer.copyToChannel(channels[energies.indexOf(Math.max(...energies))] ?? channels[0], 0);

  const context = new OfflineAudioContext(1, sound.length, hz);
  const source = new AudioBufferSourceNode(context, { buffer });
  const cut = () => new BiquadFilterNode(context, BASS_CUT);
  source.connect(cut()).connect(cut()).connect(context.destination);
  source.start();
  return (await context.startRendering()).getChannelData(0);
}
