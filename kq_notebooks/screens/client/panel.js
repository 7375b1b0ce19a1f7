// A panel of HTML, in which things can be pointed at and reached with the arrow keys.

import { make, paint } from "./dom.js";
import { ARROWS } from "./keys.js";

/** Gives the function that reports what is pointed at, once for each change. */
export function pointing(el, link) {
  let latest = "";
  function point(key = "") {
    if (`${link.parts.stamp} ${key}` === latest) return;
    latest = `${link.parts.stamp} ${key}`;
    link.send({ kind: "point", key });
  }
  el.addEventListener("focusin", (event) => event.target.dataset.point && point(event.target.dataset.point));
  el.addEventListener("pointerleave", () => latest.split(" ")[1] && point());
  return point;
}

export function panelElement(name, link) {
  const el = make("div", `kq-panel kq-${name}`);
  const point = pointing(el, link);
  if (name === "why") el.role = "status";
  el.addEventListener("pointermove", (event) => {
    if (el.querySelector("[data-point]")) point(event.target.closest("[data-point]")?.dataset.point);
  });
  el.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS) || event.target.matches("input")) return;
    const buttons = [...el.querySelectorAll("button")];
    const [x, y] = ARROWS[event.key];
    buttons[buttons.indexOf(event.target) + x - y]?.focus();
    event.preventDefault();
  });

  let written;
  el.show = (parts, changed) => {
    if (written !== parts[`panel:${name}`]) paint(el, blocksOf((written = parts[`panel:${name}`])));
    const current = changed.has("stamp") && el.querySelector("[data-current]");
    if (current) requestAnimationFrame(() => scrollWithin(el, current));
  };
  return el;
}

/** The markup of each element at the top. Where there is bare text too, all of it is one paragraph. */
function blocksOf(html) {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  const { children, childNodes } = template.content;
  return children.length < childNodes.length ? [`<p>${html}</p>`] : [...children].map((block) => block.outerHTML);
}

function scrollWithin(el, part) {
  el.scrollTop = Math.min(part.offsetTop, Math.max(el.scrollTop, part.offsetTop + part.offsetHeight - el.clientHeight));
}
