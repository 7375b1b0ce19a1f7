// The browser's half of wire.py. Any message can be lost, so it notices a missing answer, and carries on after a cut.

const PATIENCE_MS = 2500;
const MOST_UNANSWERED = 50;

export class Link {
  parts = {};
  #number = null;
  #awaited = null; // a timer, for as long as an answer is due
  #asksForWhole = false;
  #held = new Map();
  #ticking = null;
  #waiting = [];
  #unanswered = []; // what the user has done and Python has not yet confirmed, to be sent again after a cut
  #wasSilent = false;

  /** `show` gets the names of the parts that have changed, and `silent` whether answers are missing. */
  constructor(post, show, silent) {
    Object.assign(this, { post, show, silent });
  }

  /** Pointing, dragging and typing come faster than answers, so meanwhile only the latest of each is kept. */
  send(event) {
    event.stamp = this.parts.stamp;
    const isMinor = event.kind === "point" || event.value?.done === false || (event.kind === "set" && event.value !== null);
    if (isMinor && this.#awaited) return void this.#held.set(event.kind === "set" ? event.key : "", event);
    this.#held.delete("");
    this.#release();
    this.#post(event);
  }

  receive({ n, base, parts, done }) {
    this.#unanswered.splice(0, this.#unanswered.findIndex(({ id }) => id === done) + 1);
    if (base !== null && base !== this.#number) return this.#asksForWhole || this.hello();
    this.#awaited = void clearTimeout(this.#awaited);
    this.#asksForWhole = false;
    this.silent(false);
    const gone = base === null ? Object.keys(this.parts) : [];
    for (const name of gone) delete this.parts[name];
    for (const [name, part] of Object.entries(parts)) part === null ? delete this.parts[name] : (this.parts[name] = part);
    this.#number = n;
    const changed = new Set([...gone, ...Object.keys(parts)]);
    if (changed.size) this.show(changed, base === null);
    this.#windUp(changed.has("stamp") || changed.has("tick"));
    if (base === null || this.#wasSilent) this.#unanswered.forEach((event) => this.#post(event));
    this.#wasSilent = false;
    this.#release();
    if (!this.#unanswered.length) for (const goOn of this.#waiting.splice(0)) goOn();
  }

  /** Send an event, and wait until all is answered. */
  ask(event) {
    const answer = this.answered();
    this.send(event);
    return answer;
  }

  answered() {
    return new Promise((goOn) => this.#waiting.push(goOn));
  }

  hello() {
    this.#asksForWhole = true;
    this.#post({ kind: "hello" });
  }

  /** Its answer shows whether the other side is there, and whether anything was missed. */
  ping({ patiently } = {}) {
    patiently ? this.post({ kind: "ping" }) : this.#post({ kind: "ping" });
  }

  stop() {
    clearTimeout(this.#awaited);
    clearTimeout(this.#ticking);
  }

  #post(message) {
    if (!message.id && ["click", "set", "stroke"].includes(message.kind) && message.value?.done !== false) {
      message.id = Math.random().toString(36);
      this.#unanswered = [...this.#unanswered, message].slice(-MOST_UNANSWERED);
    }
    this.#awaited ??= setTimeout(() => {
      this.#awaited = null;
      this.#asksForWhole = false;
      this.silent((this.#wasSilent = true));
      this.ping();
    }, PATIENCE_MS);
    this.post(message);
  }

  #release() {
    for (const event of this.#held.values()) this.#post(event);
    this.#held.clear();
  }

  /** Each answer winds the tick up again, so one that is lost does not stop the bots. */
  #windUp(afresh) {
    if (afresh) this.#ticking = void clearTimeout(this.#ticking);
    if (this.parts.tick === undefined) return;
    this.#ticking ??= setTimeout(async () => {
      const mine = this.#ticking;
      await this.whenStill(); // a bot lets the last piece arrive
      if (mine !== this.#ticking) return;
      this.#ticking = null;
      this.send({ kind: "tick" });
    }, this.parts.tick);
  }
}
