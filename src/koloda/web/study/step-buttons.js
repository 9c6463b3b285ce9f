/** The buttons and keys that step through a game. */

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { sheetIsOpen } from "../lib/sheet.js";

/** @typedef {{at: number, last: number, go: (to: number) => void}} Stepped */

const STEPS = /** @type {const} */ ([
  { name: "first", key: "Home", sign: "forward", by: Number.NEGATIVE_INFINITY },
  { name: "back", key: "ArrowLeft", sign: "next", by: -1 },
  { name: "on", key: "ArrowRight", sign: "next", by: 1 },
  { name: "last", key: "End", sign: "forward", by: Number.POSITIVE_INFINITY },
]);

/** @type {(game: Stepped, by: number) => number} */
const after = ({ at, last }, by) => Math.max(0, Math.min(at + by, last));

/** @type {(game: Stepped, by: number) => unknown} */
const step = (game, by) => after(game, by) !== game.at && game.go(after(game, by));

/** @param {Stepped} game */
export function stepButtons(game) {
  const buttons = STEPS.map(({ name, sign, by }) => {
    const node = iconButton(sign, t(`study.step.${name}`), () => step(game, by), name);
    // Not `disabled`, which would drop the focus.
    node.setAttribute("aria-disabled", String(after(game, by) === game.at));
    node.toggleAttribute("data-repeats", true);
    return node;
  });
  return h("div", { class: "stepping", role: "group", "aria-label": t("study.steps") }, ...buttons);
}

/** @type {(game: Stepped, signal: AbortSignal, allowed?: () => boolean) => void} */
export function stepByKeys(game, signal, allowed = () => true) {
  /** @param {KeyboardEvent} event */
  const pressed = (event) => {
    const found = STEPS.find(({ key }) => key === event.key);
    const taken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    if (!found || taken || sheetIsOpen() || !allowed()) return;
    event.preventDefault();
    step(game, found.by);
  };
  addEventListener("keydown", pressed, { signal });
}
