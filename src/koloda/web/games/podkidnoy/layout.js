/** Both Fools: the pack with its trump, the discard, and the bout's pairs of cards. */

/** @import { Box, Layout, Mark, Pair, Regions, Spot, Sprite, Target } from "../../types.js" */
import {
  back,
  boxOf,
  centre,
  face,
  grid,
  inset,
  LAYER,
  pile,
  TALL,
  wobble,
} from "../../board/geometry.js";
import { byRank, JOKERS, rankOf, spoken } from "../../lib/cards.js";
import { classes, range } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { largePrint } from "../../lib/settings.js";

const ATTACKS = ["lead", "throw_in", "transfer"];
const NEW_DEFENCE = ["bout", "transfer", "show_trump"];

/** @param {any} table the trump that the move `show` would hold up */
const toShow = ({ pairs, trump }) => rankOf(pairs[0].attack) + trump;

/**
 * The pack and the discard stand either side of the bout. On a narrow table they are pushed to
 * its edges, and the trump shows above the pack instead of beside it.
 * @type {(regions: Regions) => {pack: Spot, trump: Spot, discard: Spot, bout: Box}}
 */
function divide({ middle, card, em }) {
  const wide = middle.w > Math.max(middle.h * 1.9, 26 * em);
  const w = wide
    ? Math.min(card * 0.85, middle.h / 1.7, middle.w / 9)
    : Math.min(card * 0.7, middle.h / 2.7, middle.w / 6.4);
  const [y, right] = [middle.y + middle.h / 2, middle.x + middle.w];
  if (wide) {
    const left = { x: middle.x + w * 0.72, y, w };
    const beside = { ...left, x: left.x + w * 0.52 };
    // Large print is not to be read sideways.
    const [pack, trump] = largePrint() ? [beside, left] : [left, { ...beside, angle: 90 }];
    const bout = inset(middle, 0, w * 1.7, 0, w * 2.1);
    return { pack, trump, discard: { x: right - w * 0.85, y, w }, bout };
  }
  const shown = w * (largePrint() ? 0.95 : 0.68);
  const pack = { x: middle.x + w * 0.45, y: y + shown / 2, w };
  const trump = { x: pack.x + w * 0.04, y: y - shown / 2, w, angle: 4 };
  // The discard runs off the screen, unless someone sits there.
  const inside = w * (middle.x < 2 * em ? 0.1 : 0.6);
  return {
    pack,
    trump,
    discard: { x: right - inside, y, w: w * 0.9 },
    bout: inset(middle, 0, inside + w * 0.65, 0, w * 1.1),
  };
}

/** @type {(table: any, pack: Spot, under: Spot, em: number) => {sprites: Sprite[], marks: Mark[]}} */
function packOf(table, pack, under, em) {
  const box = boxOf(pack);
  if (!table.pack) {
    return { sprites: [], marks: [{ box, look: "slot suit", suit: table.trump }] };
  }
  const spot = table.pack > 1 ? under : pack;
  const trump = table.trump_card
    ? [{ ...face("pack", table.trump_card, spot, LAYER.pack - 1), home: pack, look: "trump" }]
    : [];
  const tag = { x: pack.x - em * 1.1, y: box.y + box.h - em * 1.1, w: em * 2, h: em * 1.45 };
  return {
    sprites: [...trump, ...pile("pack", table.pack - trump.length, pack)],
    marks: [{ box: tag, look: "pack-count", text: String(table.pack) }],
  };
}

