// Wood and paper, synthesised, and the switch that silences them.
import { recalled, remember, whenChanged } from "./memory.js";

let audio = null;
let isOn = recalled("sound", true);

function fading(start, seconds, volume) {
  const gain = new GainNode(audio, { gain: volume });
  gain.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + seconds);
  gain.connect(audio.destination);
  return gain;
}

// A struck bar: its note, and a high partial that dies first.
function knock(frequency, { after = 0, seconds = 0.07, volume = 0.3 } = {}) {
  const start = audio.currentTime + after;
  for (const [ratio, share] of [[1, 1], [3.9, 0.3]]) {
    const tone = new OscillatorNode(audio, { frequency: frequency * ratio });
    tone.connect(fading(start, seconds * share, volume * share));
    tone.start(start);
    tone.stop(start + seconds);
  }
}

function rustle(seconds) {
  const buffer = new AudioBuffer({ length: Math.ceil(audio.sampleRate * seconds), sampleRate: audio.sampleRate });
  buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1), 0);
  const noise = new AudioBufferSourceNode(audio, { buffer });
  const band = new BiquadFilterNode(audio, { type: "bandpass", frequency: 2400 });
  noise.connect(band).connect(fading(audio.currentTime, seconds, 0.35));
  noise.start();
}

const notes = (frequencies, gap, seconds) => frequencies.forEach((note, i) => knock(note, { after: i * gap, seconds }));

const SOUNDS = {
  tile: () => knock(620 + 80 * Math.random()),
  shuffle: () => notes([700, 560, 660, 600], 0.04, 0.05),
  paper: () => rustle(0.14),
  refusal: () => notes([190, 150], 0.11, 0.12),
  turn: () => notes([523, 784], 0.13, 0.4),
  tick: () => knock(1100, { seconds: 0.04, volume: 0.2 }),
  win: () => notes([523, 659, 784, 1047], 0.12, 0.5),
  bell: () => notes([880], 0, 1.6),
  chime: () => notes([784, 659, 523], 0.3, 1.6),
  end: () => notes([523, 392], 0.18, 0.5),
};

export function sound(name) {
  if (!isOn) return;
  if (audio?.state === "running") return SOUNDS[name]();
  // A page that nobody has touched may be allowed by a gesture on the one before. If not, it
  // stays silent rather than ring at the next touch.
  const askedAt = Date.now();
  if (name === "turn") wake()?.then(() => Date.now() - askedAt < 1000 && SOUNDS[name]());
}

export const isSilenced = () => isOn && audio?.state !== "running";

// Browsers allow sound only after a gesture.
function wake() {
  if (isOn && window.AudioContext) return (audio ??= new AudioContext()).resume();
}
for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, wake, true);

// Only tables have the switch.
const button = document.getElementById("sound");
const label = () => button && (button.textContent = isOn ? gettext("Son On") : gettext("Son Off"));
button?.addEventListener("click", () => {
  remember("sound", (isOn = !isOn));
  label();
  wake();
  sound("tile");
});
whenChanged("sound", () => {
  isOn = recalled("sound", true);
  label();
});
label();
