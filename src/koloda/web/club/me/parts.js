/** What a player's pages and sheets share: their phrases and styles, and a few small pieces. */

/** @import { Child } from "../../lib/dom.js" */
/** @import { ShownRating } from "../../types.js" */
import { botPortrait, personPortrait } from "../../board/portrait.js";
import { classes, h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { loadPart } from "../../lib/lazy-load.js";
import { notify } from "../../lib/notice.js";
import { button } from "../../lib/widgets.js";
import { copy, setNetwork } from "../../pages/invite.js";

export const loadOwnPart = () => loadPart("me", "club/me/me.css", "club/me/statistics.css");

/** @param {unknown} refusal */
export const sayWhy = (refusal) => notify(/** @type {Error} */ (refusal).message);

/** @param {{name: string}} person */
export const nameOf = ({ name }) => name || t("web.me.nameless");

/** @param {{name: string, portrait: number | null, level?: string | null, character?: number | null}} player */
export const faceOf = ({ name, portrait, level, character }, rated = true) =>
  level
    ? botPortrait({ level, character: character ?? 0 }, rated)
    : personPortrait({ name, portrait });

/** @param {ShownRating} shown */
export const ratingFigure = ({ rating, uncertainty }) =>
  h("span", { class: "rating-figure" }, h("b", {}, String(rating)), ` ±\u00a0${uncertainty}`);

/** @param {number} change */
export const changeTag = (change) =>
  h(
    "span",
    { class: classes("rating-change", change > 0 && "win", change < 0 && "loss") },
    change < 0 ? `−${-change}` : `+${change}`,
  );

/** @type {(qr: string | null) => Child} */
export const qrPicture = (qr) =>
  qr && h("img", { class: "own-qr", src: qr, alt: t("web.me.qr"), width: 200, height: 200 });

/** @type {(link: string, title: string) => HTMLElement} */
export const linkField = (link, title) =>
  h(
    "div",
    { class: "link" },
    h("input", {
      type: "text",
      readonly: true,
      value: link,
      "aria-label": title,
      "data-key": link,
    }),
    button("copy", t("web.invite.copy"), copy, { icon: "copy" }),
    "share" in navigator &&
      button(
        "share",
        t("web.invite.share"),
        () => navigator.share({ title, url: link }).catch(() => {}),
        { icon: "share" },
      ),
  );

/** @type {(then: () => unknown) => Child[]} For a server that no other device can reach. */
export const unreachable = (then) => [
  h("p", {}, t("web.me.unreachable")),
  button("open-home", t("web.invite.open"), () => setNetwork(true, then), {
    look: "gold",
    icon: "home",
  }),
  h("p", { class: "aside" }, t("web.invite.remembered")),
];
