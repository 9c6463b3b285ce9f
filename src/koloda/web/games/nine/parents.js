/** For parents: what each child has practised in Nine, what to go over, and how hard the sums are. */

/** @import { Child, Score } from "./practice.js" */
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { settings } from "../../lib/settings.js";
import { button, choice, factList, panel, toggle } from "../../lib/widgets.js";
import { askFirst } from "../../pages/confirm.js";
import { makeTable } from "../../pages/new-table.js";
import { showPlainPage } from "../../pages/plain-page.js";
import { change, childNamed, children, forget } from "./practice.js";
import { LEVELS } from "./sums.js";

/** @type {(title: string, rows: [string, string][]) => HTMLElement[]} */
const section = (title, rows) => (rows.length ? [h("h3", {}, title), factList(rows)] : []);

/** @param {string} day */
const dayInWords = (day) =>
  new Date(`${day}T12:00`).toLocaleDateString(settings.lang, { day: "numeric", month: "long" });

/** @param {Child} child */
const nameOf = ({ name }) => name || t("gentle.parents.child");

/** @param {Child} child */
function report(child) {
  const levels = /** @type {[string, Score][]} */ (Object.entries(child.levels));
  /** @param {keyof Score} part */
  const all = (part) => levels.reduce((sum, [, score]) => sum + score[part], 0);
  const score = { right: all("right"), total: all("total") };
  return panel(
    nameOf(child),
    score.total
      ? h(
          "label",
          { class: "tally" },
          t("gentle.parents.total", score),
          h("progress", { value: score.right, max: score.total }),
        )
      : h("p", {}, t("gentle.parents.empty")),
    ...section(
      t("gentle.parents.missed"),
      child.missed.map(({ sum, said }) => [sum, t("gentle.parents.said", { number: said })]),
    ),
    ...section(
      t("gentle.parents.kinds"),
      levels.map(([level, own]) => [t(`gentle.level.${level}`), t("gentle.parents.score", own)]),
    ),
    ...section(
      t("gentle.parents.days"),
      Object.entries(child.days)
        .reverse()
        .map(([day, own]) => [dayInWords(day), t("gentle.parents.score", own)]),
    ),
  );
}

/** @type {(child: Child, at: number) => HTMLElement} */
function controls(child, at) {
  const { name, level, grows } = child;
  const erase = () =>
    askFirst(
      () => ({
        title: nameOf(child),
        text: [t("gentle.parents.forget.sure")],
        action: t("gentle.parents.forget"),
      }),
      () => forget(name),
    );
  return panel(
    t("gentle.parents.settings"),
    choice(
      {
        key: `level-${at}`,
        label: t("gentle.parents.level"),
        help: t(`gentle.level.${level}`),
        value: level,
        values: LEVELS.map((value) => ({ value, text: String(value) })),
      },
      (level) => change(name, { level, lately: [] }),
    ),
    toggle(
      {
        key: `grows-${at}`,
        label: t("gentle.parents.grows"),
        help: t("gentle.parents.grows.help"),
        value: grows,
      },
      (grows) => change(name, { grows, lately: [] }),
    ),
    Object.keys(child.days).length > 0 && button(`forget-${at}`, t("gentle.parents.forget"), erase),
  );
}

const play = () => makeTable({ game: "nine", start: true, gentle: true });

export default (/** @type {HTMLElement} */ main) =>
  showPlainPage(main, "gentle", () => ({
    title: t("web.parents"),
    body: [
      ...[childNamed(""), ...children().filter(({ name }) => name)].flatMap((child, at) => [
        report(child),
        controls(child, at),
      ]),
      button("play", t("web.gentle.nine"), play, { look: "gold", icon: "child" }),
      h("p", { class: "footnote" }, t("gentle.parents.about")),
    ],
  }));