/** @type {Layout} */
export default {
  order: () => byRank,

  beforeDeal: (view) => ({
    trump: view.table.trump,
    trump_card: null,
    pack: Number(view.options.cards) + (view.options.jokers ? JOKERS.length : 0),
    leader: null,
    defender: null,
    pairs: [],
  }),

  events: {
    bout: { pause: 0, startsRound: true },
    trump: { pause: 650, told: true },
    show: { pause: 1300, told: true },
    show_trump: { pause: 1500, told: true, called: 1500 },
    redeal: { notice: true },
    draw: { pause: 300 },
    discard: { pause: 520, told: true },
    pick_up: { pause: 560, told: true },
    take: { called: 2200 },
    transfer: { called: 1300 },
    swap: { called: 1300 },
    done: { pause: 120, called: 1300 },
  },

  /** The last cover stays in sight for a moment before the bout is cleared away. */
  steps: (event) =>
    event.source === "table"
      ? [{ ...event, kind: "look", source: null, target: null, silent: true, linger: 380 }, event]
      : [event],

  follow(scene, { kind, seat, cards, source, target, others, on }) {
    const { table } = scene;
    /** @type {Pair[]} */
    const pairs = table.pairs;
    if (source === "pack") table.pack -= cards.length;
    if (target === "pack") table.pack += cards.length;
    if (source === "pack" && cards.includes(table.trump_card)) table.trump_card = null;
    if (kind === "swap" || (kind === "trump" && seat === null)) table.trump_card = cards[0];
    if (["show", "show_trump", "trump"].includes(kind)) scene.shown = { seat, cards };
    if (NEW_DEFENCE.includes(kind)) Object.assign(table, { leader: seat, defender: others[0] });
    if (ATTACKS.includes(kind)) {
      table.pairs.push(...cards.map((attack) => ({ attack, cover: null, covers: [] })));
    }
    for (const pair of pairs) {
      if (kind === "beat" && pair.attack === on) pair.cover = cards[0];
      if (kind === "give_up" && cards.includes(pair.attack)) pair.given_up = true;
    }
    if (source === "table") table.pairs = pairs.filter((pair) => !cards.includes(pair.attack));
  },

  arrange({ table, discard: beaten }, regions, offer) {
    const { pack, trump, discard, bout } = divide(regions);
    const { sprites, marks } = packOf(table, pack, trump, regions.em);
    for (const at of range(Math.min(beaten.length, 6))) {
      const x = discard.x + wobble(at) * discard.w * 0.1;
      sprites.push(back("discard", at, { ...discard, x, angle: wobble(at + 9) * 22 }, LAYER.pack));
    }
    /** @type {Pair[]} */
    const pairs = table.pairs;
    const transfers = offer.plays.some((play) => play.to === "transfer");
    // A cover leaves the index of the card under it in sight.
    const shift = largePrint() ? 0.24 : 0.125;
    const cell = { wide: 1.12 + shift * 2, tall: TALL + 0.26, most: regions.card * 1.05 };
    const cells = grid(bout, pairs.length + Number(transfers), cell);
    /** @type {Target[]} */
    const targets = [];
    pairs.forEach(({ attack, cover, given_up }, at) => {
      const { x, y, w } = cells[at];
      const z = LAYER.table + at * 2;
      const under = { x: x - w * shift, y: y - w * 0.07, w, angle: -3 + wobble(at) * 2 };
      const over = { x: x + w * shift, y: y + w * 0.08, w, angle: 6 + wobble(at) * 2 };
      sprites.push({
        ...face("table", attack, under, z),
        look: classes(given_up && "dim", !cover && "whole"),
      });
      if (cover) sprites.push({ ...face("table", cover, over, z + 1), look: "whole" });
      else {
        const label = t("web.fool.beat", { card: spoken(attack) });
        targets.push({ key: attack, box: boxOf(under), over, label });
      }
    });
    if (transfers) {
      const spot = cells[pairs.length];
      const label = t("web.do.transfer");
      targets.push({ key: "transfer", box: boxOf(spot), over: spot, label });
      marks.push({ box: boxOf(spot), look: "slot", icon: "transfer", text: label });
    }
    return { sprites, marks, targets, spots: { pack, discard, table: centre(bout, pack.w) } };
  },

  recall(events) {
    const cards = events.flatMap((event) => (event.source === "table" ? event.cards : []));
    const covers = new Map(
      events.flatMap(({ kind, on, cards }) => (kind === "beat" ? [[on, cards[0]]] : [])),
    );
    const played = events.flatMap((event) => (event.target === "table" ? event.cards : []));
    const pairs = [...new Set([...played, ...cards])]
      .filter((card) => cards.includes(card) && ![...covers.values()].includes(card))
      .map((attack) => ({ attack, cover: covers.get(attack) ?? null, covers: [] }));
    const stacks = pairs.map(({ attack, cover }) => ({
      cards: cover ? [attack, cover] : [attack],
    }));
    return { table: { pairs }, stacks };
  },

  aims: ({ table, legal_moves }) => [
    .../** @type {Pair[]} */ (table.pairs).flatMap(({ attack, covers }) =>
      covers.map((card) => ({ card, move: card, to: attack })),
    ),
    ...(legal_moves.includes("show")
      ? [{ card: toShow(table), move: "show", to: "show", asks: true }]
      : []),
  ],

  wording(word, { phase, table }) {
    if (word === "show") return `show ${toShow(table)}`;
    if (word === "pass" && phase === "throw_in") return "beaten";
    return word === "lay" ? (table.pairs.length ? "throw_in" : "lead") : word;
  },

  remark: ({ result, counts }) =>
    result?.losers.length && !counts.some(Boolean) ? t("web.fool.no_draws") : undefined,

  buttonLooks: { take: "red", swap: "" },

  /** In the rest of a bout, each card has its own hint. */
  playsTogether: ({ phase }) => phase === "lead" || phase === "finish_lead",

  faceUp: ({ table }) =>
    [
      table.trump_card,
      .../** @type {Pair[]} */ (table.pairs).flatMap((pair) => [pair.attack, pair.cover]),
    ].filter(Boolean),

  role: ({ table }, seat) =>
    seat === table.defender ? "defends" : seat === table.leader ? "attacks" : null,

  trump: ({ table }) => table.trump,

  describe: ({ table }) => [
    table.trump_card
      ? t("web.fool.pack", { count: table.pack, card: spoken(table.trump_card) })
      : t("web.fool.no_pack", { suit: t(`web.suit.${table.trump}`) }),
    .../** @type {Pair[]} */ (table.pairs).map(({ attack, cover, given_up }) =>
      t(`web.fool.${cover ? "beaten" : given_up ? "given_up" : "unbeaten"}`, {
        card: spoken(attack),
        cover: cover ? spoken(cover) : "",
      }),
    ),
  ],
};
