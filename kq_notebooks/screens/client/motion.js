// Pieces move from one frame to the next. The new frame is already in place, so nothing waits for them.

import { make } from "./dom.js";

const WAIT_MS = 40; // the new frame is painted first, with the pieces where they start
const SLIDE_MS = 450;
const COUNT_MS = 170;
const LONGEST_MS = 2200;
const ENTRANCES = {
  flip: [{ scale: "0 1" }, { scale: "0 1", offset: 0.25 }, { scale: "1 1" }],
  pop: [{ scale: 0.2, opacity: 0 }, { scale: 1.15, opacity: 1, offset: 0.7 }, { scale: 1 }],
};

export class Motion {
  #places = new Map();
  #waiting = new Map(); // for each piece that is about to move, the function that starts it
  #started = Promise.resolve();
  #running = new Set();

  constructor(stage, layer) {
    Object.assign(this, { stage, layer });
  }

  /** Settles when the pieces stand still. */
  get done() {
    return this.#started.then(() => Promise.allSettled([...this.#running].map((animation) => animation.finished)));
  }

  skip() {
    for (const piece of this.#waiting.keys()) piece.removeAttribute("style");
    this.#waiting.clear();
    for (const animation of this.#running) animation.cancel();
  }

  /** After the layer has changed. `height` is the picture's, and `scale` its pixels to a unit. */
  play(isWanted, height, scale) {
    const before = this.#places;
    const pixels = ([x, y]) => `${x * scale}px ${y * scale}px`;
    this.#places = new Map();
    const waiting = new Map();
    const isMoving = isWanted && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.skip();
    this.#waiting = waiting;
    for (const piece of this.layer.querySelectorAll("[data-piece]")) {
      const { at, via, counts, entrance } = (piece.motion ??= JSON.parse(piece.dataset.motion));
      const from = before.get(piece.dataset.piece);
      this.#places.set(piece.dataset.piece, at);
      if (!isMoving) continue;
      const corner = pixels([at[0], height + at[1]]);
      if (from && apart(from, at) > 1) {
        const isDriven = via.length > 1 && apart(from, via[0]) < Math.max(12, apart(via[0], via[1]));
        const way = isDriven ? [from, ...via.slice(1, -1), at] : [from, at];
        const duration = isDriven ? Math.min(LONGEST_MS, Math.max(SLIDE_MS, COUNT_MS * (way.length - 1))) : SLIDE_MS;
        const frames = way.map(([x, y]) => ({ translate: pixels([x - at[0], y - at[1]]) }));
        piece.style.translate = `${from[0] - at[0]}px ${from[1] - at[1]}px`;
        waiting.set(piece, () => {
          const actor = this.#act(piece, frames, { duration, easing: isDriven ? "linear" : "ease-in-out" });
          if (isDriven && counts.length) count(actor, corner, counts, duration);
        });
      } else if (!from && entrance) {
        piece.style.visibility = "hidden";
        waiting.set(piece, () => (this.#act(piece, ENTRANCES[entrance], { duration: 700, easing: "ease-out" }).style.transformOrigin = corner));
      }
    }
    if (waiting.size) this.#started = this.#startSoon(waiting);
  }

  async #startSoon(waiting) {
    await new Promise((resolve) => setTimeout(resolve, WAIT_MS));
    for (const [piece, start] of waiting) {
      piece.removeAttribute("style");
      start();
    }
    waiting.clear();
  }

  /** A copy moves in the piece's place. It has an element of its own, so the rest is not painted again. */
  #act(piece, frames, timing) {
    const actor = make("div", "kq-actor", this.stage);
    actor.appendChild(this.layer.cloneNode()).append(piece.cloneNode(true));
    piece.style.visibility = "hidden";
    const animation = actor.animate(frames, timing);
    this.#running.add(animation);
    const cancel = animation.cancel.bind(animation);
    animation.onfinish = animation.cancel = () => {
      cancel();
      actor.remove();
      piece.style.visibility = "";
      this.#running.delete(animation);
    };
    animation.finished.catch(() => {});
    return actor;
  }
}

const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** A counter rides above the piece. Its numbers are a column that moves up by one at each square. */
function count(actor, corner, counts, duration) {
  const counter = make("div", "kq-counter", actor);
  counter.style.translate = corner;
  const numbers = make("div", "", counter);
  for (const each of counts) make("div", "", numbers).textContent = each;
  const last = `0 ${(-100 * (counts.length - 1)) / counts.length}%`;
  if (counts.length > 1) numbers.animate({ translate: ["0 0", last] }, { duration, easing: `steps(${counts.length}, jump-none)` });
}
