/** The last bout or trick: it can be looked at again, and a deal's final one stays on the table. */

/** @import { Deal, Dealt, GameEvent, Layout } from "../types.js" */
import { cardBack, cardFace } from "../art/index.js";
import { respell, spoken } from "../lib/cards.js";
import { classes, h } from "../lib/dom.js";
import { gameNamed, t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { openSheet } from "../lib/sheet.js";

const EVENTS_KEPT = 300;

const clears = (/** @type {GameEvent} */ event) => event.source === "table";

export class LastRound {
  /** @type {GameEvent[]} */
  events = [];
  deal = "";

  /** @param {Dealt} state */
  note({ deal }) {
    const move = deal.events[0]?.move ?? Infinity;
    const earlier = deal.id === this.deal ? this.events.filter((event) => event.move < move) : [];
    const joins = deal.continues || !deal.events.length;
    this.events = [...(joins ? earlier : []), ...deal.events].slice(-EVENTS_KEPT);
    this.deal = deal.id;
  }

  /** The events of the last round to have ended by that move, up to its clearing away. */
  upTo(/** @type {number} */ move) {
    const { events } = this;
    const end = events.findLastIndex((event) => clears(event) && event.move <= move);
    const before = events.findLastIndex((event) => clears(event) && event.move < events[end]?.move);
    return events.slice(before + 1, end + 1);
  }

  /** @type {(deal: Deal, layout: Layout, names: string[], catchingUp: boolean) => HTMLElement | false} */
  button({ game, view }, layout, names, catchingUp) {
    const round = this.upTo((view?.move ?? 0) - Number(catchingUp));
    if (!layout.recall || !round.length) return false;
    const title = t(gameNamed(game).round_name === "trick" ? "web.last.trick" : "web.last.bout");
    const open = () => openLastRound(title, round, layout, names);
    return iconButton("history", title, open, "last-round");
  }

  /**
   * The end of a deal as it stood just before its last cards were cleared away.
   * @type {(state: Dealt, layout: Layout) => Dealt}
   */
  kept(state, layout) {
    const { deal } = state;
    const { view } = deal;
    // Lessons and replays have no outcome, and show every step.
    if (!view || !deal.outcome || !layout.recall) return state;
    const round = this.upTo(view.move);
    const last = (/** @type {GameEvent} */ event) => clears(event) && event.move === view.move;
    const cleared = round.filter(last);
    if (!cleared.length) return state;
    const lying = cleared.flatMap((event) => event.cards);
    const without = (/** @type {string[]} */ cards) =>
      cards.filter((card) => !lying.includes(card));
    const taken = (/** @type {number} */ seat) =>
      cleared.flatMap((event) => (event.target === seat ? event.cards : [])).length;
    const unmoved = { kind: "kept", source: null, target: null, cards: [] };
    return {
      ...state,
      deal: {
        ...deal,
        events: deal.events.map((event) => (last(event) ? { ...event, ...unmoved } : event)),
        view: {
          ...view,
          hand: without(view.hand),
          discard: without(view.discard),
          counts: view.counts.map((count, seat) => count - taken(seat)),
          table: { ...view.table, ...layout.recall(round).table },
        },
      },
    };
  }
}

/** @type {(title: string, round: GameEvent[], layout: Layout, names: string[]) => void} */
function openLastRound(title, round, layout, names) {
  const { stacks = [] } = layout.recall?.(round) ?? {};
  const told = round.filter(
    (event) => clears(event) || event.target === "table" || layout.events?.[event.kind]?.called,
  );
  const stack = (/** @type {(typeof stacks)[number]} */ { cards, seat }) => {
    const label = cards.map((card) => (card ? spoken(card) : t("web.card.hidden"))).join(", ");
    const pictures = cards.map((card) => (card ? cardFace(card) : cardBack()));
    return h(
      "li",
      {},
      h("span", { class: "stack", role: "img", "aria-label": label }, ...pictures),
      seat !== undefined && h("bdi", {}, names[seat]),
    );
  };
  openSheet("last-round", () => ({
    title,
    body: [
      h("ul", { class: "stacks on-felt" }, ...stacks.map(stack)),
      h(
        "ol",
        {},
        ...told.map((event) =>
          h("li", { class: classes(clears(event) && "ending") }, respell(event.text)),
        ),
      ),
    ],
  }));
}
