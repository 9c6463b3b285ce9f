/** The memory drill: watch part of a game, and then say which cards have gone. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Drill } from "./types.js" */
import { suitMark } from "../art/index.js";
import { index, rankOf, SUIT_ORDER, spoken, suitOf, written } from "../lib/cards.js";
import { classes, fill, h, range } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { announce } from "../lib/notice.js";
import { largePrint } from "../lib/settings.js";
import { sheetIsOpen } from "../lib/sheet.js";
import { sound } from "../lib/sound.js";
import { noteTraining, trained } from "../lib/training.js";
import { button, choice } from "../lib/widgets.js";
import { FrameBoard } from "../study/frame-board.js";
import { link, Page } from "../study/page.js";
import { fetchDrill } from "./api.js";

const BETWEEN_MOVES = 650;
const SEEDS = 10 ** 9;
const WITH_LARGE_PRINT = 1100;

/** @type {() => number} */
export const drillLevel = () => trained().drill?.[1] ?? 1;

export class DrillPage extends Page {
  /** @type {Drill | undefined} */
  drill;
  /** @type {"ready" | "watching" | "paused" | "asked" | "answered"} */
  stage = "ready";
  seed = 0;
  at = 0;
  /** @type {Set<string>} */
  picked = new Set();
  /** Counts starts and stops, so that only one run of frames goes on. */
  turn = 0;

  position = new FrameBoard(() => Promise.reject(new Error(t("web.train.drill.only_looking"))));
  note = h("section", { class: "panel note", tabindex: -1 });
  side = h("div", { class: "aside-column" }, this.note);
  question = h("section", { class: "panel drill-question", tabindex: -1 });

  async load() {
    if (!this.drill) return this.begin(drillLevel());
    // The language has changed, and the deal that is being watched stays.
    try {
      this.drill = await this.fetch(this.drill.level, this.seed);
      this.draw();
    } catch (refusal) {
      this.fail(refusal);
    }
  }

  /** @type {(level: number, seed: number) => Promise<Drill>} It asks nothing of the watcher. */
  async fetch(level, seed) {
    const drill = await fetchDrill(level, seed, this.lifetime.signal);
    return { ...drill, frames: drill.frames.map((frame) => ({ ...frame, headline: "" })) };
  }

  /** @param {number} level */
  async begin(level) {
    const [turn, seed] = [++this.turn, Math.floor(Math.random() * SEEDS)];
    try {
      const drill = await this.fetch(level, seed);
      if (turn !== this.turn) return;
      if (level !== drillLevel()) noteTraining("drill", level);
      Object.assign(this, { drill, seed, stage: "ready", at: 0 });
    } catch (refusal) {
      return this.fail(refusal);
    }
    this.picked.clear();
    this.position = new FrameBoard(this.position.tapped);
    this.draw();
  }

  /** @param {Drill} drill */
  async watch({ frames }) {
    const turn = ++this.turn;
    this.stage = "watching";
    for (;;) {
      this.draw();
      await this.position.board.shown();
      await new Promise((done) =>
        setTimeout(done, largePrint() ? WITH_LARGE_PRINT : BETWEEN_MOVES),
      );
      if (turn !== this.turn || this.lifetime.signal.aborted) return;
      if (document.hidden || sheetIsOpen()) return this.pause();
      if (this.at === frames.length - 1) break;
      this.at++;
    }
    this.stage = "asked";
    this.draw();
    this.question.focus();
  }

  pause() {
    this.turn++;
    this.stage = "paused";
    this.draw();
  }

  /** @param {Drill} drill */
  slips({ asked, gone }) {
    return {
      missed: gone.filter((card) => !this.picked.has(card)),
      wrong: asked.filter((card) => this.picked.has(card) && !gone.includes(card)),
    };
  }

  /** @param {Drill} drill */
  check(drill) {
    const perfect = !Object.values(this.slips(drill)).flat().length;
    if (perfect && drill.level < drill.levels) noteTraining("drill", drill.level + 1);
    this.stage = "answered";
    sound(perfect ? "win" : "refuse");
    this.draw();
    this.question.focus();
    announce(this.verdict(drill).join(" "));
  }

  draw() {
    const { drill, stage } = this;
    if (!drill || !this.isConnected) return;
    const asking = stage === "asked" || stage === "answered";
    this.className = asking ? "list-page" : "study puzzle drill";
    const parts = asking ? [this.question] : [this.position.node, this.side];
    if (!parts[0].isConnected) this.replaceChildren(this.bar, ...parts);
    this.setTitle(t("web.train.drill.title"));
    if (asking) return fill(this.question, ...this.asking(drill));
    this.position.show(drill, drill.frames[this.at]);
    fill(this.note, ...this.watching(drill));
  }

