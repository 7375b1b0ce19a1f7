// Small helpers for the page's elements.

export function make(tag, className, parent) {
  const el = Object.assign(document.createElement(tag), { className });
  return parent ? parent.appendChild(el) : el;
}

/**
 * Give an element one child for each of these keys. `create` makes a child from its index.
 * As many as possible of those already there stay, so that the browser has little to style and repaint.
 */
export function paint(parent, keys, create) {
  const before = [...parent.children];
  const staying = inCommon(before.map((child) => child.paintedFor), keys).map((index) => before[index]);
  for (const child of before) if (!staying.includes(child)) child.remove();
  let next = parent.firstElementChild;
  keys.forEach((key, index) => {
    if (staying[index]) next = next.nextElementSibling;
    else parent.insertBefore(create(index), next).paintedFor = key;
  });
}

/** The longest common subsequence of two lists: for each item of `after` that is in it, its index in `before`. */
function inCommon(before, after) {
  // lengths[b][a] is the length of that of before.slice(b) and after.slice(a).
  const lengths = Array.from({ length: before.length + 1 }, () => new Uint16Array(after.length + 1));
  for (let b = before.length - 1; b >= 0; b--) {
    const [row, below] = [lengths[b], lengths[b + 1]];
    for (let a = after.length - 1; a >= 0; a--) row[a] = before[b] === after[a] ? below[a + 1] + 1 : Math.max(below[a], row[a + 1]);
  }
  const indices = [];
  for (let b = 0, a = 0; b < before.length && a < after.length; ) {
    if (before[b] === after[a]) indices[a++] = b++;
    else if (lengths[b + 1][a] >= lengths[b][a + 1]) b++;
    else a++;
  }
  return indices;
}

/** Make these elements an element's children. One that stays is not moved, and so keeps the focus. */
export function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => parent.children[index] === child || parent.insertBefore(child, parent.children[index]));
}
