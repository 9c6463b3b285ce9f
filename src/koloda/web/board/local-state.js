/** A state for a board that has no table behind it, as in a lesson. */

/** @import { Deal, Dealt, View } from "../types.js" */
import { catalogue } from "../lib/i18n.js";
import { profile } from "../lib/profile.js";

/**
 * The view's seat is the player's, and the others are bots'. But a record, which gives `teams`,
 * tells a bot only by its name, and not which of its players is looking at it.
 * @param {Partial<Deal> & {id: string, game: string, view: View, names: string[]}
 *   & {teams?: (number | null)[], pace?: Dealt["table"]["pace"]}} given
 * @returns {Dealt}
 */
export function localState({ names, teams, pace = "normal", ...given }) {
  const { id, game, view } = given;
  /** @type {(name: string, seat: number) => boolean} */
  const isBot = (name, seat) =>
    teams ? catalogue.characters.some((bot) => bot.name === name) : seat !== view.seat;
  const seats = names.map((name, seat) => ({
    player: `p${seat + 1}`,
    kind: /** @type {"person" | "bot"} */ (isBot(name, seat) ? "bot" : "person"),
    name,
    you: !teams && seat === view.seat,
    level: null,
    host: false,
    present: true,
    team: teams?.[seat] ?? null,
    fool: false,
    epaulettes: 0,
    person: null,
    character: null,
    portrait: !teams && seat === view.seat ? profile().portrait : null,
    stand_in: false,
    stand_in_for: null,
    left: false,
    contributed: false,
    forward: /** @type {const} */ ("off"),
    can: [],
  }));
  return {
    type: "state",
    version: 0,
    notices: [],
    you: { host: false, seats: [], can: [], cannot_sit: null },
    table: {
      id,
      game,
      status: "playing",
      options: view.options,
      clock: 0,
      strict: false,
      hints: false,
      gentle: false,
      pace,
      seats: [],
      deals: 0,
      draws: 0,
      cut_offered: false,
      onlookers: 0,
      held_up: null,
      suggestion: null,
      rated: false,
      public: false,
      origin: "friends",
    },
    deal: {
      number: 1,
      seats,
      yours: view.seat === null ? [] : [view.seat],
      asked: [],
      seat: view.seat,
      headline: "",
      events: [],
      continues: false,
      picks: {},
      waiting: [],
      passing: false,
      clock: null,
      commitment: null,
      wants_entropy: false,
      outcome: null,
      proof: null,
      record: null,
      hints: false,
      can_take_back: false,
      can_redo: false,
      practice: false,
      gentle: false,
      absent: [],
      bot_moves: [],
      cut_by: null,
      rated: false,
      contest: false,
      ...given,
    },
  };
}
