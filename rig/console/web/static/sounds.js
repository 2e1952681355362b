// Sounds for someone who is looking at the arm. A browser allows them after a first click or key.

const TUNES_HZ = { soon: [660], start: [660, 990], end: [660, 440], fault: [330, 247, 330, 247] };
const NOTE_S = 0.13;

const button = document.getElementById("sound");
let audio;
let muted = false;

export function play(kind) {
  if (!isOn()) return;
  TUNES_HZ[kind].forEach((frequency, at) => {
    const begin = audio.currentTime + at * NOTE_S;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.5, begin).exponentialRampToValueAtTime(0.01, begin + 1.5 * NOTE_S);
    tone.connect(volume).connect(audio.destination);
    tone.start(begin);
    tone.stop(begin + 1.5 * NOTE_S);
  });
}

function isOn() {
  return !muted && audio?.state === "running";
}

function show() {
  button.ariaPressed = isOn();
  button.textContent = isOn() ? "Sound on" : "Sound off";
}

function allow(event) {
  if (event.type === "click" && event.target === button) muted = isOn();
  audio ??= Object.assign(new AudioContext(), { onstatechange: show });
  audio.resume();
  show();
}

for (const type of ["click", "keydown"]) addEventListener(type, allow);
