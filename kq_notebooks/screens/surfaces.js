// The browser's half of surfaces.py. It knows no game: it shows what it is sent and reports what is done.

const SVG = "http://www.w3.org/2000/svg";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const POINTING_PAUSE_MS = 35;
const POINTING_REACH = 14;

function make(tag, className, parent) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

const rootOf = (el) => el.closest(".kq-root");

/** Keep JupyterLab's shortcuts out of the whole table, and give it its own. */
function adoptRoot(el) {
  const root = rootOf(el);
  if (!root || root.dataset.lmSuppressShortcuts) return;
  root.dataset.lmSuppressShortcuts = "true";
  root.tabIndex = -1;
  root.addEventListener("keydown", (event) => {
    const named = event.key === "Enter" && event.target.closest(".kq-submits");
    if (named) named.nextElementSibling.click();
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("[type=text], select")) return;
    const key = CSS.escape(event.key.toLowerCase());
    const button = root.querySelector(`[data-hotkey="${key}"], .kq-hotkey-${key}`);
    if (button && !button.disabled) {
      event.preventDefault();
      button.click();
    }
  });
  root.addEventListener("pointerdown", () => delete root.dataset.keyboard, true);
  root.addEventListener("keydown", () => (root.dataset.keyboard = "true"), true);
}

/** Replace an element's content without dropping the keyboard's focus out of the table. */
function refill(el, fill) {
  const root = rootOf(el);
  const key = el.contains(document.activeElement) ? (document.activeElement.dataset.key ?? "") : undefined;
  fill();
  if (!root || (key === undefined && document.activeElement !== root)) return;
  const same = key?.startsWith("show:") && el.querySelector(`[data-key="${CSS.escape(key)}"]`);
  const next = el.querySelector("[data-secret]") || (root.dataset.keyboard && (same || el.querySelector("[data-primary]")));
  (next || root).focus({ preventScroll: !next });
}

/** What was typed into a masked field. It travels once, in the key of the button beside it, and is in no widget's state. */
function takeSecret(field) {
  if (!field?.matches("[data-secret]")) return "";
  const typed = field.value;
  field.value = "";
  return typed;
}

/** Report clicks on [data-key] and pointing at [data-point]. Returns the function that reports pointing. */
function listen(model, el) {
  const send = (kind, key) => model.send({ kind, key, stamp: model.get("frame").stamp });
  let wanted = "", sent = "", timer = null;
  function flush() {
    timer = wanted === sent ? null : setTimeout(flush, POINTING_PAUSE_MS);
    if (timer) send("point", (sent = wanted));
  }
  function point(key) {
    wanted = key ?? "";
    if (!timer) flush();
  }
  model.on("change:frame", () => (wanted = sent = ""));
  el.addEventListener("click", (event) => {
    const button = event.target.closest("[data-key]");
    const key = button && button.dataset.key + takeSecret(button.previousElementSibling);
    if (key === "fullscreen") document.fullscreenElement ? document.exitFullscreen() : rootOf(el).requestFullscreen();
    else if (key) send(event.detail > 1 && !key.startsWith("show:") ? "double" : "click", key);
  });
  el.addEventListener("focusin", (event) => event.target.dataset.point && point(event.target.dataset.point));
  el.addEventListener("pointerleave", () => point(""));
  return point;
}

function renderPanel(model, el) {
  const point = listen(model, el);
  el.addEventListener("pointermove", (event) => point(event.target.closest("[data-point]")?.dataset.point));
  el.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS) || event.target.matches("input")) return;
    const buttons = [...el.querySelectorAll("button")];
    const [x, y] = ARROWS[event.key];
    buttons[buttons.indexOf(event.target) + x - y]?.focus();
    event.preventDefault();
  });
  const template = document.createElement("template");
  function show() {
    template.innerHTML = model.get("frame").html;
    refill(el, () => paint(el, [...template.content.children].map((part) => part.outerHTML)));
    const stamp = String(model.get("frame").stamp);
    const current = el.dataset.stamp !== stamp && el.querySelector("[data-current]");
    if (current) {
      const [top, bottom] = [current.offsetTop, current.offsetTop + current.offsetHeight];
      el.scrollTop = Math.min(top, Math.max(el.scrollTop, bottom - el.clientHeight));
    }
    el.dataset.stamp = stamp;
  }
  // A panel in which no move can be made lets the picture and the dice reach the screen first.
  const patient = () => el.matches(".kq-log, .kq-side") && !document.hidden;
  model.on("change:frame", () => (patient() ? requestAnimationFrame(() => setTimeout(show, 20)) : show()));
  show();
}

/** Make these elements the content of a layer or panel. Those already there stay, so that the browser repaints little. */
function paint(layer, elements = []) {
  const wanted = new Set(elements);
  for (const child of [...layer.children]) if (!wanted.has(child.markup)) child.remove();
  elements.forEach((markup, index) => {
    const there = layer.children[index];
    if (there?.markup === markup) return;
    (there ?? layer).insertAdjacentHTML(there ? "beforebegin" : "beforeend", markup);
    layer.children[index].markup = markup;
  });
  while (layer.children.length > elements.length) layer.lastChild.remove();
}

