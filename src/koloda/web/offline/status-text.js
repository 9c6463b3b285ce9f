/** The status in words. Each kind of news has a title, and a sentence of help. */

/** @import { Icon } from "../lib/icons.js" */
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { status } from "./status.js";

/** @typedef {{kind: string, sign: Icon, done?: number, remedy?: "retry" | "reload"}} News */

/** @returns {News | null} whatever keeps a game from going on */
export function engineNews() {
  const { engine, stalled, loading, storage, update } = status;
  if (engine === "old") return { kind: "old", sign: "warning" };
  if (engine === "failed") return { kind: "failed", sign: "warning", remedy: "retry" };
  if (stalled === "gone" || (stalled && update === "ready"))
    return { kind: "gone", sign: "warning", remedy: "reload" };
  if (stalled) return { kind: "broken", sign: "warning", remedy: "retry" };
  if (storage === "full" || storage === "failing") return { kind: storage, sign: "warning" };
  return loading === null ? null : { kind: "loading", sign: "download", done: loading };
}

/** @returns {News} */
export function copyNews() {
  const { copy, saved, update } = status;
  if (update === "ready") return { kind: "update", sign: "download", remedy: "reload" };
  if (copy === "unknown") return { kind: "starting", sign: "download" };
  if (copy === "ready") return { kind: "ready", sign: "check" };
  if (copy === "saving") return { kind: "saving", sign: "download", done: saved };
  if (copy === "broken") return { kind: "broken", sign: "warning", remedy: "retry" };
  if (copy === "full") return { kind: "no_room", sign: "warning", remedy: "retry" };
  return { kind: copy, sign: "warning" };
}

/** @returns {News | null} */
export const storageNews = () =>
  status.storage === "memory" ? { kind: "memory", sign: "warning" } : null;

/** @returns {News | null} */
export const updateNews = () =>
  status.update === "broken" || status.update === "full"
    ? { kind: `update_${status.update}`, sign: "warning", remedy: "retry" }
    : null;

/** @type {(news: News, help?: string) => Node[]} */
export function describe({ kind, sign, done }, help = t(`offline.${kind}.help`)) {
  const title = t(`offline.${kind}`);
  return [
    icon(sign),
    h(
      "span",
      { class: "caption" },
      h("b", {}, title),
      done === undefined
        ? h("small", {}, help)
        : h(
            "small",
            { class: "progress" },
            h("progress", { max: 1, value: done, "aria-hidden": "true" }),
            `${Math.round(100 * done)}%`,
          ),
    ),
  ];
}
