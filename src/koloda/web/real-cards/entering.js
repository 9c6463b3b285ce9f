/** The game as it goes: each card is tapped as it is played or drawn, and the board follows. */

/** @import { Hint } from "../types.js" */
/** @import { Key } from "./pad.js" */
/** @import { Choice, Entry, Position, Sitting } from "./types.js" */
import { advice } from "../coach/hint.js";
import { loadLayout } from "../games/registry.js";
import { cardIn, isCard, respell, written } from "../lib/cards.js";
import { fill, h } from "../lib/dom.js";
import { navigate } from "../lib/history.js";
import { t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { notify, outdate, sentence } from "../lib/notice.js";
import { closeSheet, openSheet } from "../lib/sheet.js";
import { button, menuItem, toggle } from "../lib/widgets.js";
import { askFirst } from "../pages/confirm.js";
import { FrameBoard } from "../study/frame-board.js";
import { keepFile } from "../study/kept-file.js";
import { Page } from "../study/page.js";
import { pad } from "./pad.js";
import { ask, keep, keptSitting, undealt } from "./sitting.js";

const YOU = 0;
const FILE_KEPT_FOR = 60_000;

export class EnteringPage extends Page {
  look = "study real-cards";
  sitting = keptSitting();
  /** @type {Position | undefined} */
  position;
  /** @type {Hint | string | undefined} A text is why there is none. */
  hint;
  refusal = "";
  /** Taps wait for the answers to those before them. */
  queue = Promise.resolve();
  board = new FrameBoard(([move]) => this.inTurn(() => this.tap(move)));
  desk = h("section", { class: "panel desk" });
  log = h("ol", { class: "panel entered" });

  /** @param {() => void} ended leads back to the setting up */
  constructor(ended) {
    super();
    this.ended = ended;
  }

  async load() {
    await this.inTurn(() => this.moveTo(this.sitting));
  }

  /** @param {() => unknown} act */
  inTurn(act) {
    this.queue = this.queue.then(act).then(
      () => {},
      (refusal) => this.refused(refusal),
    );
    return this.queue;
  }

  /** What was kept may be a game that no longer plays, and must not bar the way to a new one. */
  refused(/** @type {unknown} */ refusal) {
    this.fail(refusal);
    const again = button("new", t("real.new"), () => this.end(undealt()));
    const { code } = /** @type {{code?: string}} */ (refusal);
    if (!this.position && ["illegal", "malformed"].includes(code ?? ""))
      this.querySelector(".message-page")?.append(again);
  }

  /** Nothing is kept until the rules have accepted it. */
  async moveTo(/** @type {Sitting} */ sitting) {
    /** @type {Position} */
    const position = await ask(sitting);
    await loadLayout(position);
    if (this.lifetime.signal.aborted) return;
    const { view } = position.frame;
    const own = position.choices.filter(({ seat, move }) => seat === YOU && isCard(move));
    view.legal_moves = position.drawing ? [] : own.map(({ move }) => move);
    if (!this.position) {
      const side = h("div", { class: "aside-column" }, this.desk, this.log);
      this.replaceChildren(this.bar, this.board.node, side);
    }
    keep(sitting);
    outdate(this.refusal);
    Object.assign(this, { sitting, position, hint: undefined });
    this.draw();
    if (sitting.advising) this.advise();
  }

  async advise() {
    const { position } = this;
    if (!position || position.frame.view.turn !== YOU || position.unnamed) return;
    this.hint = t("coach.thinking");
    this.draw();
    const hint = await ask(this.sitting, { advise: true }).catch(({ message }) => message);
    if (this.position !== position) return;
    this.hint = hint;
    this.draw();
  }

  get drawing() {
    const { entries, skipped } = this.sitting;
    return skipped === entries?.length ? null : this.position?.drawing;
  }

  /** @param {Entry} entry */
  enter({ steps, replaces }) {
    const entries = [...(this.sitting.entries ?? []), { steps, replaces }];
    return this.moveTo({ ...this.sitting, entries });
  }

  /** A choice is of the position that it was offered in, so a second tap finds it gone. */
  choose(/** @type {Choice} */ choice) {
    return this.inTurn(() => this.position?.choices.includes(choice) && this.enter(choice));
  }

  /** @param {string} card */
  tap(card) {
    const { choices, refusals, frame } = /** @type {Position} */ (this.position);
    if (this.drawing) {
      if (this.drawing.cards.includes(card)) return this.enter({ steps: [[YOU, `draw ${card}`]] });
      const key = frame.view.hand.includes(card) ? "real.draw.held" : "real.draw.elsewhere";
      return this.refuse(t(key, { card: written(card) }));
    }
    const ways = choices.filter((choice) => choice.card === card);
    if (ways.length < 2) return ways.length ? this.enter(ways[0]) : this.refuse(refusals[card]);
    const item = (/** @type {Choice} */ way) =>
      button(
        `way=${way.seat} ${way.move}`,
        respell(way.text),
        () => {
          closeSheet();
          return this.choose(way);
        },
        { look: "item" },
      );
    openSheet("which-way", () => ({ title: t("real.which"), body: ways.map(item) }));
  }

  /** It is taken down once the position has changed. */
  refuse(/** @type {string} */ why) {
    this.refusal = why;
    notify(why);
  }

  undo() {
    const { entries, skipped } = this.sitting;
    if (!entries?.length) return this.end({ entries: null });
    if (skipped === entries.length) return this.change({ skipped: null });
    return this.moveTo({ ...this.sitting, entries: entries.slice(0, -1) });
  }

  /** @param {Partial<Sitting>} changes that leave the position as it is */
  change(changes) {
    this.sitting = { ...this.sitting, ...changes };
    keep(this.sitting);
    this.draw();
  }

  /** @param {Partial<Sitting>} changes */
  end(changes) {
    keep({ ...this.sitting, skipped: null, ...changes });
    this.ended();
  }

  async review() {
    await keepFile(new Blob([this.position?.record ?? ""]));
    navigate("./?review=file");
  }

  download() {
    const href = URL.createObjectURL(new Blob([this.position?.record ?? ""]));
    h("a", { href, download: `${this.sitting.game}.toml` }).click();
    setTimeout(() => URL.revokeObjectURL(href), FILE_KEPT_FOR);
  }

  startAgain() {
    const again = () => this.end({ ...undealt(), dealer: null });
    const text = [t("real.new.sure")];
    askFirst(() => ({ title: t("real.new"), text, action: t("real.new") }), again);
  }

  openMenu() {
    const setAdvising = (/** @type {boolean} */ advising) => {
      this.hint = undefined;
      this.change({ advising });
      closeSheet();
      if (advising) this.advise();
    };
    const advising = { key: "advising", label: t("real.advising"), help: t("real.advising.help") };
    openSheet("real-menu", () => ({
      title: t("real.title"),
      body: [
        menuItem("review", "graph", t("real.review"), () => this.review()),
        menuItem("download", "download", t("real.download"), () => this.download()),
        menuItem("new", "plus", t("real.new"), () => this.startAgain()),
        toggle({ ...advising, value: this.sitting.advising }, setAdvising),
      ],
    }));
  }

  get advised() {
    return typeof this.hint === "object" ? [this.hint.move, ...this.hint.then] : [];
  }

  /** @type {(card: string) => Key} */
  keyOf(card) {
    const { choices, known, names, frame } = /** @type {Position} */ (this.position);
    const holder = known.findIndex((cards) => cards.includes(card));
    const live = this.drawing?.cards.includes(card) ?? choices.some((way) => way.card === card);
    const looks = [
      holder === YOU && "own",
      frame.view.discard.includes(card) && "gone",
      this.advised.some((move) => cardIn(move) === card) && "advised",
    ];
    const tag = holder > YOU ? (names.length > 2 ? `${holder + 1}` : "•") : undefined;
    return { look: looks.filter(Boolean).join(" "), off: !live, tag, said: names[holder] };
  }

  /** One line on what to tap now, or the advice. */
  prompt() {
    const { frame, unnamed } = /** @type {Position} */ (this.position);
    const { hint, drawing } = this;
    if (drawing)
      return [
        h("b", {}, t(drawing.count > 1 ? "real.draw" : "real.draw.one", { count: drawing.count })),
      ];
    if (frame.view.turn === null) return [h("b", {}, frame.headline)];
    if (typeof hint === "object") {
      const reason = hint.reason && h("small", {}, sentence(respell(hint.reason)));
      return [h("b", { class: "advice" }, advice(hint, this.advised)), reason];
    }
    if (hint) return [sentence(hint)];
    if (frame.view.turn !== YOU) return [t("real.tap")];
    return [t(unnamed ? "real.unnamed" : "real.tap.own")];
  }

  words() {
    const { choices, frame, unnamed } = /** @type {Position} */ (this.position);
    const skip = () => this.change({ skipped: this.sitting.entries?.length });
    if (this.drawing) return [button("skip", t("real.draw.skip"), skip)];
    if (frame.view.turn === null) {
      return [
        button("review", t("real.review"), () => this.review(), { look: "gold", icon: "graph" }),
        button("new", t("real.new"), () => this.startAgain()),
      ];
    }
    const words = choices.filter(({ card }) => !card);
    const mayAsk = frame.view.turn === YOU && !unnamed && typeof this.hint !== "object";
    return [
      ...words.map((way) =>
        button(`do=${way.seat} ${way.move}`, way.text, () => this.choose(way), {
          look: way.seat === YOU && this.advised[0] === way.move ? "advised" : "",
        }),
      ),
      mayAsk &&
        this.hint !== t("coach.thinking") &&
        iconButton("bulb", t("real.advise"), () => this.advise(), "advise"),
    ];
  }

  draw() {
    const { position } = this;
    if (!position || !this.isConnected) return;
    const undo = iconButton("undo", t("real.undo"), () => void this.inTurn(() => this.undo()));
    undo.toggleAttribute("data-repeats", Boolean(this.sitting.entries?.length));
    const menu = iconButton("menu", t("real.menu"), () => this.openMenu());
    const marks = this.advised
      .flatMap((move) => cardIn(move) ?? [])
      .map((card) => [card, "hinted"]);
    this.setTitle(t("real.title"), menu);
    this.board.show(position, position.frame, Object.fromEntries(marks));
    fill(
      this.desk,
      h("p", { class: "step", role: "status" }, ...this.prompt()),
      h("div", { class: "word-row" }, undo, ...this.words()),
      pad(
        t("real.pad"),
        position.deck,
        (card) => this.keyOf(card),
        (card) => this.inTurn(() => this.tap(card)),
      ),
    );
    fill(this.log, ...position.log.map((line) => h("li", {}, respell(line))).reverse());
  }
}

customElements.define("koloda-real-cards", EnteringPage);
