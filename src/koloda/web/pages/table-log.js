/** The log of a deal: its moves, and all else that has happened at the table meanwhile. */

/** @import { State } from "../types.js" */
import { emblem } from "../art/index.js";
import { layoutOf } from "../games/registry.js";
import { respell } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { withNames } from "../lib/names.js";
import { settings } from "../lib/settings.js";

const LINES_KEPT = 400;

/**
 * @typedef {object} Line
 * @property {number} key
 * @property {"move" | "round" | "by-bot" | "notice"} kind
 * @property {number} move the number of the move that it tells of, or came after
 * @property {string} text
 */

export class TableLog {
  /** @type {Line[]} The oldest first. It is replaced, never changed. */
  lines = [];
  #count = 0;
  #number = 0;
  #reader = "";
  /** The first line that came after the last deal's end, and so belongs to the next as well. */
  #carried = 0;

  /** @param {State} state */
  add({ deal, notices }) {
    const isNotice = (/** @type {Line} */ line) => line.kind === "notice";
    let { lines } = this;
    if (deal && deal.number !== this.#number) {
      const carried = lines.filter((line) => isNotice(line) && line.key >= this.#carried);
      lines = carried.map((line) => ({ ...line, move: -1 }));
      this.#number = deal.number;
      this.#carried = Infinity;
    }
    // The moves go if they were taken back, or told to another hand or in another language.
    const reader = `${deal?.id} ${deal?.seat} ${settings.lang}`;
    if (deal && !deal.continues && reader !== this.#reader) lines = lines.filter(isNotice);
    if (deal && (!deal.continues || !this.#reader.startsWith(deal.id))) this.#reader = reader;

    const told = lines.findLast((line) => !isNotice(line))?.move ?? -1;
    const styles = (deal && layoutOf(deal).events) ?? {};
    const move = deal?.view?.move ?? -1;
    const moves = (deal?.events ?? [])
      .filter((event) => event.move > told)
      .map(({ kind, move, text, by_bot }) =>
        this.#line(by_bot ? "by-bot" : styles[kind]?.startsRound ? "round" : "move", move, text),
      );
    const news = notices.map(({ text }) => this.#line("notice", move, text));
    const all = [
      ...lines.map((line) => (line.move > move && deal?.view ? { ...line, move } : line)),
      ...moves,
      ...news,
    ];
    this.lines = all
      .sort((a, b) => a.move - b.move || Number(isNotice(a)) - Number(isNotice(b)))
      .slice(-LINES_KEPT);
    if (deal?.outcome) this.#carried = Math.min(this.#carried, this.#count);
  }

  /** @type {(kind: Line["kind"], move: number, text: string) => Line} */
  #line(kind, move, text) {
    return { key: this.#count++, kind, move, text };
  }
}

/** @type {(lines: Line[], players: {name: string}[]) => HTMLElement} The latest is on top. */
export function logList(lines, players) {
  if (!lines.length) return h("p", { class: "aside" }, t("web.log.empty"));
  const items = lines.map(({ key, kind, text }) =>
    h(
      "li",
      { class: `is-${kind}`, "data-key": `line-${key}` },
      kind === "by-bot" && emblem("bot"),
      h("span", {}, ...withNames(respell(text), players)),
    ),
  );
  return h("ol", { class: "log-lines", reversed: true }, ...items.reverse());
}
