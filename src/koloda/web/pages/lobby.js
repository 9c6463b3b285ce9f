/** The table before its first deal. The same panels set up later deals from a sheet. */

/** @import { Child } from "../lib/dom.js" */
/** @import { TablePage } from "./table.js" */
import { gamePicture } from "../art/index.js";
import { h } from "../lib/dom.js";
import { gameNamed, t } from "../lib/i18n.js";
import { notify } from "../lib/notice.js";
import { openSheet } from "../lib/sheet.js";
import { menuItem } from "../lib/widgets.js";
import { dealControls } from "./dealing.js";
import { rulesPanel, timingPanel } from "./house-rules.js";
import { invitePanel } from "./invite.js";
import { seatsPanel } from "./seating.js";
import { sittingPanel } from "./sitting.js";

/** @type {(page: TablePage, back?: () => void) => Child} */
function familyItem(page, back) {
  const open = () =>
    import("../club/family/members.js")
      .then(({ openFamily }) => openFamily(page, back))
      .catch(({ code, message }) => notify(code ? message : t("web.offline")));
  return page.state.you.host && menuItem("family", "people", t("web.family"), open);
}

/** @type {(page: TablePage) => Child[]} */
export function lobby(page) {
  const { table, you } = page.state;
  const { name, blurb } = gameNamed(table.game);
  const [invite, sitting, seats] = [
    invitePanel(page, familyItem(page)),
    sittingPanel(page),
    seatsPanel(page),
  ];
  return [
    h("div", { class: "game-intro on-felt" }, gamePicture(name), h("p", {}, blurb)),
    h(
      "div",
      { class: "columns" },
      h("div", {}, ...(you.host ? [invite, sitting, seats] : [sitting, seats, invite])),
      rulesPanel(page),
      timingPanel(page),
    ),
    h("div", { class: "deal-bar" }, ...dealControls(page)),
  ];
}

/** @type {(page: TablePage, back?: () => void) => void} */
export function openSetup(page, back) {
  page.fetchShare();
  const again = () => openSetup(page, back);
  const drawing = () => {
    const playing = page.state.table.status !== "over";
    /** @param {"seats" | "later" | "now"} when */
    const note = (when) => playing && h("p", { class: "takes-effect" }, t(`web.setup.${when}`));
    return {
      title: t("web.setup"),
      body: [
        !page.state.you.seats.length && sittingPanel(page, again),
        seatsPanel(page, again, note("seats")),
        rulesPanel(page, note("later")),
        timingPanel(page, note("now")),
        invitePanel(page, familyItem(page, again)),
      ],
      footer: dealControls(page),
    };
  };
  openSheet("setup", drawing, back);
}
