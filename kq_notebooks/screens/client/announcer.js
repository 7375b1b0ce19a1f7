// What a screen reader hears of a new frame: the lines that are new, once the screen has come to rest.

const REST_MS = 250;
const MOST_ENTRIES = 8;
const MOST_CHOICES = 5;
const CHOICE = '[data-key^="do:"], .kq-answer';
/** The parts of a screen whose lines are spoken. `data-said` stands for a panel's `role="status"`. */
const SPOKEN = [
  "[data-said]",
  ".kq-prompt",
  ".kq-panel:is(.kq-heading, .kq-turn, .kq-verdicts) > *",
  ".kq-content > p",
].join();

/** The page's one live region. Screen readers miss one that is made together with its words. */
function liveRegion() {
  const known = document.getElementById("kq-live");
  if (known) return known;
  const region = document.createElement("div");
  Object.assign(region, { id: "kq-live", className: "kq-unseen", role: "log", ariaLive: "polite" });
  document.body.append(region);
  // Browsers hide all that lies outside the element that fills the screen.
  document.addEventListener("fullscreenchange", () => {
    const full = document.fullscreenElement;
    if (!full?.contains(document.body)) (full ?? document.body).append(region);
  });
  return region;
}

/**
 * The words of an element, without the controls and the alerts within it.
 * @param {Node} node
 * @returns {string}
 */
function wordsOf(node) {
  if (!(node instanceof Element)) return node.textContent ?? "";
  const isLeftOut = (/** @type {Node} */ child) =>
    child instanceof Element && child.matches("button, input, style, desc, [aria-hidden], [role=alert]");
  const inner = [...node.childNodes].filter((child) => !isLeftOut(child)).map(wordsOf);
  const words = node.ariaLabel ?? (inner.join(" ").trim() || node.getAttribute("title") || "");
  return words.replace(/\s+/g, " ").replace(/ (?=[.,:;])/g, "");
}

export class Announcer {
  #region = liveRegion();
  /** @type {Set<string> | null} */
  #lines = null;
  /** @type {Element[]} */
  #entries = [];
  /** @type {number | undefined} */
  #timer;
  #stamp = "";
  #named = "";
  #wasWorking = false;

  /**
   * @param {HTMLElement} root
   * @param {{ parts: { words?: { choices?: string, done?: string } } }} link
   * @param {{ isPointing: boolean }} chooser
   */
  constructor(root, link, chooser) {
    this.root = root;
    this.link = link;
    this.chooser = chooser;
  }

  /**
   * Call this after each frame. Nothing is said of the first.
   * @param {boolean} hasMoved Whether the position or the picture has changed, so that more may follow.
   */
  shown(hasMoved) {
    if (!this.#lines) {
      this.#news();
    } else if (hasMoved || !this.#timer) {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#speak(), REST_MS);
    }
  }

  /** @param {string} label Of the part of the picture that the keys have reached. */
  name(label) {
    this.#named = label;
    this.shown(true);
  }

  #speak() {
    const lines = [this.#named, ...this.#news()].filter(Boolean);
    this.#timer = undefined;
    this.#named = "";
    // The last word must not be that work is under way when it has ended.
    const isWorking = this.#all("[data-said] progress").length > 0;
    if (this.#wasWorking && !isWorking && !lines.length) {
      const hasFailed = this.#all(".kq-error[role=alert]").length > 0; // which the alert has said
      lines.push(hasFailed ? "" : (this.link.parts.words?.done ?? ""));
    }
    this.#wasWorking = isWorking;
    if (!lines.length) return;
    const paragraph = (/** @type {string} */ textContent) =>
      Object.assign(document.createElement("p"), { textContent, lang: this.root.lang });
    this.#region.replaceChildren(...lines.map(paragraph));
  }

  /** What has happened, how things stand, the choices, and the answer for what is pointed at. */
  #news() {
    const [entries, stamp] = [this.#all(".kq-log > p"), this.root.dataset.stamp ?? ""];
    const isKnown = (/** @type {Element} */ entry) => this.#entries.includes(entry);
    // The log has the newest entry first. After an undo, old entries come back at its end.
    const fresh = entries.slice(0, entries.some(isKnown) ? entries.findIndex(isKnown) : entries.length);
    const happened = fresh.slice(0, MOST_ENTRIES).reverse().map(wordsOf);

    const parts = this.#all(SPOKEN).filter((el) => !el.matches("button, [role=alert], [aria-hidden]"));
    const standing = parts.filter((el) => !el.parentElement?.closest(`${SPOKEN}, .kq-why`)).map(wordsOf);
    // Unasked, a table explains the latest move, which the log has told.
    const why = this.chooser.isPointing || !this.root.querySelector(".kq-log") ? this.#all(".kq-why") : [];
    const choices = this.#choices();
    const lines = new Set([...standing, choices, ...why.map(wordsOf)]);
    if (stamp !== this.#stamp) this.#lines?.delete(choices);
    const news = [...lines].filter((line) => !this.#lines?.has(line));
    [this.#lines, this.#entries, this.#stamp] = [lines, entries, stamp];
    return [...happened, ...news];
  }

  #choices() {
    const choices = this.#all(`.kq-panel :is(${CHOICE}):enabled`).map(wordsOf);
    if (choices.length < 2) return "";
    const heading = this.link.parts.words?.choices?.replace("#", String(choices.length));
    return `${heading} ${choices.slice(0, MOST_CHOICES).join("; ")}${choices.length > MOST_CHOICES ? " …" : ""}`;
  }

  /** @param {string} selector */
  #all(selector) {
    return [...this.root.querySelectorAll(selector)];
  }
}
