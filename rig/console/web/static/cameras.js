// Live pictures. Each camera asks for the next once it has drawn the last, so a slow link skips some.

const PERIOD_MS = 100;
const STALE_S = 1;
const TIMEOUT_MS = 5000;

const cameras = new Map();
let wanted = [];
let isOverlaid = () => false;

// Shows these cameras. One that is no longer named keeps its last picture, which grows old.
export function showCameras(names, overlaid) {
  [wanted, isOverlaid] = [names, overlaid];
  for (const name of names) {
    if (!cameras.has(name)) follow(name);
  }
  cameras.forEach(showAge);
}

function showAge({ figure, takenAt }) {
  const age = (performance.now() - takenAt) / 1000;
  const text = age < STALE_S ? `${age.toFixed(1)} s` : `${Math.round(age)} s old`;
  figure.querySelector(".age").textContent = Number.isFinite(age) ? text : "no picture";
  figure.classList.toggle("stale", age >= STALE_S);
}

async function follow(name) {
  const figure = document.getElementById("camera").content.firstElementChild.cloneNode(true);
  const camera = { figure, takenAt: -Infinity };
  cameras.set(name, camera);
  figure.querySelector(".name").textContent = figure.querySelector("canvas").ariaLabel = name;
  figure.addEventListener("click", () => figure.classList.toggle("large"));
  document.getElementById("cameras").append(figure);
  for (;;) {
    const pause = new Promise((resolve) => setTimeout(resolve, PERIOD_MS));
    // A picture that fails to come shows in the age of the last one.
    if (wanted.includes(name) && !document.hidden) await refresh(name, camera).catch(() => {});
    await pause;
  }
}

async function refresh(name, camera) {
  const askedAt = performance.now();
  const url = `picture?camera=${encodeURIComponent(name)}${isOverlaid(name) ? "&overlay" : ""}`;
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  const picture = await createImageBitmap(await response.blob());
  const canvas = camera.figure.querySelector("canvas");
  if (canvas.width !== picture.width || canvas.height !== picture.height) {
    [canvas.width, canvas.height] = [picture.width, picture.height];
  }
  canvas.getContext("2d").drawImage(picture, 0, 0);
  picture.close();
  camera.takenAt = askedAt - 1000 * response.headers.get("Picture-Age");
}
