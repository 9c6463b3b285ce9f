/** The line that says what is asked of the player, and the buttons that answer it. */

/** @import { Arrangement, Dealt, Layout, Prompt } from "../types.js" */
/** @import { Action } from "./types.js" */
/** @import { MoveInput } from "./move-input.js" */
import { isCard, moveName, written } from "../lib/cards.js";
import { t } from "../lib/i18n.js";

/** @type {(state: Dealt, input: MoveInput) => Prompt} */
export function promptOf({ deal }, { picked, preview, previewing, aiming, offer }) {
  const asked = deal.seat !== null && deal.asked.includes(deal.seat);
  if (aiming) {
    const stays = offer.plays.some(({ card, asks }) => card === aiming && asks);
    const text = t(stays ? "web.ask.use" : "web.ask.aim", { card: written(aiming) });
    return { text, yours: true };
  }
  if (picked.length) {
    const more = picked.length > 1 ? "more" : "more_or_again";
    const known = !preview.moves ? "incomplete" : preview.more.length ? more : "ready";
    const cards = picked.map(written).join(" ");
    return { text: t(`web.ask.${previewing ? "chosen" : known}`, { cards }), yours: true };
  }
  if (!deal.outcome && deal.seat !== null && deal.seats[deal.seat].forward !== "off") {
    return { text: t("web.forward.running"), yours: false };
  }
  const next = handOver(deal);
  if (next !== undefined && deal.seat === null) {
    return { text: t("web.ask.hand_over", { name: deal.seats[next].name }), yours: true };
  }
  const hint = deal.waiting.some(({ move }) => isCard(move))
    ? t("web.hint.waiting")
    : !asked && offer.plays.length > 0 && t("web.hint.early");
  const whose = asked && deal.yours.length > 1 ? `${deal.seats[deal.seat ?? 0].name}: ` : "";
  return { text: [whose + deal.headline, hint].filter(Boolean).join(" · "), yours: asked };
}

/** The seat to which a shared phone must be passed, if any. */
export function handOver(/** @type {Dealt["deal"]} */ { asked, seat }) {
  return seat !== null && asked.includes(seat) ? undefined : asked[0];
}

/** @type {(input: MoveInput, layout: Layout, middle: Arrangement) => Action[]} */
export function movesOf(input, layout, middle) {
  const { deal, aiming, picked, preview, offer } = input;
  const view = deal?.view;
  if (!deal || !view) return [];
  const label = (/** @type {string} */ word) => moveName(layout.wording?.(word, view) ?? word);
  /** @type {Action} */
  const cancel = {
    key: "cancel",
    text: t("web.cancel"),
    icon: "close",
    act: () => input.cancel(),
  };
  if (picked.length) {
    const text = `${label("lay")} ${picked.length > 1 ? `(${picked.length})` : written(picked[0])}`;
    const disabled = !preview.moves && !input.previewing;
    return [cancel, { key: "lay", text, look: "gold", disabled, act: () => input.confirm() }];
  }
  if (aiming) {
    const ways = input.ways(aiming).sort((a, b) => Number(!!a.asks) - Number(!!b.asks));
    const named = ways.filter((play, at) => at === 0 || !isCard(play.to ?? ""));
    const buttons = named.map((play) => {
      const word = !play.to ? "lay" : isCard(play.to) ? "beat" : play.to;
      const act = () => input.play(play);
      return {
        key: `${word} ${aiming}`,
        text: play.asks ? moveName(word) : label(word),
        look: "gold",
        act,
      };
    });
    return [cancel, ...buttons];
  }
  const asked = deal.asked.includes(deal.seat ?? -1);
  return offer.words
    .filter((word) => !word.includes(" ") || !middle.tappables?.some(({ move }) => move === word))
    .map((word) => ({
      key: word,
      text: label(word),
      look: layout.buttonLooks?.[word] ?? (asked ? "gold" : ""),
      act: () => input.move([word]),
    }));
}
