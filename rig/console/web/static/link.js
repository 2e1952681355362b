// The connection to rig. Its state is "connecting", "open", "lost" or "ended".

const SILENCE_MS = 1500; // rig sends ten updates a second
const RETRY_MS = 500;

export class Link {
  #socket;
  #silence;
  #state = "connecting";

  constructor(onUpdate, onState) {
    this.onUpdate = onUpdate;
    this.onState = onState;
    this.#connect();
  }

  // A reply is never kept for later, when it might no longer be meant.
  send(reply) {
    if (this.#state === "open") this.#socket.send(JSON.stringify(reply));
  }

  #connect() {
    this.#socket = new WebSocket(new URL("updates", location.href).href.replace("http", "ws"));
    this.#socket.onmessage = (message) => this.#take(JSON.parse(message.data));
    this.#socket.onclose = () => this.#drop("lost");
    this.#watch(2 * SILENCE_MS);
  }

  #take(update) {
    this.#watch(SILENCE_MS);
    this.#become("open");
    this.onUpdate(update);
    if (update.ended) this.#drop("ended");
    else this.#socket.send("drawn");
  }

  #watch(ms) {
    clearTimeout(this.#silence);
    this.#silence = setTimeout(() => this.#drop("lost"), ms);
  }

  #drop(state) {
    clearTimeout(this.#silence);
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#become(state);
    if (state === "lost") setTimeout(() => this.#connect(), RETRY_MS);
  }

  #become(state) {
    if (state !== this.#state) this.onState((this.#state = state));
  }
}
