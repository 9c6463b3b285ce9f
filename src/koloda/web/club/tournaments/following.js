/** Takes a player to their table when a round starts, whichever page they are on, and back. */

/** @import { TablePage } from "../../pages/table.js" */
/** @import { MyTournaments, TournamentLine, TournamentTable } from "../../types.js" */
import { h } from "../../lib/dom.js";
import { navigate } from "../../lib/history.js";
import { t } from "../../lib/i18n.js";
import { loadPart } from "../../lib/lazy-load.js";
import { notify } from "../../lib/notice.js";
import { closeSheet, openSheet } from "../../lib/sheet.js";
import { sound } from "../../lib/sound.js";
import { remember } from "../../lib/storage.js";
import { button } from "../../lib/widgets.js";
import { api } from "../../net/api.js";
import { host } from "../../net/host.js";
import { addressOf, lineLink } from "./words.js";

// Milliseconds between looks.
const [WAITING, PLAYING] = [2000, 5000];
// Seconds without a change, after which the evening is over though nobody has said so.
const FORGOTTEN = 3 * 3600;
const ON_HOME = 3;

/** @type {TournamentLine[]} */
let lines = [];
/** @type {TablePage | undefined} */
let page;
/** @type {TournamentTable | null} */
let here = null;
/** Tables that the player has been at. Whoever then leaves one is not dragged back. */
const visited = new Set();
let timer = 0;
let looks = 0;
let wanted = false;

/** @param {TablePage} [table] */
export async function follow(table) {
  if (table) {
    [page, here] = [table, null];
    visited.add(table.state.table.id);
  }
  await loadPart("tournament", "club/tournaments/tournaments.css");
  wanted = true;
  look();
}

/** Says whether it has. It never does from a hidden tab, as coming to a table starts its clock. */
export function takeTo(/** @type {string} */ table) {
  if (document.hidden || visited.has(table) || host.tableShown() === table) return false;
  visited.add(table);
  sound("turn");
  navigate(host.table(table));
  return true;
}

/** A tournament's own pages ask for themselves, and a projector is never taken away. */
const atOwnPage = () => /^\?(tournament|projector)=/.test(location.search);

async function look() {
  clearTimeout(timer);
  const mine = ++looks;
  if (!wanted || document.hidden || atOwnPage()) return;
  const at = page?.isConnected ? page : undefined;
  /** @type {MyTournaments | undefined} */
  const answer = await api(`tournaments?table=${at?.state.table.id ?? ""}`).catch(() => undefined);
  if (mine !== looks) return;
  if (answer) take(answer, at);
  const waits = lines.some((line) => line.playing && !line.finished && line.idle < FORGOTTEN);
  const playing = at && !at.state.deal?.outcome && !here?.ruling;
  if (!answer || waits || (playing && here)) timer = setTimeout(look, playing ? PLAYING : WAITING);
}

/** @type {(answer: MyTournaments, at?: TablePage) => void} */
function take(answer, at) {
  const shown = () => JSON.stringify([lines, here], (key, value) => (key === "idle" ? 0 : value));
  const [before, ruledBefore] = [shown(), here?.ruling];
  [lines, here] = [answer.tournaments, answer.at_table];
  remember("tournaments", lines.some(({ finished }) => !finished) || null);
  const tables = lines.flatMap(({ table }) => table ?? []);
  if ((!tables.includes(host.tableShown() ?? "") && tables.some(takeTo)) || before === shown())
    return;
  dispatchEvent(new Event("tournaments"));
  if (!at?.isConnected || !here) return;
  leadBack(at, here);
  if (!here.ruling) closeSheet("ruling");
  else if (!ruledBefore && !at.state.deal?.outcome) tellOfRuling(at);
}

/** @type {(at: TablePage, table: TournamentTable) => void} */
function leadBack(at, { tournament }) {
  const go = () => navigate(addressOf(tournament));
  const label = () => t("web.tour.back");
  const footer = () => {
    const line = lines.find(({ id }) => id === tournament);
    const next = line?.finished ? t("web.tour.over") : line?.playing && t("web.tour.next.here");
    return [
      next && h("div", { class: "waiting-line" }, h("p", {}, next)),
      button("to-tournament", label(), go, { look: "gold", icon: "cup" }),
    ];
  };
  at.tournament = { go, label, footer };
  at.redraw();
}

/** @param {TablePage} at */
function tellOfRuling(at) {
  const { deal } = at.state;
  if (deal?.yours.length && !deal.view) {
    // Before the cards are dealt, and a clock can run out on a game that nobody means to play.
    notify(t("web.tour.ruled"));
    at.tournament?.go();
    return;
  }
  openSheet("ruling", () => ({
    title: t("web.tour.ruled"),
    body: [
      h("p", {}, t("web.tour.ruled.help")),
      deal?.rated && h("p", {}, t("web.tour.ruled.rated")),
    ],
    footer: at.tournament?.footer(),
  }));
}

export function onHome() {
  const live = lines.filter(({ finished }) => !finished).slice(0, ON_HOME);
  const label = t("web.tournaments");
  return (
    live.length > 0 && h("nav", { class: "tour-lines", "aria-label": label }, ...live.map(lineLink))
  );
}

document.addEventListener("visibilitychange", look);
// Later, once the next page is on show.
for (const type of ["popstate", "settings"]) addEventListener(type, () => setTimeout(look));
