/** The check of a deal, as a verdict that opens to show each step. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Checks } from "./verify.js" */
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { verdict } from "./verify.js";

const VERDICT_ICONS = /** @type {const} */ ({ fair: "fair", partial: "shield", unfair: "warning" });

/** @type {(address: string, text: string) => HTMLElement} */
export const recordLink = (address, text) =>
  h("a", { class: "button", href: address, download: "" }, icon("download"), h("span", {}, text));

/** @type {(checks: Checks, below?: Child) => HTMLElement} */
export function fairnessReport(checks, below) {
  const found = verdict(checks);
  const lines = Object.entries(checks).map(([check, passed]) => {
    const outcome = passed === null ? "unseen" : passed ? "passed" : "failed";
    const sign = passed === null ? "minus" : passed ? "check" : "close";
    return h(
      "li",
      { "data-check": `${check} ${outcome}` },
      icon(sign),
      t(`web.fair.${check}.${outcome}`),
    );
  });
  return h(
    "details",
    { class: "fairness", "data-verdict": found, open: found === "unfair" },
    h("summary", {}, icon(VERDICT_ICONS[found]), t(`web.fair.${found}`)),
    h("ul", {}, ...lines),
    below,
  );
}
