/** The sheet after a lesson: what it taught, and the ways on. */

/** @import { Lesson } from "../types.js" */
import { gamePicture } from "../art/index.js";
import { respell } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { navigate } from "../lib/history.js";
import { gameNamed, t } from "../lib/i18n.js";
import { notify } from "../lib/notice.js";
import { profile } from "../lib/profile.js";
import { openSheet } from "../lib/sheet.js";
import { remember } from "../lib/storage.js";
import { button, link } from "../lib/widgets.js";
import { api } from "../net/api.js";
import { host } from "../net/host.js";
import { nextTopic, topicNamed } from "./lesson-progress.js";

const FIRST_OPPONENT = "novice";

/** @type {(lesson: Lesson, again: () => void) => void} */
export function offerNext({ name, game, options, recap, frames }, again) {
  const first = !topicNamed(name);
  const level = first && gameNamed(game).skill ? FIRST_OPPONENT : undefined;
  const next = nextTopic(game, name);
  /** @param {boolean} start */
  const play = async (start) => {
    try {
      navigate(host.table((await api("tables", { game, options, start, level, ...profile() })).id));
      if (start && first) remember(`usual.${game}`, { level });
    } catch (refusal) {
      notify(/** @type {Error} */ (refusal).message);
    }
  };
  openSheet("lesson-done", () => ({
    title: t(first ? "coach.lesson.done" : "coach.lesson.learnt"),
    body: [
      first && h("p", { class: "praise" }, frames[frames.length - 1].text),
      h("div", { class: "game-intro on-felt" }, gamePicture(game), h("p", {}, respell(recap))),
      level && h("p", {}, t("coach.lesson.help")),
      next &&
        link(`?learn=${next.name}`, t("coach.lesson.following", { title: next.title }), "school"),
      h(
        "div",
        { class: "after-game" },
        button("again", t("coach.lesson.again"), again, { icon: "replay" }),
        link("?lessons", t("coach.lessons.all"), "list"),
      ),
      first && button("friends", t("web.home.friends"), () => play(false), { icon: "people" }),
    ],
    footer: [
      button("real", t("coach.lesson.real"), () => play(true), { look: "gold wide", icon: "play" }),
    ],
  }));
}
