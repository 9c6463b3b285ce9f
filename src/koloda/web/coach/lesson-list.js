/** All the lessons, with those that have been done marked. */

/** @import { Game, Topic } from "../types.js" */
import { gamesInOrder } from "../games/registry.js";
import { classes, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { follow, panel } from "../lib/widgets.js";
import { parentsLink } from "../pages/coach-buttons.js";
import { showPlainPage } from "../pages/plain-page.js";
import { isDone } from "./lesson-progress.js";

/** @type {(lesson: Topic, number: number) => HTMLElement} */
function row({ name, title, blurb }, number) {
  const [href, done] = [`?learn=${name}`, isDone(name)];
  const mark = done ? { role: "img", "aria-label": t("coach.lessons.done") } : {};
  return h(
    "li",
    {},
    h(
      "a",
      { class: classes("lesson", done && "done"), href, "data-key": href, onclick: follow(href) },
      h("span", { class: "number", ...mark }, done ? icon("check") : String(number + 1)),
      h("span", { class: "caption" }, h("b", {}, title), h("small", {}, blurb)),
      icon("next"),
    ),
  );
}

/** @type {(title: string, lessons: Topic[]) => HTMLElement} */
function course(title, lessons) {
  const [done, total] = [lessons.filter(({ name }) => isDone(name)).length, lessons.length];
  return panel(
    title,
    h(
      "label",
      { class: "tally" },
      t("coach.lessons.tally", { done, total }),
      h("progress", { value: done, max: total }),
    ),
    h("ul", { class: "lessons" }, ...lessons.map(row)),
  );
}

/** @param {Game} game */
const withFirstGame = ({ name, title, topics }) =>
  course(title, [
    { name, title: t("coach.lesson"), blurb: t("coach.lessons.first.blurb") },
    ...topics,
  ]);

/** @param {HTMLElement} main */
export const showLessons = (main) =>
  showPlainPage(main, "coach", () => {
    const games = gamesInOrder().filter(({ lesson }) => lesson);
    return {
      title: t("web.lessons"),
      body: [
        ...games.filter(({ topics }) => topics.length).map(withFirstGame),
        course(
          t("coach.lessons.others"),
          games.filter(({ topics }) => !topics.length),
        ),
        ...games.map(({ name }) => parentsLink(name)),
      ],
    };
  });
