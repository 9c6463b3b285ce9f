/** Before the first move: the game and its rules, one's own cards, the trump, and who leads. */

/** @import { Value } from "../types.js" */
/** @import { DealFacts, Sitting } from "./types.js" */
import { isJoker, respell, suitOf, written } from "../lib/cards.js";
import { fill, h, range } from "../lib/dom.js";
import { gameNamed, t } from "../lib/i18n.js";
import { clearNotice, notify, sentence } from "../lib/notice.js";
import { button, choice, panel } from "../lib/widgets.js";
import { ruleChoice, ruleSetOf } from "../pages/rule-choice.js";
import { Page } from "../study/page.js";
import { pad } from "./pad.js";
import { ask, gamesOfSkill, keep, keptSitting, newSitting, undealt } from "./sitting.js";

export class SetupPage extends Page {
  look = "list-page real-setup";
  body = h("div", { class: "panels" });
  sitting = keptSitting();
  /** @type {DealFacts | undefined} */
  facts;
  trouble = "";
  asked = 0;

  /** @param {() => void} begun */
  constructor(begun) {
    super();
    this.begun = begun;
  }

  async load() {
    await this.setTable(this.sitting);
    if (!this.facts) await this.setTable(newSitting());
  }

  /** The cards that were tapped stay, as far as they still fit. */
  async setTable(/** @type {Sitting} */ wanted) {
    const asked = ++this.asked;
    try {
      /** @type {DealFacts} */
      const facts = await ask(wanted, { hand: null });
      if (asked !== this.asked || this.lifetime.signal.aborted) return;
      const fits = (/** @type {string | null} */ card) => facts.deck.includes(card ?? "");
      const { hand, trump, leader, shown } = wanted;
      const own = hand.filter(fits).slice(0, facts.size);
      const stays = facts.trump && fits(trump) && own.includes(trump ?? "") === facts.holds_trump;
      if (!this.facts) this.replaceChildren(this.bar, this.body);
      this.facts = facts;
      this.change({
        ...wanted,
        hand: own,
        trump: stays ? trump : null,
        leader: leader !== null && leader < wanted.players ? leader : null,
        shown: stays && facts.shows && fits(shown) ? shown : null,
      });
    } catch (refusal) {
      this.fail(refusal);
    }
  }

  /** @param {Partial<Sitting>} changes */
  change(changes) {
    this.sitting = { ...this.sitting, ...changes };
    this.trouble = "";
    clearNotice();
    keep(this.sitting);
    this.draw();
  }

  /** @param {string} card */
  tap(card) {
    const { hand, trump } = this.sitting;
    const { size, trump: hasTrump, holds_trump: held } = /** @type {DealFacts} */ (this.facts);
    const naming = hand.length === size && hasTrump;
    if (card === trump) this.change({ trump: null, shown: null });
    else if (hand.includes(card) && !(naming && held && !trump)) {
      this.change({ hand: hand.filter((own) => own !== card), shown: null });
    } else if (hand.length < size) this.change({ hand: [...hand, card], shown: null });
    else if (!hasTrump || (held && trump)) notify(t("real.setup.full", { count: size }));
    else if (isJoker(card)) notify(t("real.setup.joker"));
    else if (held && !hand.includes(card)) notify(t("real.setup.own_trump"));
    else this.change({ trump: card, shown: null });
  }

  async begin() {
    if (this.missing()) return notify(this.missing());
    const sitting = { ...this.sitting, entries: [] };
    try {
      await ask(sitting);
    } catch (refusal) {
      this.trouble = sentence(respell(/** @type {Error} */ (refusal).message));
      return this.draw();
    }
    if (this.lifetime.signal.aborted) return;
    keep(sitting);
    this.begun();
  }

  /** What is still to be said, or nothing. */
  missing() {
    const { hand, trump, leader, dealer } = this.sitting;
    const facts = /** @type {DealFacts} */ (this.facts);
    if (facts.dealer_matters && dealer === null) return t("real.setup.dealer");
    if (hand.length < facts.size) {
      const count = facts.size - hand.length;
      return t(hand.length ? "real.setup.more" : "real.setup.hand", { count });
    }
    if (facts.trump && !trump) return t(`real.setup.${facts.holds_trump ? "own_trump" : "trump"}`);
    return leader === null ? t("real.setup.leader") : "";
  }

