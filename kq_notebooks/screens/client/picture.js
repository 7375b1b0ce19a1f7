// The picture: a fixed background, a layer for each position, an overlay for what is pointed at, and hot spots.

import { make, paint } from "./dom.js";
import { ARROWS } from "./keys.js";
import { pointing } from "./panel.js";

const SVG = "http://www.w3.org/2000/svg";
const POINTING_REACH = 14;

export function pictureElement(link) {
  const el = Object.assign(make("div", "kq-picture"), { tabIndex: 0, role: "group" });
  const stage = make("div", "kq-stage", el);
  const background = Object.assign(make("img", "kq-background", stage), { alt: "", draggable: false });
  const [layer, overlay] = [1, 2].map(() => stage.appendChild(document.createElementNS(SVG, "svg")));
  const spots = make("div", "kq-spots", stage);
  const point = pointing(el, link);
  let backdrop, fitted, cursor = null;

  function fit() {
    const { focus, zoomed } = link.parts.picture ?? {};
    const [width, height] = backdrop.size;
    const [left, bottom, right, top] = (zoomed && focus) || [0, 0, width, height];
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
    const [width, height] = backdrop.size;
    el.style.setProperty("--kq-aspect", width / height);
    background.src = `data:image/svg+xml,${encodeURIComponent(backdrop.svg)}`;
    for (const each of [layer, overlay]) each.setAttribute("viewBox", `0 ${-height} ${width} ${height}`);
    fitted = cursor = null;
  }

  function showSpots(described) {
    const [width, height] = backdrop.size;
    const percent = (length, whole) => `${(100 * length) / whole}%`;
    spots.replaceChildren();
    for (const [key, label, [left, bottom, right, top]] of described) {
      const button = Object.assign(make("button", "kq-spot", spots), { ariaLabel: label, tabIndex: -1 });
      Object.assign(button.dataset, { key, point: key });
      Object.assign(button.style, {
        left: percent(left, width),
        bottom: percent(bottom, height),
        width: percent(right - left, width),
        height: percent(top - bottom, height),
      });
    }
  }

  el.show = (parts, changed) => {
    const isNew = backdrop !== parts.backdrop;
    backdrop = parts.backdrop;
    if (isNew) showBackdrop();
    if (changed.has("layer")) paint(layer, parts.layer.map((name) => parts[name]));
    if (changed.has("overlay")) paint(overlay, parts.overlay.map((name) => parts[name]));
    if (changed.has("spots") || isNew) showSpots(parts.spots);
    el.ariaLabel = parts.picture.label;
    const view = String(parts.picture.zoomed && parts.picture.focus);
    if (fitted !== view) fit((fitted = view));
  };

  /** The index of the probe with the least cost, given its offset from (x, y). */
  function cheapest(x, y, cost, most) {
    let best = null;
    backdrop.probes.forEach(([px, py], index) => {
      const its = cost(px - x, py - y);
      if (its < most) [best, most] = [index, its];
    });
    return best;
  }

  function pointAt(event) {
    const box = stage.getBoundingClientRect();
    const scale = box.width / backdrop.size[0];
    const [x, y] = [(event.clientX - box.left) / scale, (box.bottom - event.clientY) / scale];
    cursor = cheapest(x, y, Math.hypot, POINTING_REACH);
    point(event.target.dataset.point ?? (cursor === null ? "" : `probe:${cursor}`));
  }

  el.addEventListener("pointermove", pointAt);
  el.addEventListener("pointerdown", pointAt);
  el.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && cursor !== null) link.send({ kind: "click", key: `probe:${cursor}` });
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [dx, dy] = ARROWS[event.key];
    const [left, bottom, right, top] = link.parts.picture.focus ?? [0, 0, 0, 0];
    const [x, y] = backdrop.probes[cursor] ?? [(left + right) / 2, (bottom + top) / 2];
    const ahead = (ox, oy) => ox * dx + oy * dy;
    const cost = (ox, oy) => (ahead(ox, oy) > 0 ? Math.hypot(ox, oy) ** 2 / ahead(ox, oy) : Infinity);
    cursor = cheapest(x, y, cost, Infinity) ?? cursor;
    if (cursor !== null) point(`probe:${cursor}`);
  });
  new ResizeObserver(() => backdrop && fit()).observe(el);
  return el;
}
