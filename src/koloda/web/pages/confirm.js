/** Asks before doing what cannot be undone. */

/** @import { Child } from "../lib/dom.js" */
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { dismissSheet, openSheet } from "../lib/sheet.js";
import { button } from "../lib/widgets.js";

/**
 * @param {() => {title: string, text: Child[], action: string}} question asked anew as the table changes
 * @param {() => unknown} act
 * @param {{name?: string, back?: () => void}} [sheet] `back` is where either answer leads
 */
export function askFirst(question, act, { name = "sure", back } = {}) {
  const agree = () => {
    dismissSheet();
    return act();
  };
  const drawing = () => {
    const { title, text, action } = question();
    return {
      title,
      body: [h("p", {}, ...text)],
      footer: [
        button("stay", t("web.cancel"), dismissSheet),
        button("sure", action, agree, { look: "red" }),
      ],
    };
  };
  openSheet(name, drawing, back);
}