function renderPicture(model, el) {
  const stage = make("div", "kq-stage", el);
  const background = Object.assign(make("img", "kq-background", stage), { alt: "", draggable: false });
  const [layer, overlay] = [1, 2].map(() => stage.appendChild(document.createElementNS(SVG, "svg")));
  const spots = make("div", "kq-spots", stage);
  const point = listen(model, el);
  const backdrop = () => model.get("backdrop");
  let timer, fitted, cursor = null;
  el.tabIndex = 0;
  el.role = "group";

  function fit() {
    fitted = String(model.get("frame").view);
    const [width, height] = backdrop().size;
    const [left, bottom, right, top] = model.get("frame").view ?? [0, 0, width, height];
    const scale = Math.min(el.clientWidth / (right - left), el.clientHeight / (top - bottom));
    const offset = (room, whole, middle) =>
      whole < room ? (room - whole) / 2 : Math.min(0, Math.max(room - whole, room / 2 - middle));
    Object.assign(stage.style, {
      width: `${width * scale}px`,
      height: `${height * scale}px`,
      left: `${offset(el.clientWidth, width * scale, ((left + right) / 2) * scale)}px`,
      bottom: `${offset(el.clientHeight, height * scale, ((bottom + top) / 2) * scale)}px`,
    });
  }

  function showBackdrop() {
    const { svg, size, label } = backdrop();
    el.ariaLabel = label;
    el.style.setProperty("--kq-aspect", size[0] / size[1]);
    if (svg) background.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    for (const each of [layer, overlay]) each.setAttribute("viewBox", `0 ${-size[1]} ${size[0]} ${size[1]}`);
    cursor = null;
    fit();
  }

  function showFrame() {
    const frame = model.get("frame");
    const [width, height] = backdrop().size;
    const percent = (length, whole) => `${(100 * length) / whole}%`;
    paint(layer, frame.layer);
    refill(spots, () => {
      spots.replaceChildren();
      for (const { key, label, box: [left, bottom, right, top] } of frame.spots ?? []) {
        const button = Object.assign(make("button", "kq-spot", spots), { ariaLabel: label, tabIndex: -1 });
        Object.assign(button.dataset, { key, point: key });
        Object.assign(button.style, {
          left: percent(left, width),
          bottom: percent(bottom, height),
          width: percent(right - left, width),
          height: percent(top - bottom, height),
        });
      }
    });
    if (String(frame.view) !== fitted) fit();
    el.dataset.stamp = frame.stamp;
    clearTimeout(timer);
    if (frame.tick != null) timer = setTimeout(() => model.send({ kind: "tick", stamp: frame.stamp }), frame.tick);
  }

  /** The index of the probe with the least cost, given its offset from (x, y). */
  function cheapest(x, y, cost, most) {
    let best = null;
    backdrop().probes.forEach(([px, py], index) => {
      const its = cost(px - x, py - y);
      if (its < most) [best, most] = [index, its];
    });
    return best;
  }

  function pointAt(event) {
    const box = stage.getBoundingClientRect();
    const scale = box.width / backdrop().size[0];
    const [x, y] = [(event.clientX - box.left) / scale, (box.bottom - event.clientY) / scale];
    cursor = cheapest(x, y, Math.hypot, POINTING_REACH);
    point(event.target.dataset.point ?? (cursor === null ? "" : `probe:${cursor}`));
  }

  el.addEventListener("pointermove", pointAt);
  el.addEventListener("pointerdown", pointAt);
  el.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && cursor !== null) {
      model.send({ kind: "click", key: `probe:${cursor}`, stamp: model.get("frame").stamp });
    }
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [dx, dy] = ARROWS[event.key];
    const [x, y] = backdrop().probes[cursor] ?? model.get("frame").home ?? [0, 0];
    const ahead = (ox, oy) => ox * dx + oy * dy;
    const cost = (ox, oy) => (ahead(ox, oy) > 0 ? Math.hypot(ox, oy) ** 2 / ahead(ox, oy) : Infinity);
    cursor = cheapest(x, y, cost, Infinity) ?? cursor;
    if (cursor !== null) point(`probe:${cursor}`);
  });

  model.on("change:backdrop", showBackdrop);
  model.on("change:frame", showFrame);
  model.on("change:overlay", () => paint(overlay, model.get("overlay")));
  showBackdrop();
  showFrame();
  paint(overlay, model.get("overlay"));
  const resizing = new ResizeObserver(fit);
  resizing.observe(el);
  return () => {
    clearTimeout(timer);
    resizing.disconnect();
  };
}

export default {
  render({ model, el }) {
    const isPicture = model.get("backdrop") !== undefined;
    el.classList.add(isPicture ? "kq-picture" : "kq-panel");
    // The element joins the page only after this function has returned.
    const arriving = new ResizeObserver(() => adoptRoot(el));
    arriving.observe(el);
    model.on("msg:custom", () => {
      const root = rootOf(el);
      if (!root?.contains(document.activeElement)) return;
      root.focus({ preventScroll: true });
      root.scrollIntoView({ block: "nearest" });
    });
    const finish = isPicture ? renderPicture(model, el) : renderPanel(model, el);
    return () => {
      arriving.disconnect();
      finish?.();
    };
  },
};
