/** Drunkard: a pile for each player, and a place in the middle for what each turns up. */

/** @import { Layout, Mark, Scene, Sprite } from "../../types.js" */
import { boxOf, centre, grid, LAYER, pile, TALL } from "../../board/geometry.js";
import { fitName } from "../../board/names.js";
import { smallPile } from "../../board/regions.js";
import { spoken } from "../../lib/cards.js";
import { classes, range } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";

const DEEPEST = 5;
// The type under each card, in ems, as in layout.css.
const NAME = 0.85;

/** @typedef {{seat: number, card: string | null}} Laid */

/** @type {(scene: Scene, seat: number) => (Laid & {at: number})[]} */
const laidBy = ({ table }, seat) =>
  /** @type {Laid[]} */ (table.cards)
    .map((laid, at) => ({ ...laid, at }))
    .filter((laid) => laid.seat === seat);

/** @type {Layout} */
export default {
  namesWinner: true,

  beforeDeal: () => ({ cards: [], tied: [] }),

  events: {
    flip: { pause: 320 },
    tie: { pause: 650, told: true },
    trick: { told: true },
    unclaimed: { told: true },
  },

  /** The winning card is pointed out before the trick is swept up. */
  steps: (event) =>
    event.kind === "trick"
      ? [{ ...event, kind: "best", source: null, target: null, silent: true, linger: 500 }, event]
      : [event],

  follow({ table }, { kind, seat, cards, others }) {
    table.best = kind === "best" ? seat : null;
    if (kind === "flip") table.cards.push(...cards.map((card) => ({ seat, card })));
    if (kind === "tie") table.tied = others;
    if (kind === "trick") Object.assign(table, { cards: [], tied: [] });
  },

  arrange(scene, regions, offer, names) {
    const { table, counts } = scene;
    const { em, near } = regions;
    const seats = range(counts.length)
      .map((step) => (near + 1 + step) % counts.length)
      .filter((seat) => !scene.out.includes(seat) || laidBy(scene, seat).length);
    const cell = { wide: 1.42, tall: TALL + 0.1, most: regions.card * 1.3, below: 1.2 * em };
    const cells = scene.undealt ? [] : grid(regions.middle, seats.length, cell);
    /** @type {Sprite[]} */
    const sprites = [];
    /** @type {Mark[]} */
    const marks = [];
    cells.forEach((spot, index) => {
      const seat = seats[index];
      const tied = table.tied.includes(seat);
      const stack = laidBy(scene, seat).slice(-DEEPEST);
      const step = (spot.w * 0.36) / Math.max(stack.length - 1, 1.5);
      stack.forEach(({ card, at }, depth) => {
        const top = depth === stack.length - 1;
        sprites.push({
          ...spot,
          x: spot.x + (depth - (stack.length - 1) / 2) * step,
          key: card ?? `table#${at}`,
          card,
          place: "table",
          z: LAYER.table + depth,
          look: top ? classes("whole", table.best === seat ? "latest" : tied && "tied") : "",
        });
      });
      const box = boxOf(spot);
      const label = {
        x: spot.x - spot.w * 0.7,
        y: box.y + box.h + 2,
        w: spot.w * 1.4,
        h: 1.2 * em,
      };
      const name = fitName(names[seat], { width: label.w - 4, size: NAME * em, lines: 1 }, names);
      marks.push(
        { box, look: "slot" },
        { box: label, look: tied ? "owner in-tie" : "owner", name },
      );
    });
    const own = centre(regions.hand, Math.min(regions.card, regions.hand.h / TALL / 1.08));
    const mine = pile(near, counts[near], own, LAYER.hand);
    const top = mine.at(-1);
    const flips = top && scene.seat === near && offer.words.includes("flip");
    if (flips) top.look = "playable";
    return {
      sprites: [
        ...sprites,
        ...counts.flatMap((count, seat) =>
          seat === near ? mine : smallPile(regions, seat, count),
        ),
      ],
      marks,
      spots: { table: centre(regions.middle, cells[0]?.w ?? own.w) },
      drawn: range(counts.length),
      tappables: flips
        ? [{ key: top.key, box: boxOf(own), move: "flip", label: t("web.drunkard.top") }]
        : [],
    };
  },

  recall(events) {
    const flips = events.filter(({ kind }) => kind === "flip");
    const cards = flips.flatMap(({ seat, cards }) => cards.map((card) => ({ seat, card })));
    const stacks = [...new Set(flips.map(({ seat }) => Number(seat)))].map((seat) => ({
      seat,
      cards: cards.flatMap((laid) => (laid.seat === seat ? [laid.card] : [])).slice(-DEEPEST),
    }));
    return { table: { cards, best: events.at(-1)?.seat }, stacks };
  },

  describe: (scene, names) =>
    range(scene.counts.length).flatMap((seat) => {
      const top = laidBy(scene, seat).at(-1)?.card;
      return top ? [`${names[seat]}: ${spoken(top)}`] : [];
    }),
};
