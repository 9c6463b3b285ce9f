/**
 * A scene is what lies on the table at one moment. Events move it on a step at a time, only so
 * that each step can be watched: the server's next view then replaces it.
 */

/** @import { GameEvent, Layout, Scene, Step, View } from "../types.js" */

/** @type {NonNullable<Layout["events"]>} Those of more games than one. */
const EVENTS = { pass: { pause: 120, called: 1300 }, out: { told: true, called: 1300 } };

/** @type {(event: GameEvent, seat: number | null, layout: Layout) => Step[]} */
export const stepsOf = (event, seat, layout) =>
  (layout.steps?.(event, seat) ?? [event])
    .map((step) => ({ ...(layout.events?.[step.kind] ?? EVENTS[step.kind]), ...step }))
    .filter(({ notice }) => !notice);

/** @type {(view: View, open?: string[][] | null) => Scene} It shares nothing that steps change. */
export const sceneOf = (view, open) => ({
  open: open?.map((hand) => [...hand]) ?? [],
  seat: view.seat,
  hand: [...view.hand],
  counts: [...view.counts],
  discard: [...view.discard],
  out: view.out.flat(),
  table: structuredClone(view.table),
  undealt: 0,
  shown: null,
});

/** @type {(view: View, deal: GameEvent[], layout: Layout) => Scene} */
export const beforeDeal = (view, deal, layout) => ({
  ...sceneOf(view),
  hand: [],
  open: view.counts.map(() => []),
  counts: view.counts.map(() => 0),
  discard: [],
  out: [],
  table: structuredClone(layout.beforeDeal(view)),
  undealt: deal.flatMap((event) => (event.kind === "deal" ? event.cards : [])).length,
});

/** @type {(scene: Scene, step: Step, layout: Layout) => void} */
export function advance(scene, step, layout) {
  const { source, target, cards } = step;
  const seen = cards.filter((card) => card !== null);
  scene.shown = null;
  if (step.kind === "deal") scene.undealt -= cards.length;
  if (step.kind === "out" && step.seat !== null) scene.out.push(step.seat);
  if (typeof source === "number") scene.counts[source] -= cards.length;
  if (typeof target === "number") scene.counts[target] += cards.length;
  if (target === "discard") scene.discard.push(...seen);
  if (scene.seat !== null && layout.order) {
    if (source === scene.seat) scene.hand = scene.hand.filter((card) => !seen.includes(card));
    if (target === scene.seat) scene.hand.push(...seen);
  }
  layout.follow(scene, step);
}
