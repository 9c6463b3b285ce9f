/** Controls that keep no state of their own, and so show only what the server has agreed to. */

/** @import { Child } from "./dom.js" */
/** @import { Icon } from "./icons.js" */
import { classes, h } from "./dom.js";
import { navigate } from "./history.js";
import { icon } from "./icons.js";

/**
 * @param {string} key
 * @param {string | Child[]} text
 * @param {() => unknown} onclick
 * @param {{look?: string, icon?: Icon}} [how]
 */
export const button = (key, text, onclick, how = {}) =>
  h(
    "button",
    { type: "button", class: classes("button", how.look), "data-key": key, onclick },
    how.icon && icon(how.icon),
    h("span", {}, ...[text].flat()),
  );

/** A plain click stays in the page; any other is left to the browser. */
export const follow = (/** @type {string} */ address) => (/** @type {MouseEvent} */ event) => {
  if (event.metaKey || event.ctrlKey || event.shiftKey) return;
  event.preventDefault();
  navigate(address);
};

/** @type {(address: string, text: string, sign: Icon) => HTMLElement} */
export const link = (address, text, sign) =>
  h(
    "a",
    { class: "button", href: address, "data-key": address, onclick: follow(address) },
    icon(sign),
    h("span", {}, text),
  );

/** @type {(key: string, sign: Icon, text: string | Child[], onclick: () => unknown) => HTMLElement} */
export const menuItem = (key, sign, text, onclick) =>
  button(key, text, onclick, { look: "item", icon: sign });

/** @type {(label: string, help?: string) => HTMLElement} */
const caption = (label, help) =>
  h("span", { class: "caption" }, h("b", {}, label), help && h("small", {}, help));

/**
 * @template T
 * @param {{key: string, label: string, help?: string, value: T, values: {value: T, text: Child}[]}} setting
 * @param {(value: T) => unknown} choose
 */
export function choice({ key, label, help, value, values }, choose) {
  const chips = values.map((option) =>
    h(
      "button",
      {
        type: "button",
        "aria-pressed": String(option.value === value),
        "data-key": `${key}=${option.value}`,
        onclick: () => choose(option.value),
      },
      option.text,
    ),
  );
  const group = h("div", { class: "chips", role: "group", "aria-label": label }, ...chips);
  return h("div", { class: "setting" }, caption(label, help), group);
}

/**
 * @param {{key: string, label: string, help?: string, value: boolean}} setting
 * @param {(value: boolean) => unknown} choose
 */
export const toggle = ({ key, label, help, value }, choose) =>
  h(
    "button",
    {
      type: "button",
      class: "setting switch",
      role: "switch",
      "aria-checked": String(value),
      "data-key": key,
      onclick: () => choose(!value),
    },
    caption(label, help),
  );

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const panel = (title, ...children) =>
  h("section", { class: "panel" }, h("h2", {}, title), ...children);

/** @type {(facts: [string, string][]) => HTMLElement} */
export const factList = (facts) =>
  h(
    "dl",
    { class: "facts" },
    ...facts.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
  );
