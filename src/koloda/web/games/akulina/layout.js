/** Akulina: the neighbour's fan to pull from, and the pairs thrown out. */

/** @import { Box, Layout, Regions, Scene, Sprite } from "../../types.js" */
import { spread } from "../../board/fan.js";
import { back, boxOf, centre, face, inset, LAYER, TALL, wobble } from "../../board/geometry.js";
import { heldAt } from "../../board/regions.js";
import { byRank } from "../../lib/cards.js";
import { range } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";

const WITCH = "QS";
const PAIRS_SEEN = 3;

/** @type {(scene: Scene) => string} */
const caption = ({ table, discard }) =>
  table.opening_pulls && !discard.length
    ? t("web.akulina.opening", { count: table.opening_pulls })
    : t("web.akulina.pairs", { count: discard.length / 2 });

/** @type {(regions: Regions, held: boolean) => {fan: Box, heap: Box}} */
function divide({ middle, em }, held) {
  const whole = inset(middle, 0, 0, 1.6 * em, 0);
  if (!held) return { fan: middle, heap: whole };
  return middle.w > middle.h * 1.9
    ? { fan: inset(middle, 0, 0, 0, middle.w * 0.27), heap: { ...whole, w: middle.w * 0.27 } }
    : {
        fan: inset(middle, middle.h * 0.42, 0, 0, 0),
        heap: { ...whole, h: middle.h * 0.42 - 1.6 * em },
      };
}

/** @type {Layout} */
export default {
  order: () => byRank,

  loserCard: WITCH,

  beforeDeal: (view) => ({ ...view.table }),

  events: { pull: { pause: 520, told: true }, pair: { pause: 600 } },

  /** A card that you pull is held up before it joins your hand; pairs go one by one. */
  steps(event, seat) {
    if (event.kind === "pull" && event.target === seat) {
      return [
        { ...event, target: "table", linger: 550 },
        { ...event, kind: "keep", source: "table", number: null, silent: true },
      ];
    }
    if (event.kind !== "pair") return [event];
    const pairs = event.cards.length / 2;
    return range(pairs).map((pair) => ({
      ...event,
      cards: event.cards.slice(pair * 2, pair * 2 + 2),
      brisk: pairs > 1,
    }));
  },

  follow({ table }, step) {
    table.pulled = step.target === "table" ? step.cards[0] : null;
    if (step.kind === "pair") table.thrown = [...(table.thrown ?? []), ...step.cards];
  },

  /** A view lists the discard by rank; the order in which it fell is known only by watching. */
  carryOver(scene, old) {
    scene.table.thrown = old.table.thrown;
  },

  arrange(scene, regions, offer) {
    const { table } = scene;
    const pulls = offer.words.filter((move) => move.startsWith("pull "));
    const { fan, heap } = divide(regions, pulls.length > 0);
    const spot = centre(heap, Math.min(regions.card, heap.h / TALL / 1.12, heap.w / 1.9));
    /** @type {string[]} */
    const thrown = table.thrown ?? scene.discard.slice(0, 2);
    /** @type {Sprite[]} */
    const sprites = thrown.slice(-2 * PAIRS_SEEN).map((card, index, seen) => {
      const pair = Math.floor((thrown.length - seen.length + index) / 2);
      const hand = index % 2 ? 1 : -1;
      const x = spot.x + spot.w * (hand * 0.2 + wobble(pair) * 0.16);
      const angle = hand * 6 + wobble(pair + 40) * 12;
      return face("discard", card, { ...spot, x, angle }, LAYER.pack + index);
    });
    if (table.pulled) {
      const large = centre(regions.middle, Math.min(regions.card * 1.3, regions.middle.h / TALL));
      const look = table.pulled === WITCH ? "witch" : "";
      sprites.push({ ...face("table", table.pulled, large, LAYER.shown), look });
    }
    const w = Math.min(regions.card, fan.h / TALL / 1.2);
    const spare = Math.max(0, fan.h - w * (pulls.length > 12 ? 2 : 1.6)) / 2;
    const offered = spread(inset(fan, spare, 0, spare, 0), pulls.length, w, TALL);
    sprites.push(
      ...offered.map(({ spot }, at) => ({
        ...back(table.neighbour, at, spot, LAYER.table),
        home: heldAt(regions, table.neighbour),
      })),
    );
    const below = spot.y + spot.w * TALL * 0.56;
    const label = { x: heap.x, y: below, w: heap.w, h: 1.6 * regions.em };

    return {
      sprites,
      spots: { discard: spot, table: spot },
      drawn: pulls.length ? [table.neighbour] : [],
      marks: scene.undealt
        ? []
        : [
            { box: label, look: "caption", text: caption(scene) },
            ...(thrown.length ? [] : [{ box: boxOf(spot), look: "slot" }]),
          ],
      tappables: offered.map(({ strip }, at) => ({
        key: `${table.neighbour}#${at}`,
        box: strip,
        move: pulls[at],
        label: t("web.akulina.pull", { number: at + 1, total: pulls.length }),
      })),
    };
  },

  /** A fan is shuffled before it is offered. */
  blindPick: (move) => (move.startsWith("pull ") ? Number(move.split(" ")[1]) : undefined),

  role: ({ table }, seat) => (seat === table.neighbour ? "offers" : null),

  describe: (scene) => [caption(scene)],
};
