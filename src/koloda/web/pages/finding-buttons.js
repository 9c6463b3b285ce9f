/** The ways in to playing with strangers. The rest is fetched when one is taken. */

/** @import { Game } from "../types.js" */
/** @import { TablePage } from "./table.js" */
import { t } from "../lib/i18n.js";
import { loadPart } from "../lib/lazy-load.js";
import { notify } from "../lib/notice.js";
import { button, menuItem } from "../lib/widgets.js";
import { host } from "../net/host.js";

/** @typedef {typeof import("../club/finding/index.js")} Finding */

export const loadFinding = () =>
  Promise.all([
    import("../club/finding/index.js"),
    loadPart("finding", "club/finding/finding.css"),
  ]).then(([finding]) => finding);

/** @param {(finding: Finding) => unknown} act */
export const withFinding = (act) => () => {
  const from = location.href;
  return loadFinding().then(
    (finding) => void (location.href === from && act(finding)),
    () => notify(t("web.offline")),
  );
};

/** @param {Game} game */
export function quickButton({ name }) {
  const seek = withFinding((finding) => finding.seekAsUsual(name));
  const quick = button(`quick-${name}`, t("web.quick"), seek, { icon: "bolt" });
  quick.setAttribute("aria-describedby", `title-${name}`);
  return !host.local && quick;
}

export const openTablesButton = () =>
  !host.local &&
  button(
    "open-tables",
    t("web.open_tables"),
    withFinding((finding) => finding.openTables()),
    { icon: "list" },
  );

/** @type {(page: TablePage, back?: () => void, person?: string | null) => () => unknown} */
export const shun = (page, back, person) =>
  withFinding((finding) => finding.openShunning({ met: page.met, person, back }));

/** @type {(page: TablePage, back?: () => void, person?: string | null) => HTMLElement | false} */
export const shunItem = (page, back, person) =>
  page.met.size > 0 && menuItem("shun", "muted", t("web.shun"), shun(page, back, person));
