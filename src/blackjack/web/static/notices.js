// What a player must be told. It stays until they press OK, or make their next move.

import { $, eachChild, element, setText } from "./dom.js";

const MOST = 4;
let notices = [];

/** One of a `kind` takes the place of the last. */
export function tell(text, { kind = text, tone = "" } = {}) {
  notices = [{ text, kind, tone }, ...notices.filter((each) => each.kind !== kind)].slice(0, MOST);
  draw();
}

export function clearNotices(kind) {
  notices = notices.filter((each) => kind && each.kind !== kind);
  draw();
}

function draw() {
  $("notice").hidden = !notices.length;
  eachChild($("notice-lines"), notices, () => element("p"), (node, { text, tone }) => {
    setText(node, text);
    node.dataset.tone = tone;
  });
}
