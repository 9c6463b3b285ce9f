/** Playing on from a replay's position, against bots. */

import { h } from "../lib/dom.js";
import { navigate } from "../lib/history.js";
import { catalogue, gameNamed, t } from "../lib/i18n.js";
import { withNames } from "../lib/names.js";
import { notify } from "../lib/notice.js";
import { profile } from "../lib/profile.js";
import { openSheet, redrawSheet } from "../lib/sheet.js";
import { recall, remember } from "../lib/storage.js";
import { button, choice } from "../lib/widgets.js";
import { api } from "../net/api.js";
import { host } from "../net/host.js";

/** @typedef {({deal: string} | {record: string}) & {after: number, seat: number}} Point */

/** @type {(game: string, name: string, from: Point) => unknown} */
export function playOn(game, name, from) {
  let level = recall("onward", "expert");
  let asked = false;
  const sit = async () => {
    if (asked) return;
    asked = true;
    try {
      navigate(host.table((await api("tables", { from, level, ...profile() })).id));
    } catch (refusal) {
      asked = false;
      notify(/** @type {Error} */ (refusal).message);
    }
  };
  if (!gameNamed(game).skill) return sit();
  const values = catalogue.levels.map(({ name, text }) => ({ value: name, text }));
  /** @param {string} chosen */
  const choose = (chosen) => {
    level = chosen;
    remember("onward", level);
    redrawSheet();
  };
  openSheet("play-on", () => ({
    title: t("study.onward"),
    body: [
      h(
        "p",
        {},
        ...withNames(t("study.onward.help", { name, number: from.after + 1 }), [{ name }]),
      ),
      choice({ key: "level", label: t("web.level"), value: level, values }, choose),
    ],
    footer: [button("sit", t("web.home.bots"), sit, { look: "gold wide", icon: "play" })],
  }));
}
