// Drawing on a picture that has handles. Taps, and drags that begin near a handle, are sent as strokes.

import { TAP_SLOP_PX } from "./camera.js";

const REACH_PX = { mouse: 10, pen: 14, touch: 22 };
const MOST_POINTS = 2000;

/** Gives a function that says whether a drag is a stroke, and so must not move the camera. */
export function listenToStrokes(el, camera, link) {
  let stroke = null;

  const pointOf = (event) => camera.unitsAt(event.clientX, event.clientY);
  const reachOf = (event) => (REACH_PX[event.pointerType] ?? REACH_PX.touch) / camera.scale;
  const report = (points, done) => link.send({ kind: "stroke", value: { points, reach: stroke.reach, done } });

  function isOnHandle(event) {
    const [[x, y], reach] = [pointOf(event), reachOf(event)];
    return link.parts.handles.some(([hx, hy]) => Math.hypot(hx - x, hy - y) <= reach);
  }

  function abandon() {
    if (stroke?.points.length > 1) report([], true);
    stroke = null;
  }

  el.addEventListener("pointerdown", (event) => {
    abandon(); // a second finger means a pinch
    if (!link.parts.handles || !event.isPrimary || event.button !== 0 || event.target.closest(".kq-reset")) return;
    el.focus({ preventScroll: true }); // so that a field reports what was typed before the stroke counts
    stroke = { pressed: event, points: [pointOf(event)], reach: reachOf(event), holds: isOnHandle(event) };
    if (stroke.holds) el.setPointerCapture(event.pointerId);
  });
  el.addEventListener("pointermove", (event) => {
    if (!event.buttons) el.style.cursor = link.parts.handles ? (isOnHandle(event) ? "pointer" : "crosshair") : "";
    if (event.pointerId !== stroke?.pressed.pointerId) return;
    const travelled = Math.hypot(event.clientX - stroke.pressed.clientX, event.clientY - stroke.pressed.clientY);
    if (stroke.points.length === 1 && travelled < TAP_SLOP_PX) return;
    if (!stroke.holds) return abandon();
    stroke.points[Math.min(stroke.points.length, MOST_POINTS)] = pointOf(event);
    report([...stroke.points], false);
  });
  el.addEventListener("pointerup", (event) => {
    if (event.pointerId === stroke?.pressed.pointerId) report(stroke.points, true);
    stroke = null;
  });
  el.addEventListener("pointercancel", abandon);
  el.addEventListener("touchstart", (event) => stroke?.holds && event.preventDefault(), { passive: false }); // no scrolling
  return () => Boolean(stroke?.holds);
}
