// Live pictures, which come with each update in the sizes that the page has asked for.

const STALE_S = 1;
const MAX_PIXEL_RATIO = 2;

const figures = new Map();

// `cameras` gives each one's name and its picture's age. `pictures` are by name, and may lack some.
export function drawCameras(cameras, pictures) {
  for (const { name, age_s } of cameras) {
    const figure = figures.get(name) ?? addFigure(name);
    const picture = pictures.get(name);
    const age = age_s < STALE_S ? `${age_s.toFixed(1)} s` : `${Math.round(age_s)} s old`;
    const label = figure.querySelector(".age");
    const text = picture ? age : "no picture";
    if (label.textContent !== text) label.textContent = text;
    figure.classList.toggle("stale", !picture || age_s >= STALE_S);
    if (picture) paint(figure.querySelector("canvas"), picture);
  }
}

// What to ask rig for next. A page that nobody sees asks for no picture.
export function wantedPictures(overlay) {
  const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
  const wanted = [...figures].map(([name, figure]) => [name, { width_px: Math.round(ratio * figure.clientWidth), overlay }]);
  return Object.fromEntries(document.hidden ? [] : wanted);
}

function addFigure(name) {
  const figure = document.getElementById("camera").content.firstElementChild.cloneNode(true);
  figure.querySelector(".name").textContent = figure.querySelector("canvas").ariaLabel = name;
  figure.addEventListener("click", () => figure.classList.toggle("large"));
  document.getElementById("cameras").append(figure);
  figures.set(name, figure);
  return figure;
}

function paint(canvas, picture) {
  if (canvas.width !== picture.width || canvas.height !== picture.height) {
    [canvas.width, canvas.height] = [picture.width, picture.height];
  }
  canvas.getContext("2d", { alpha: false }).drawImage(picture, 0, 0);
  picture.close();
}
