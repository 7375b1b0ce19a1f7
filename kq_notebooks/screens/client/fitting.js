// Fits a sheet, which is a slide or what a room's projector shows, to the wall. wall.css lays it out.
// Its picture stands beside the words. Those are as large as fits, in one column or two, or else go on to another page.

const WALL = "(orientation: landscape) and (min-width: 700px)";
const LEAST_PX = 13.05;
/** A screen that is worked with keeps its size of type, so that nothing moves under the hand. */
const WORKED_WITH = ".kq-picture:is(.kq-bench *, .kq-stand *, .kq-table *)";
/** Sizes of type, against the least. Above the ample one, part of the spare room is left as air. */
const [AMPLE, LARGEST, SHARE_TAKEN] = [1.25, 3.5, 0.8];
/** A still that is broader than this stays between the words, where it has the wall's whole width. */
const BROADEST_ASIDE = 1.7;

/** @param {Element} el */
export const isOnWall = (el) => Boolean(el.closest(".kq-slides, .kq-wall")) && matchMedia(WALL).matches;

/**
 * The least size of words in pixels. On a wall it is 22 at 1280 × 720, and in proportion on any other.
 * @param {Element} el
 */
export const leastPx = (el) =>
  isOnWall(el) ? Math.max(LEAST_PX, Math.min(innerWidth / 58, innerHeight / 32.6)) : LEAST_PX;

export class Fitting {
  page = 0;
  pages = 1;
  /** @type {HTMLElement | null} */
  #sheet = null;
  /** @type {Element | null} */
  #news = null;
  /** @type {Element | null} What was used last. It stays in view when it moves to another page. */
  #touched = null;
  #heading = "";
  #frame = 0;
  #pager = Object.assign(document.createElement("button"), { className: "kq-continued" });
  #watcher = new MutationObserver((changes) => this.#changed(changes));

