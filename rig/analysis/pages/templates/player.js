// Plays an episode's cameras together, and seeks with the slider or on the traces.
for (const player of document.querySelectorAll(".player")) {
  const videos = [...player.querySelectorAll("video")];
  const [button, slider, clock, traces, cursor] =
    ["button", "input", "output", ".traces", ".now"].map((part) => player.querySelector(part));
  const fps = Number(player.dataset.fps), last = Number(slider.max);
  const timeOf = (video, frame) => Number(video.dataset.start) + (frame + 0.5) / fps;
  const working = () => videos.filter((video) => !video.error);
  let playing = false;

  const mark = (frame) => {
    slider.value = frame;
    cursor.style.left = `${(100 * slider.value) / (last + 1)}%`;
    clock.value = `${(slider.value / fps).toFixed(1)} of ${((last + 1) / fps).toFixed(1)} s`;
  };
  const seek = (frame) => {
    mark(frame);
    for (const video of working()) video.currentTime = timeOf(video, Number(slider.value));
  };
  const follow = () => {
    const [lead, ...others] = working();
    if (!playing || !lead) return play(false);
    const frame = Math.floor((lead.currentTime - lead.dataset.start) * fps);
    // The file may go on with the next episode.
    if (frame >= last || lead.ended) return play(false), seek(last);
    mark(frame);
    for (const video of others) {
      const due = timeOf(video, frame);
      if (!video.seeking && Math.abs(video.currentTime - due) > 0.2) video.currentTime = due;
    }
    requestAnimationFrame(follow);
  };
  const play = (on) => {
    playing = on;
    button.textContent = on ? "Pause" : "Play";
    if (on) seek(slider.value >= last ? 0 : slider.value);
    for (const video of working()) on ? video.play().catch(() => {}) : video.pause();
    if (on) requestAnimationFrame(follow);
  };
  const point = (event) => {
    const box = traces.getBoundingClientRect();
    seek(Math.floor(((event.clientX - box.left) / box.width) * (last + 1)));
  };

  button.addEventListener("click", () => play(!playing));
  slider.addEventListener("input", () => seek(slider.value));
  traces.addEventListener("click", point);
  traces.addEventListener("pointermove", (event) => event.buttons && point(event));
  for (const video of videos) {
    const lament = () => video.nextElementSibling.append(": this video is missing, or this browser cannot play it");
    if (video.error) lament();
    video.addEventListener("error", lament);
    video.addEventListener("click", () => play(!playing));
    video.addEventListener("dblclick", () => document.fullscreenElement ? document.exitFullscreen() : video.requestFullscreen?.());
  }
  player.closest("details")?.addEventListener("toggle", ({ target }) => {
    if (target.open) for (const video of videos) video.preload = "auto";
    else play(false);
  });
  mark(0);
}