  /** @type {(key: "leader" | "dealer", choose: (seat: number) => unknown) => HTMLElement} */
  seatChoice(key, choose) {
    const values = (this.facts?.names ?? []).map((text, value) => ({ value, text }));
    const help = values.length > 2 ? t("real.setup.clockwise") : undefined;
    const label = t(`real.setup.${key}`);
    return choice({ key, label, help, value: this.sitting[key] ?? -1, values }, choose);
  }

  tablePanel() {
    const { sitting } = this;
    const game = gameNamed(sitting.game);
    const { least, most } = game.players;
    const games = gamesOfSkill().map(({ name, title }) => ({ value: name, text: title }));
    const seats = range(most - least + 1).map((n) => ({ value: least + n, text: `${least + n}` }));
    const setRules = (/** @type {Record<string, Value>} */ changes) => {
      const options = { ...sitting.options, ...changes };
      const wanted = ruleSetOf(game, options)?.players;
      const players = wanted && sitting.players < wanted ? wanted : sitting.players;
      return this.setTable({ ...sitting, options, players });
    };
    return panel(
      t("real.setup.table"),
      h("p", { class: "aside" }, t("real.setup.about")),
      choice({ key: "game", label: t("web.game"), value: game.name, values: games }, (name) =>
        this.setTable({ ...newSitting(gameNamed(name)), hand: sitting.hand, trump: sitting.trump }),
      ),
      choice(
        { key: "players", label: t("real.setup.players"), value: sitting.players, values: seats },
        (players) => this.setTable({ ...sitting, players, dealer: null }),
      ),
      this.facts?.dealer_matters &&
        this.seatChoice("dealer", (dealer) => this.setTable({ ...sitting, dealer })),
      h(
        "details",
        { class: "switches" },
        h(
          "summary",
          { "data-key": "house-rules" },
          t("web.house_rules"),
          h("small", {}, ruleSetOf(game, sitting.options)?.title),
        ),
        ...ruleChoice(game, sitting.options, setRules),
      ),
    );
  }

  /** One's own lowest trump, or any of another's. */
  shownChoice() {
    const { hand, trump, leader, shown } = this.sitting;
    const { deck, shows, holds_trump: held } = /** @type {DealFacts} */ (this.facts);
    if (!shows || !trump || leader === null) return null;
    const trumps = deck.filter((card) => suitOf(card) === suitOf(trump));
    const own = trumps.findIndex((card) => hand.includes(card));
    const lower = trumps.slice(0, own < 0 ? undefined : own);
    const dealt = held || this.facts?.dealer_matters;
    const cards = leader
      ? lower.filter((card) => dealt || card !== trump)
      : trumps.slice(own, own + 1);
    const values = ["", ...cards].map((value) => ({
      value,
      text: value ? written(value) : t("real.setup.not_shown"),
    }));
    const setting = { key: "shown", label: t("real.setup.shown"), value: shown ?? "", values };
    return cards.length > 0 && choice(setting, (card) => this.change({ shown: card || null }));
  }

  draw() {
    if (!this.facts || !this.isConnected) return;
    const { hand, trump } = this.sitting;
    const keyOf = (/** @type {string} */ card) =>
      card === trump
        ? { look: "is-trump", pressed: true, tag: "★", said: t("real.key.trump") }
        : { look: hand.includes(card) ? "own" : "", pressed: hand.includes(card) };
    const { dealer, leader, shown } = this.sitting;
    const clear = () => this.change({ ...undealt(), dealer, leader });
    const ready = t(this.trouble ? "real.setup.check" : "real.setup.ready");
    this.setTitle(t("real.title"));
    fill(
      this.body,
      this.tablePanel(),
      panel(
        t("real.setup.cards"),
        h("p", { class: "step", role: "status" }, this.missing() || ready),
        pad(t("real.setup.cards"), this.facts.deck, keyOf, (card) => this.tap(card)),
        this.seatChoice("leader", (seat) =>
          this.change({ leader: seat, shown: seat === leader ? shown : null }),
        ),
        this.shownChoice(),
        h("p", { class: "cost", role: "alert" }, this.trouble),
        h(
          "div",
          { class: "word-row" },
          hand.length > 0 && button("clear", t("real.setup.clear"), clear),
          button("begin", t("real.setup.begin"), () => this.begin(), {
            look: this.missing() ? "wide" : "gold wide",
          }),
        ),
      ),
    );
  }
}

customElements.define("koloda-real-setup", SetupPage);
