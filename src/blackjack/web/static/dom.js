// Text only ever goes in through textContent, so a name cannot become markup.

export const $ = (id) => document.getElementById(id);

/** Not `onkeydown` and its like, where a handler that happens to give false swallows the event. */
export const on = (node, kind, handler) => node.addEventListener(kind, handler);

export function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** Leaves equal text alone, or a screen reader would say it again. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Gives a parent one child for each item, keeping those that it has, so that only new ones animate. */
export function eachChild(parent, items, make, update) {
  while (parent.children.length > items.length) parent.lastChild.remove();
  items.forEach((item, at) => update(parent.children[at] ?? parent.appendChild(make()), item, at));
}

export const setLines = (parent, lines, tag = "p") => eachChild(parent, lines, () => element(tag), setText);

export const setVariables = (node, values) => Object.entries(values).forEach(([name, value]) => node.style.setProperty(`--${name}`, value));
