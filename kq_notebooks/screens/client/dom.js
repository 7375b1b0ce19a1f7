// Small helpers for the page's elements.

export function make(tag, className, parent) {
  const el = Object.assign(document.createElement(tag), { className });
  return parent ? parent.appendChild(el) : el;
}

/** Make these pieces of markup an element's children. Those already there stay, so that the browser repaints little. */
export function paint(parent, markups) {
  const wanted = new Set(markups);
  for (const child of [...parent.children]) if (!wanted.has(child.markup)) child.remove();
  markups.forEach((markup, index) => {
    const there = parent.children[index];
    if (there?.markup === markup) return;
    (there ?? parent).insertAdjacentHTML(there ? "beforebegin" : "beforeend", markup);
    parent.children[index].markup = markup;
  });
  while (parent.children.length > markups.length) parent.lastChild.remove();
}

/** Make these elements an element's children. One that stays is not moved, and so keeps the focus. */
export function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => parent.children[index] === child || parent.insertBefore(child, parent.children[index]));
}
