// The connection to rig. An update is some JPEGs and then JSON, and the next comes once `onUpdate`
// has drawn it and returned the pictures that it wants. The
// state is "connecting", "open", "lost" or "ended".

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
    if (this.#state === "open") this.#socket.send(JSON.stringify({ reply }));
  }

  #connect() {
    this.#socket = new WebSocket(new URL("updates", location.href).href.replace("http", "ws"));
    const jpegs = [];
    this.#socket.onmessage = ({ data }) => (data instanceof Blob ? jpegs.push(data) : this.#take(JSON.parse(data), jpegs.splice(0)));
    this.#socket.onclose = () => this.#drop("lost");
    this.#watch(2 * SILENCE_MS);
  }

  async #take(update, jpegs) {
    const socket = this.#socket;
    this.#watch(SILENCE_MS);
    const pictures = await Promise.all(jpegs.map((jpeg) => createImageBitmap(jpeg).catch(() => null)));
    if (!socket.onmessage) return; // it was dropped meanwhile
    this.#become("open");
    const wanted = this.onUpdate(update, new Map(update.pictures.map((name, at) => [name, pictures[at]])));
    if (update.ended) this.#drop("ended");
    else socket.send(JSON.stringify({ drawn: wanted }));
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