  /** @type {(drill: Drill) => Child[]} */
  watching(drill) {
    const { level, levels, frames, cards } = drill;
    const { stage } = this;
    const title = t(`web.train.drill.watch.${cards}`);
    const values = range(levels).map((at) => ({ value: at + 1, text: String(at + 1) }));
    const setting = { key: "level", label: t("web.train.drill.level"), value: level, values };
    const act = () => void (stage === "watching" ? this.pause() : this.watch(drill));
    const label = t(`web.train.drill.${stage}`);
    return [
      h("h2", {}, title),
      stage === "ready"
        ? h("p", {}, t("web.train.drill.help"))
        : h("progress", { max: frames.length - 1, value: this.at, "aria-label": title }),
      h(
        "div",
        { class: "note-buttons" },
        button("watch", label, act, { look: stage === "watching" ? "" : "gold" }),
      ),
      stage === "ready" && choice(setting, (chosen) => this.begin(chosen)),
    ];
  }

  /** @type {(drill: Drill) => string[]} a title, and sentences */
  verdict(drill) {
    const { missed, wrong } = this.slips(drill);
    const listed = (/** @type {string[]} */ cards) => ({ cards: cards.map(written).join(" ") });
    if (!missed.length && !wrong.length) {
      const more = drill.level < drill.levels ? "up" : "top";
      return [t("web.train.drill.perfect"), t(`web.train.drill.perfect.${more}`)];
    }
    return [
      t("web.train.drill.imperfect"),
      ...(missed.length ? [t("web.train.drill.missed", listed(missed))] : []),
      ...(wrong.length ? [t("web.train.drill.wrong", listed(wrong))] : []),
    ];
  }

  /** @type {(drill: Drill) => Child[]} */
  asking(drill) {
    const { asked, cards, trump, level } = drill;
    const answered = this.stage === "answered";
    const [title, ...text] = answered
      ? this.verdict(drill)
      : [t(`web.train.drill.ask.${cards}`), t("web.train.drill.ask_help")];
    const suits = [trump, ...SUIT_ORDER.filter((suit) => suit !== trump)];
    const rows = suits.map((suit) => {
      const own = asked.filter((card) => suitOf(card) === suit);
      const row = { role: "group", "aria-label": t(`web.suit.${suit}`) };
      return own.length > 0 && h("div", row, ...own.map((card) => this.cardButton(drill, card)));
    });
    const next = drillLevel();
    const onward = t(next > level ? "web.train.drill.next" : "web.train.drill.again");
    return [
      h("h2", {}, title),
      ...text.map((line) => h("p", {}, line)),
      h("p", { class: "aside" }, t("web.trumps", { suit: t(`web.suit.${trump}`) })),
      h("div", { class: "drill-cards" }, ...rows),
      h(
        "div",
        { class: "note-buttons" },
        answered && link("./?train", { class: "button" }, t("web.study.train")),
        answered
          ? button("again", onward, () => this.begin(next), { look: "gold" })
          : button("check", t("web.train.drill.check"), () => this.check(drill), { look: "gold" }),
      ),
    ];
  }

  /** @type {(drill: Drill, card: string) => HTMLElement} */
  cardButton({ frames, gone }, card) {
    const { picked } = this;
    const [answered, yours] = [this.stage === "answered", frames.at(-1)?.view.hand.includes(card)];
    const crossed = answered ? gone.includes(card) : picked.has(card);
    const slip = answered && crossed !== picked.has(card);
    const onclick = () => {
      if (!picked.delete(card)) picked.add(card);
      this.draw();
    };
    const look = [yours && "is-yours", crossed && "is-gone", slip && "slip"];
    return h(
      "button",
      {
        type: "button",
        class: classes(`mini-card art-${suitOf(card)}`, ...look),
        "data-key": card,
        "data-repeats": true,
        "aria-pressed": String(crossed),
        disabled: answered || yours,
        onclick,
      },
      h("b", { "aria-hidden": "true" }, index(rankOf(card))),
      suitMark(suitOf(card)),
      h(
        "span",
        { class: "visually-hidden" },
        spoken(card),
        yours && `: ${t("coach.memory.yours")}`,
      ),
    );
  }
}

customElements.define("koloda-drill", DrillPage);
