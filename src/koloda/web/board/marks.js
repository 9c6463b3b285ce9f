/** What is printed on the felt: slots, rows, captions and counts. */

/** @import { Mark } from "../types.js" */
import { suitMark } from "../art/index.js";
import { h, place } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { writeName } from "./names.js";

export class MarkLayer {
  node = h("div", { class: "marks", inert: true, "aria-hidden": "true" });
  drawn = "";

  /** @param {Mark[]} marks */
  show(marks) {
    const wanted = JSON.stringify(marks);
    if (wanted === this.drawn) return;
    this.drawn = wanted;
    this.node.replaceChildren(...marks.map(print));
  }
}

/** @param {Mark} mark */
function print(mark) {
  const node = h(
    "div",
    { class: `mark ${mark.look}` },
    mark.icon && icon(mark.icon),
    mark.text && h("span", {}, mark.text),
    mark.suit && h("span", { class: "chip" }, suitMark(mark.suit)),
  );
  if (mark.name) writeName(node.appendChild(h("bdi", { class: "name" })), mark.name);
  place(node, mark.box);
  node.style.setProperty("--w", `${mark.box.w}px`);
  return node;
}
