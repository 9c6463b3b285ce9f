/** The tables whose hosts have asked strangers in. */

/** @import { OpenTable } from "../../protocol.js" */
import { personPortrait } from "../../board/portrait.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { icon } from "../../lib/icons.js";
import { nameTag } from "../../lib/names.js";
import { openSheet, redrawSheet } from "../../lib/sheet.js";
import { follow, menuItem } from "../../lib/widgets.js";
import { api } from "../../net/api.js";
import { rulesLine } from "./rules-line.js";
import { openShunning } from "./shunning.js";

const EVERY = 4000;

/** @param {OpenTable} table */
function row({ id, game, options, host, portrait, people, seats, clock, rated, playing }) {
  const name = host || t("web.shun.unknown");
  const facts = [
    t("web.open.free", { count: seats - people }),
    clock > 0 && t("web.home.clock", { seconds: clock }),
    rated && t("web.open.rated"),
    playing && t("web.open.playing"),
  ];
  return h(
    "li",
    { "data-key": `open-${id}` },
    h(
      "a",
      { href: id, onclick: follow(id) },
      personPortrait({ name, portrait }),
      h(
        "span",
        { class: "caption" },
        h("b", {}, nameTag(name)),
        h("span", {}, rulesLine(game, options, seats).join(" · ")),
        h("small", {}, facts.filter(Boolean).join(" · ")),
      ),
      icon("next"),
    ),
  );
}

export function openTables() {
  /** @type {OpenTable[] | undefined} */
  let tables;
  let trouble = "";
  const status = () =>
    trouble || (tables ? !tables.length && t("web.open.none") : t("web.open.wait"));
  openSheet("open-tables", () => ({
    title: t("web.open_tables"),
    body: [
      h("p", { role: "status", class: "open-status" }, status()),
      tables?.length ? h("ul", { class: "open-list" }, ...tables.map(row)) : null,
      h("p", { class: "aside" }, t("web.open.help")),
      h(
        "div",
        { class: "items" },
        menuItem("shunned", "muted", t("web.shun.all"), () => openShunning({ back: openTables })),
      ),
    ],
  }));
  const dialog = document.querySelector("dialog.open-tables");
  const refresh = async () => {
    if (!dialog?.isConnected) return;
    try {
      /** @type {OpenTable[]} */
      const fresh = document.hidden && tables ? tables : (await api("open-tables")).tables;
      // Each keeps its place, and new ones go last.
      const shown = (tables ?? []).map(({ id }) => id);
      const place = (/** @type {OpenTable} */ { id }) => shown.indexOf(id) + 1 || shown.length + 1;
      [tables, trouble] = [fresh.sort((a, b) => place(a) - place(b)), ""];
    } catch (refusal) {
      trouble = /** @type {Error} */ (refusal).message;
    }
    redrawSheet();
    setTimeout(refresh, EVERY);
  };
  refresh();
}
