// The page at the bench: draws each update, and sends back what the operator chooses.
// Text only ever goes into textContent, so none of it is read as markup.

import { drawCameras, wantedPictures } from "./cameras.js";
import { Link } from "./link.js";
import { play } from "./sounds.js";

const SETTLE_MS = 400; // a click or a key so soon after a new question was meant for the last one
const KEYS = { Enter: "enter", Escape: "esc", ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down" };
const MAIN = { start: "primary", "go-on": "primary", resume: "primary", next: "primary", keep: "primary", success: "success", failure: "failure" };
const STATES = { starting: "Moving", playing: "Running", following: "Following", parking: "Parking", stopped: "Stopped", holding: "Fault", ended: "Ended" };
const TONES = { stopped: "warning", holding: "failure" };
const GETTING_READY = { id: 0, title: "Getting ready", lines: [], choices: [] };
const ENDED = { id: 0, phase: "ended", title: "rig has ended", lines: ["Any results are in its terminal. You can close this page."], choices: [] };

const $ = (id) => document.getElementById(id);
const link = new Link(draw, showLink);
let prompt = GETTING_READY;
let drawn = ""; // the prompt, as JSON
let settledAt = 0;
let settling;
let lastFault = "";

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function showLink(state) {
  document.body.dataset.link = state;
  $("lost").hidden = state !== "lost";
  $("stop").disabled = state !== "open";
  document.querySelector("main").inert = state === "lost";
  if (state === "open") $("log").replaceChildren(); // it is about to be told again
  if (state === "lost") play("fault");
  showTitle();
}

function showTitle() {
  document.title = `${document.body.dataset.link === "lost" ? "No connection" : prompt.title} · rig`;
}

function draw({ screen, log, sounds, ended }, pictures) {
  for (const { text, tone } of log) {
    $("log").prepend(element("li", text, tone));
    if (tone === "fault") lastFault = text;
  }
  $("history").hidden = !$("log").children.length;
  sounds.forEach(play);
  const live = ended ? null : screen;
  drawPrompt(live?.prompt ?? (ended ? ENDED : GETTING_READY));
  $("fault").textContent = lastFault;
  $("fault").hidden = prompt.phase !== "holding";
  drawTime(live?.left_s ?? null);
  drawJoints(live?.joints ?? []);
  $("views").hidden = !live?.cameras.length;
  drawCameras(live?.cameras ?? [], pictures);
  return wantedPictures($("overlay").checked);
}

function drawPrompt(next) {
  if (JSON.stringify(next) === drawn) return;
  const isNew = next.id !== prompt.id;
  [prompt, drawn] = [next, JSON.stringify(next)];
  $("state").textContent = STATES[prompt.phase] ?? "Waiting";
  $("state").className = `pill ${prompt.moving ? "moving" : (TONES[prompt.phase] ?? "")}`;
  $("title").textContent = prompt.title.replace(/(\d+) of (\d+)/g, "$1\u00a0of\u00a0$2");
  $("policy").textContent = prompt.policy ?? "";
  $("lines").replaceChildren(...prompt.lines.map((line) => element("p", line, line.startsWith("Set up:") ? "setup" : "")));
  $("overlay-switch").hidden = !prompt.has_overlay;
  drawChoices();
  $("answers").hidden = !prompt.choices.length;
  $("text").hidden = !prompt.choices.some((choice) => choice.asks_text);
  if (isNew) {
    scrollTo(0, 0);
    $("progress").max = 0.001;
    $("text").value = prompt.text ?? "";
    if (!$("text").hidden) $("text").focus();
  }
  settle();
  showTitle();
}

// Stages, reasons and tasks are the user's own words, and are listed together.
function drawChoices() {
  const listed = element("div", "", "listed");
  $("choices").replaceChildren();
  for (const choice of prompt.choices) (choice.id.includes(":") ? listed : $("choices")).append(control(choice));
  if (listed.children.length) $("choices").append(listed);
}

function control(choice) {
  if (choice.id === "pedal") return element("p", choice.label, "quiet");
  const isOnlyWayOn = choice.id === "show-result" && prompt.choices[0] === choice;
  const tone = isOnlyWayOn ? "primary" : MAIN[choice.id];
  const button = element("button", choice.label, tone ? `main ${tone}` : "");
  button.append(element("kbd", choice.hint));
  button.lastChild.ariaHidden = true;
  button.addEventListener("click", () => {
    button.blur();
    choose(choice);
  });
  return button;
}

// Holds the buttons back for a moment, so that the second half of a double click does nothing.
function settle() {
  const enable = (on) => $("choices").querySelectorAll("button").forEach((each) => (each.disabled = !on));
  enable(false);
  settledAt = performance.now() + SETTLE_MS;
  clearTimeout(settling);
  settling = setTimeout(enable, SETTLE_MS, true);
}

function choose(choice) {
  const text = choice.asks_text ? $("text").value : "";
  link.send({ prompt_id: prompt.id, choice_id: choice.id, text: text.toWellFormed?.() ?? text });
  if (!choice.repeats) settle();
}

function stop() {
  link.send({ prompt_id: prompt.id, choice_id: "stop" });
}

function drawTime(left) {
  $("left").hidden = $("progress").hidden = left === null;
  if (left === null) return;
  $("seconds").textContent = Math.ceil(left - 0.001);
  $("progress").max = Math.max($("progress").max, left);
  $("progress").value = left;
}

function drawJoints(joints) {
  const body = $("joints").querySelector("tbody");
  $("joints").hidden = !joints.length;
  joints.forEach((joint, at) => {
    const row = body.rows[at] ?? body.appendChild($("joint").content.firstElementChild.cloneNode(true));
    const now = `${Math.round(joint.state) || 0}${joint.is_angle ? "°" : "%"}`;
    const texts = [joint.name, null, now, `${Math.round(joint.load_percent)}%`, `${joint.temperature_c} °C`];
    texts.forEach((text, cell) => {
      if (text !== null && row.cells[cell].textContent !== text) row.cells[cell].textContent = text;
    });
    row.classList.toggle("troubled", joint.troubled);
    for (const mark of ["state", "goal"]) {
      const share = (joint[mark] - joint.low) / (joint.high - joint.low || 1);
      row.querySelector(`.${mark}`).style.left = `${100 * Math.min(Math.max(share, 0), 1)}%`;
    }
  });
}

// Stop acts as the finger lands. A click without a pointer comes from a key or a screen reader.
$("stop").addEventListener("pointerdown", stop);
$("stop").addEventListener("click", (event) => event.detail || stop());

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const key = KEYS[event.key] ?? event.key.toLowerCase();
  if (!$("text").hidden && key.length === 1) return $("text").focus();
  const choice = prompt.choices.find((each) => each.keys.includes(key));
  if (key !== " " && !choice) return;
  event.preventDefault();
  if (key === " ") stop();
  else if (choice.repeats || (!event.repeat && performance.now() > settledAt)) choose(choice);
});
// Space must never also press the button that has the focus.
addEventListener("keyup", (event) => event.key === " " && event.preventDefault());

// A phone that sleeps loses its connection. Browsers grant this on loopback, but not over a network.
addEventListener("pointerup", () => navigator.wakeLock?.request("screen").catch(() => {}), { once: true });
