/**
 * The one dialog. It draws itself again whenever the table or the language changes.
 * It is made modal by hand: `showModal` restyles every node of every card, which is too slow.
 */

/** @import { Child } from "./dom.js" */
import { fill, h } from "./dom.js";
import { catchBack } from "./history.js";
import { t } from "./i18n.js";
import { iconButton } from "./icons.js";
import { appeared } from "./input-guard.js";

/** @typedef {() => {title: Child, body: Child[], footer?: Child[]}} Drawing */

/** @type {{name: string, dialog: HTMLDialogElement, redraw: () => void, back?: () => void} | null} */
let current = null;

const backdrop = h("div", { class: "sheet-backdrop", onclick: dismissSheet });

/** @param {KeyboardEvent} event */
const closeByKey = ({ key, repeat }) => key === "Escape" && !repeat && dismissSheet();

/**
 * @param {string} name
 * @param {Drawing} drawing
 * @param {() => void} [back] where closing it leads
 */
export function openSheet(name, drawing, back) {
  closeSheet();
  const heading = h("h2", { id: "sheet-title", tabindex: -1, autofocus: true });
  const [corner, footer] = [h("div"), h("div", { class: "sheet-foot" })];
  const body = h("div", { class: "sheet-body", tabindex: 0, role: "group" });
  body.setAttribute("aria-labelledby", heading.id);
  const head = h("div", { class: "sheet-head" }, heading, corner);
  const dialog = h(
    "dialog",
    { class: `sheet ${name}`, "aria-modal": "true", "aria-labelledby": heading.id },
    head,
    body,
    footer,
  );
  const redraw = () => {
    const parts = drawing();
    const focused = dialog.contains(document.activeElement);
    fill(heading, parts.title);
    fill(corner, iconButton("close", t("web.close"), dismissSheet));
    fill(body, ...parts.body);
    fill(footer, ...(parts.footer ?? []));
    if (focused && !dialog.contains(document.activeElement)) heading.focus();
  };
  dialog.onclose = () => current?.dialog === dialog && dismissSheet();
  current = { name, dialog, redraw, back };
  redraw();
  document.body.append(backdrop, dialog);
  dialog.show();
  document.querySelector("main")?.toggleAttribute("inert", true);
  addEventListener("keydown", closeByKey);
  for (const node of [backdrop, dialog]) appeared(node);
  catchBack(dismissSheet);
}

/** @param {string} [name] close it only if it is this one */
export function closeSheet(name) {
  if (!current || (name && name !== current.name)) return;
  const { dialog } = current;
  current = null;
  catchBack();
  removeEventListener("keydown", closeByKey);
  document.querySelector("main")?.removeAttribute("inert");
  backdrop.remove();
  dialog.close();
  document.body.append(...dialog.querySelectorAll(".toast, [role=log]"));
  dialog.remove();
  if (document.activeElement !== document.body) return;
  // The control that opened it has gone.
  /** @type {HTMLElement | null} */ (document.querySelector(".prompt"))?.focus();
}

export function dismissSheet() {
  const back = current?.back;
  closeSheet();
  back?.();
}

export const redrawSheet = () => current?.redraw();
/** @param {string} [name] ask only about this one */
export const sheetIsOpen = (name) => current !== null && (!name || name === current.name);
