/** The training page: mistakes to repeat, the costliest habits, the puzzle rating and the drill. */

/** @import { Child } from "../lib/dom.js" */
/** @import { History } from "../protocol.js" */
/** @import { Collection } from "../study/types.js" */
/** @import { Habit, Habits } from "./types.js" */
import { moveName } from "../lib/cards.js";
import { fill, h } from "../lib/dom.js";
import { gameNamed, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { sentence } from "../lib/notice.js";
import { settings } from "../lib/settings.js";
import { button, panel } from "../lib/widgets.js";
import { api } from "../net/api.js";
import { fetchCollection } from "../study/api.js";
import { link, Page } from "../study/page.js";
import { ratingPanel } from "../study/puzzle-facts.js";
import { drillLevel } from "./drill.js";
import { findings, latestDeals, reviewAll } from "./findings.js";
import { schedule } from "./schedule.js";

const EXAMPLES = 3;

/** @type {(address: string, key: string, text: string, look?: string) => HTMLElement} */
const go = (address, key, text, look = "") =>
  link(address, { class: `button ${look}`, "data-key": key }, text);

/** @param {...Child} buttons */
const buttonRow = (...buttons) => h("div", { class: "note-buttons" }, ...buttons);

export class TrainingPage extends Page {
  look = "list-page training";
  body = h("div", { class: "grades" });
  /** @type {Collection | undefined} */
  collection;
  /** @type {History["games"]} */
  deals = [];
  /** @type {Habits | undefined} */
  found;
  /** How many deals `found` was drawn from. */
  counted = 0;
  trouble = "";
  reviewing = false;

  connectedCallback() {
    super.connectedCallback();
    // Another device's progress arrives after the page has been drawn.
    addEventListener("remembered", () => this.draw(), { signal: this.lifetime.signal });
  }

  async load() {
    try {
      const asked = [fetchCollection(this.lifetime.signal), latestDeals()];
      [this.collection, this.deals] = /** @type {[Collection, History["games"]]} */ (
        await Promise.all(asked)
      );
      await this.count();
    } catch (refusal) {
      return this.fail(refusal);
    }
    if (!this.bar.isConnected) this.replaceChildren(this.bar, this.body);
    this.review();
  }

  async count() {
    const deals = findings();
    this.found = await api("habits", { deals });
    this.counted = Object.keys(deals).length;
    this.draw();
  }

  async review() {
    if (this.reviewing) return;
    Object.assign(this, { reviewing: true, trouble: "" });
    this.draw();
    try {
      await reviewAll(this.deals, () => this.count(), this.lifetime.signal);
    } catch (refusal) {
      this.trouble = sentence(/** @type {Error} */ (refusal).message);
    }
    this.reviewing = false;
    this.draw();
  }

  /** Whether there are deals that the coach has yet to go through. */
  get behind() {
    return this.counted < this.deals.length;
  }

  draw() {
    const { collection, found } = this;
    if (!collection || !found || !this.bar.isConnected || this.lifetime.signal.aborted) return;
    this.setTitle(t("web.study.train"));
    fill(
      this.body,
      this.mistakesPanel(),
      this.habitsPanel(found),
      ratingPanel(collection.puzzles, go("./?puzzles", "puzzles", t("web.train.all_puzzles"))),
      panel(
        t("web.train.drill"),
        h("p", {}, t("web.train.drill.about")),
        buttonRow(go("./?drill", "drill", t("web.train.drill.go", { level: drillLevel() }))),
      ),
    );
  }

  mistakesPanel() {
    const { due, fresh, later, next, learnt } = schedule(findings());
    const counts = { due: due.length, fresh: fresh.length, later, learnt };
    const ready = counts.due + counts.fresh > 0;
    const tally = Object.entries(counts).map(([name, count]) =>
      h(
        "div",
        { "data-key": name },
        h("dt", {}, t(`web.train.tally.${name}`)),
        h("dd", {}, String(count)),
      ),
    );
    return h(
      "section",
      { class: "panel wide", "data-key": "mistakes" },
      h("h2", {}, t("web.train.mistakes")),
      h("p", {}, t("web.train.mistakes.about")),
      (ready || later + learnt > 0) && h("dl", { class: "tally" }, ...tally),
      !ready && h("p", { class: "aside" }, this.whyNothing(next)),
      ready && buttonRow(go("./?better", "better", t("web.study.better"), "gold")),
      !this.deals.length && !ready && buttonRow(go("./", "play", t("web.home.bots"), "gold")),
    );
  }

  /** @param {number | undefined} next days until a mistake comes back */
  whyNothing(next) {
    if (this.behind && !this.trouble) return t("web.train.looking");
    if (next === 1) return t("web.train.done.tomorrow");
    if (next) return t("web.train.done.days", { count: next });
    return t(this.deals.length ? "web.train.nothing.due" : "web.train.no_games").replace(
      /\.?$/,
      ".",
    );
  }

  /** @param {Habits} found */
  habitsPanel({ habits, least }) {
    const { deals, counted, trouble, behind } = this;
    const progress = t("web.train.progress", { done: counted, total: deals.length });
    const verdict = habits.length ? "from" : deals.length < least ? "too_few" : "none";
    const count = verdict === "too_few" ? least : deals.length;
    return h(
      "section",
      { class: "panel wide", "data-key": "habits" },
      h("h2", {}, t("web.train.habits")),
      h(
        "p",
        { role: "status" },
        trouble || (behind ? progress : t(`web.train.habits.${verdict}`, { count })),
      ),
      behind && h("progress", { max: deals.length, value: counted, "aria-label": progress }),
      trouble && buttonRow(button("again", t("study.again"), () => this.review())),
      habits.length > 0 &&
        h("ol", { class: "habits" }, ...habits.map((habit) => this.habitItem(habit))),
    );
  }

  /** @param {Habit} habit */
  habitItem({ game, name, title, advice, deals, of, lost, examples }) {
    const address = `./?better&habit=${name}&game=${game}`;
    const evidence = [
      gameNamed(game).title,
      t("web.train.habit.times", { count: examples.length }),
      t("web.train.habit.deals", { deals, of }),
    ];
    const rows = examples.slice(0, EXAMPLES).map(({ deal, number, move, loss }) => {
      const played = this.deals.find((one) => one.deal === deal);
      const day = new Date((played?.ended ?? 0) * 1000).toLocaleDateString(settings.lang, {
        day: "numeric",
        month: "long",
      });
      const row = link(
        `${address}&at=${deal}.${number}`,
        {},
        h(
          "span",
          { class: "caption" },
          h("b", {}, t("web.train.in_the_game", { move: moveName(move) })),
          h("small", {}, t("web.train.habit.when", { day, number })),
        ),
        h("b", { class: "cost" }, `−${Math.max(1, Math.round(loss * 100))}%`),
        icon("next"),
      );
      return h("li", {}, row);
    });
    const cost = t("web.train.habit.cost", { count: Math.round((100 * lost) / examples.length) });
    return h(
      "li",
      { "data-key": `${game}-${name}` },
      h("h3", {}, title),
      h("small", {}, `${evidence.join(" · ")}. ${cost}`),
      h("p", {}, advice),
      h("ul", { class: "link-rows" }, ...rows),
      buttonRow(go(address, "practise", t("web.train.habit.practise"))),
    );
  }
}

customElements.define("koloda-training", TrainingPage);
