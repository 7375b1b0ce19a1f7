// Which layout suits the room that a screen has. The style sheets know each by its name.

const PHONE_PX = 600;

/** Gives the function to call when the picture's proportions change. */
export function watchShape(root, link) {
  let isNarrow = false;

  /** `afresh`: the other side may not have heard, because the line was not yet open. */
  function choose(afresh = false) {
    if (afresh) isNarrow = false;
    const width = root.clientWidth;
    if (!width) return;
    const [across, up] = link.parts.backdrop?.size ?? [1, 1];
    root.style.setProperty("--kq-aspect", across / up);
    root.style.setProperty("--kq-least-height", `${up * (link.parts.backdrop?.least ?? 0)}px`);
    const em = parseFloat(getComputedStyle(root).fontSize);
    const beside = width - ((innerHeight - (root.matches(".kq-projector") ? 0 : root.closest(".kq-page") ? 54 : 150)) * across) / up;
    if (width < PHONE_PX) root.dataset.shape = "phone";
    else if (innerHeight > innerWidth || width < 660) root.dataset.shape = across < 0.9 * up ? "upright" : "tall";
    else root.dataset.shape = beside > 31 * em ? "wide" : "slim";
    if (isNarrow !== (isNarrow = width < PHONE_PX)) link.send({ kind: "resize", value: isNarrow });
  }

  new ResizeObserver(() => requestAnimationFrame(() => choose())).observe(root);
  root.addEventListener("fullscreenchange", () => {
    root.classList.toggle("kq-projector", document.fullscreenElement === root);
    choose();
  });
  return choose;
}