  constructor() {
    this.#pager.addEventListener("click", () => this.turnTo((this.page + 1) % this.pages));
    addEventListener("resize", () => this.#fitSoon());
    document.addEventListener("load", () => this.#fitSoon(), true);
    document.fonts.addEventListener("loadingdone", () => this.#fitSoon());
    for (const type of ["pointerdown", "input"]) {
      addEventListener(type, ({ target }) => {
        const el = /** @type {Element} */ (target);
        this.#touched = el.closest(".kq-aside")
          ? el.closest(".kq-bench, .kq-map-lesson")
          : el.closest(".kq-panel, .kq-control");
      });
    }
    // Whatever scrolls the sheet, such as the browser's search, ends on a whole page.
    addEventListener("scroll", () => this.#snap(), true);
    addEventListener("focusin", ({ target }) => this.#reveal(/** @type {Element} */ (target)));
  }

  /**
   * Keep this sheet fitted from now on, and let go of the last.
   * @param {HTMLElement | null} sheet
   */
  show(sheet) {
    if (sheet === this.#sheet) return;
    this.#watcher.disconnect();
    this.#pager.remove();
    this.#sheet?.classList.remove("kq-sheet");
    this.#chooseCharts("(max-width: 599px)");
    [this.#sheet, this.page] = [sheet, 0];
    if (!sheet) return;
    sheet.classList.add("kq-sheet");
    this.#watcher.observe(sheet, {
      subtree: true,
      childList: true,
      attributeFilter: ["open", "hidden", "data-shape"],
    });
    this.#fit();
  }

  /**
   * Returns whether there is such a page.
   * @param {number} page
   */
  turnTo(page) {
    if (!this.#sheet || page < 0 || page >= this.pages) return false;
    this.page = page;
    this.#sheet.scrollTo(page * this.#pageWidth(this.#sheet), 0);
    this.#pager.textContent = `${page + 1} / ${this.pages} ${page + 1 < this.pages ? "›" : "↺"}`;
    return true;
  }

  /** @param {MutationRecord[]} changes */
  #changed(changes) {
    const outsidePictures = changes.filter(({ target }) => !target.parentElement?.closest(".kq-stage"));
    for (const { target, addedNodes, attributeName } of outsidePictures) {
      for (const el of attributeName === "open" ? [target] : addedNodes) {
        if (el instanceof Element)
          this.#news = el.querySelector(".kq-exercise .kq-bars, .kq-solution") ?? this.#news;
      }
    }
    if (outsidePictures.length) this.#fitSoon();
  }

  #snap() {
    if (this.#sheet && this.pages > 1)
      this.turnTo(Math.round(this.#sheet.scrollLeft / this.#pageWidth(this.#sheet)));
  }

  #fitSoon() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#fit());
  }

  #fit() {
    const sheet = this.#sheet;
    if (!sheet) return;
    this.#chooseCharts(`(max-width: 599px), ${WALL}`);
    // Each fit starts from the same layout. Otherwise a sheet that only just fits flips between two for ever.
    sheet.classList.remove("kq-apart");
    const hasAside = this.#setAside(sheet);
    const heading = sheet.querySelector("h1, h2")?.textContent ?? "";
    const largest = sheet.querySelector(WORKED_WITH) ? 1 : LARGEST;
    const single = this.#largestSize(sheet, 1, largest);
    if (sheet.classList.toggle("kq-apart", !single && largest === 1)) this.#setAside(sheet);
    const pagesBefore = this.pages;
    const double = single || hasAside ? 0 : this.#largestSize(sheet, 2, largest);
    const size = Math.max(single, double, 1);
    this.#fits(sheet, double ? 2 : 1, Math.min(size, AMPLE + (size - AMPLE) * SHARE_TAKEN));

    this.pages = isOnWall(sheet) ? Math.max(1, Math.round(sheet.scrollWidth / this.#pageWidth(sheet))) : 1;
    if (this.pages === 1) this.#pager.remove();
    else if (!this.#pager.isConnected) sheet.closest("main.kq-root, body")?.append(this.#pager);
    this.turnTo(heading === this.#heading ? Math.min(this.page, this.pages - 1) : 0);
    const wanted = this.#news ?? (this.pages !== pagesBefore && this.#touched);
    if (wanted && heading === this.#heading) this.#reveal(wanted);
    [this.#heading, this.#news] = [heading, null];
  }

  /**
   * A chart's layout for phones has the largest words for its width, so the wall takes that too.
   * @param {string} media
   */
  #chooseCharts(media) {
    for (const source of this.#sheet?.querySelectorAll("source") ?? [])
      if (source.media !== media) source.media = media;
  }

  /**
   * Put a picture beside the words, and return whether there is one.
   * @param {HTMLElement} sheet
   */
  #setAside(sheet) {
    const images = /** @type {HTMLImageElement[]} */ ([...sheet.querySelectorAll("figure img")]);
    const image = images.find(
      (each) => each.matches("picture > *") || each.naturalWidth < BROADEST_ASIDE * each.naturalHeight,
    );
    const aside = sheet.querySelector(".kq-picture, .kq-qr") ?? image;
    for (const el of sheet.querySelectorAll(".kq-aside")) el.classList.toggle("kq-aside", el === aside);
    aside?.classList.add("kq-aside");
    if (image?.naturalHeight)
      image.style.setProperty("--kq-aspect", `${image.naturalWidth / image.naturalHeight}`);
    sheet.style.setProperty(
      "--kq-beside",
      aside ? `${aside.getBoundingClientRect().width}px + 2.5vw` : "0px",
    );
    return Boolean(aside);
  }

  /**
   * The largest size of type at which all fits on one page, or 0 if even the least does not.
   * @param {HTMLElement} sheet
   * @param {number} columns
   * @param {number} largest
   */
  #largestSize(sheet, columns, largest) {
    let [low, high] = [1, largest];
    if (!this.#fits(sheet, columns, low)) return 0;
    while (high - low > 0.07) {
      const middle = (low + high) / 2;
      if (this.#fits(sheet, columns, middle)) low = middle;
      else high = middle;
    }
    return low;
  }

  /**
   * @param {HTMLElement} sheet
   * @param {number} columns
   * @param {number} size
   */
  #fits(sheet, columns, size) {
    sheet.dataset.columns = `${columns}`;
    sheet.style.setProperty("--kq-size", `${size}`);
    sheet.classList.toggle("kq-enlarged", size > 1);
    return sheet.scrollWidth <= sheet.clientWidth + 1 && sheet.scrollHeight <= sheet.clientHeight + 1;
  }

  /** @param {HTMLElement} sheet */
  #pageWidth(sheet) {
    const { columnGap, paddingLeft } = getComputedStyle(sheet);
    return sheet.clientWidth - 2 * Number.parseFloat(paddingLeft) + Number.parseFloat(columnGap);
  }

  /** @param {Element} el */
  #reveal(el) {
    const sheet = this.#sheet;
    if (!sheet?.contains(el) || this.pages === 1 || el.closest(".kq-aside") || el.matches(".kq-root")) return;
    const left = el.getBoundingClientRect().left - sheet.getBoundingClientRect().left + sheet.scrollLeft;
    this.turnTo(Math.floor(left / this.#pageWidth(sheet)));
  }
}
