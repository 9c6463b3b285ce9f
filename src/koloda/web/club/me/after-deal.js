/** What a result adds for the player alone: their new rating, and once, the offer of a recovery link. */

/** @import { Child } from "../../lib/dom.js" */
/** @import { Deal, History, Me } from "../../types.js" */
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { icon } from "../../lib/icons.js";
import { recall, remember } from "../../lib/storage.js";
import { button, follow } from "../../lib/widgets.js";
import { api } from "../../net/api.js";
import { host } from "../../net/host.js";
import { changeTag, loadOwnPart, ratingFigure, sayWhy } from "./parts.js";
import { makeRecoveryLink } from "./recovery.js";

/** @type {(deal: Deal) => Promise<(back?: () => void) => Child[]>} */
export async function notesOn({ id, game, rated }) {
  const unoffered = !host.local && recall("offered", id) === id;
  if (!rated && !unoffered) return () => [];
  /** @type {[Me, History | false, unknown]} */
  const [me, history] = await Promise.all([
    api("me"),
    rated && api(`me/games?game=${game}&rated=true`),
    loadOwnPart(),
  ]);
  const { rating = null, change = null } =
    (history ? history.games : []).find(({ deal }) => deal === id) ?? {};
  const href = `./?me=statistics&game=${game}`;
  let offering = unoffered && !me.has_recovery;
  if (offering) remember("offered", id);
  const made = () => {
    offering = false;
  };
  return (back) => [
    rating !== null &&
      change !== null &&
      h(
        "a",
        { class: "new-rating callout", href, onclick: follow(href) },
        h(
          "span",
          { class: "caption" },
          h("small", {}, t("web.me.rating.yours")),
          ratingFigure({ ...me.ratings[game], rating }),
        ),
        changeTag(change),
        icon("next"),
      ),
    offering &&
      h(
        "div",
        { class: "recovery-offer callout" },
        h("p", {}, t("web.me.recovery.offer")),
        button(
          "make-recovery",
          t("web.me.recovery.make"),
          () => makeRecoveryLink(made, back).catch(sayWhy),
          { icon: "shield" },
        ),
      ),
  ];
}
