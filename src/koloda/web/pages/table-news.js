/** What each of a table's notices is about, so that a later one on the same matter replaces it. */

/** @import { Deal, State } from "../types.js" */
import { layoutOf } from "../games/registry.js";

/** @typedef {State["notices"][number]} Notice */

/** @type {Partial<Record<Notice["kind"], string>>} */
const OF_A_PLAYER = { timeout: "hand", stand_in: "hand", back: "hand", sat: "seat", left: "seat" };

/** @type {(state: State) => Record<string, unknown>} */
const setUp = ({ table: { game, clock, strict, hints, rated, options } }) => ({
  ...options,
  ...{ game, clock, strict, hints, rated },
});

/** @type {(deal: Deal, arriving: boolean) => string[]} The events that are said as notices, while they are new. */
export function noticesIn(deal, arriving) {
  const { events, continues, view } = deal;
  const isNew = continues || (arriving && view?.round === 0);
  const styles = layoutOf(deal).events ?? {};
  return events.flatMap(({ kind, text }) => (isNew && styles[kind]?.notice ? [text] : []));
}

/** @type {(notice: Notice, state: State, before?: State) => string | undefined} */
export function topicOf({ kind, player }, state, before) {
  if (kind in OF_A_PLAYER) return `${OF_A_PLAYER[kind]} ${player}`;
  if (kind === "host") return kind;
  if (kind !== "setup" || !before) return undefined;
  const [was, now] = [setUp(before), setUp(state)];
  // A notice does not say which of several changes it tells of.
  if (state.notices.filter((notice) => notice.kind === "setup").length > 1) return undefined;
  if (was.game !== now.game) return "setup game";
  return `setup ${Object.keys(now).filter((name) => was[name] !== now[name])}`;
}
