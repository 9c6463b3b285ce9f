/** A lesson. The server has played it through the engine; the page shows it a step at a time. */

/** @import { Action, Moment } from "../board/types.js" */
/** @import { Frame, Lesson, Prompt } from "../types.js" */
import { Board } from "../board/board.js";
import { localState } from "../board/local-state.js";
import { openHands } from "../board/open-hands.js";
import { gamesInOrder, layoutOf, loadLayout } from "../games/registry.js";
import { cardIn, isCard } from "../lib/cards.js";
import { fill, h } from "../lib/dom.js";
import { navigate } from "../lib/history.js";
import { gameNamed, t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { clearNotice } from "../lib/notice.js";
import { settings } from "../lib/settings.js";
import { closeSheet, sheetIsOpen } from "../lib/sheet.js";
import { sound } from "../lib/sound.js";
import { button } from "../lib/widgets.js";
import { api, Refusal } from "../net/api.js";
import { soundButton } from "../pages/preferences.js";
import { openRules } from "../pages/rules.js";
import { highlight, loadCoach } from "./highlight.js";
import { offerNext } from "./lesson-done.js";
import { noteDone, topicNamed } from "./lesson-progress.js";

const OFFER_AFTER = 2200;

class LessonPage extends HTMLElement {
  /** Whether the cards have come to rest, so that the step's words are true of them. */
  ready = false;
  /** Whether the step's move is pointed out. A question first lets the learner try. */
  pointed = false;
  /** Why the last try at a question would not win. */
  mistake = "";
  lifetime = new AbortController();
  bar = h("header", { class: "bar" });

  /**
   * @param {Lesson} lesson
   * @param {number} at the frame to start from
   */
  constructor(lesson, at = 0) {
    super();
    this.lesson = lesson;
    this.at = at;
    this.board = new Board({
      layout: layoutOf,
      look: "lesson",
      bar: this.bar,
      openHands: openHands(({ number }) => lesson.frames[number].hands),
      buttons: () => this.buttons(),
      onMove: async (_, moves) => this.answer(moves),
      onPreview: async (cards) => preview(this.frame, cards),
      onSettled: () => this.settled(),
    });
    this.board.addOverlay({
      ...highlight(() => (this.ready && this.pointed ? this.frame.moves : [])),
      prompt: (prompt, now) => this.prompt(prompt, now),
      stops: (card, { picked, catchingUp }) =>
        !catchingUp &&
        !this.frame.moves.map(cardIn).includes(card) &&
        this.objection([...picked, card]),
    });
  }

  get frame() {
    return this.lesson.frames[this.at];
  }

  get finished() {
    return this.at === this.lesson.frames.length - 1;
  }

  connectedCallback() {
    addEventListener("settings", () => this.drawBar(), { signal: this.lifetime.signal });
    this.append(this.board.element);
    this.board.focus();
    this.show(this.at === 0 && !topicNamed(this.lesson.name));
  }

  disconnectedCallback() {
    this.lifetime.abort();
    clearNotice();
  }

  drawBar() {
    const { name, game, frames } = this.lesson;
    const asks = (/** @type {Frame} */ { moves }) => moves.length > 0;
    const [total, taken] = [frames, frames.slice(0, this.at)].map(
      (some) => some.filter(asks).length,
    );
    const [topic, { title }] = [topicNamed(name), gameNamed(game)];
    document.title = `${topic?.title ?? t("coach.lesson")} · ${title} · ${t("web.title")}`;
    fill(
      this.bar,
      iconButton("home", t("web.home"), () => navigate("./")),
      h("h1", {}, topic?.title ?? title),
      soundButton(),
      iconButton("book", t("web.rules"), () => openRules(game)),
    );
    this.board.fillSlot(
      "seat",
      h(
        "p",
        { class: "steps" },
        t("coach.lesson.step", { number: taken + Number(asks(this.frame)), total }),
        h("progress", { value: taken, max: total, "aria-hidden": "true" }),
      ),
    );
  }

  /**
   * @param {boolean} continues whether to play out the events that lead up to the frame
   * @param {number} [place] where the player picked a card blind
   */
  show(continues, place) {
    const { name, game } = this.lesson;
    const { view, moves, mistakes } = this.frame;
    Object.assign(this, { ready: false, mistake: "", pointed: !Object.keys(mistakes).length });
    const names = [settings.name || t("web.you"), ...this.lesson.names.slice(1)];
    const events = this.frame.events.map((event, at) =>
      place && !at ? { ...event, number: place } : event,
    );
    const picks = Object.fromEntries(
      view.legal_moves.filter(cardIn).map((move) => [move, preview(this.frame, [move])]),
    );
    const asked = moves.length ? [0] : [];
    const deal = { id: name, game, names, view, events, picks, asked, number: this.at };
    this.drawBar();
    this.board.show(localState({ ...deal, continues }));
  }

  /** @param {number} [place] */
  advance(place) {
    const sameDeal = this.frame.moves.length > 0;
    this.at++;
    // So that a reload comes back to this step.
    const step = this.finished ? "" : `&at=${this.at}`;
    history.replaceState(history.state, "", `?learn=${this.lesson.name}${step}`);
    if (this.finished) noteDone(this.lesson.name);
    if (sameDeal) this.show(true, place);
    else this.replaceWith(new LessonPage(this.lesson, this.at));
  }

  /** @type {(prompt: Prompt, now: Moment) => Prompt} */
  prompt(prompt, { catchingUp }) {
    if (!this.ready) return catchingUp ? prompt : { text: "", yours: false };
    return { text: this.frame.text, note: this.mistake || this.frame.note, yours: true };
  }

  /**
   * To anything but the move that is being taught.
   * @type {(tried: string[]) => string | true} a refusal, unless the note now explains it
   */
  objection(tried) {
    const [{ view, mistakes, answers }, key] = [this.frame, [...tried].sort().join()];
    this.pointed ||= view.legal_moves.includes(key);
    this.mistake = key in mistakes ? t("coach.lesson.mistake", { why: mistakes[key] }) : "";
    clearNotice();
    return this.mistake ? true : (answers[key] ?? t("coach.lesson.not_there"));
  }

  /** Stands in for a table, which here takes only the move that is being taught. */
  answer(/** @type {string[]} */ sent) {
    const place = layoutOf(this.lesson).blindPick?.(sent[0]);
    if (place || sent.join() === this.frame.moves.join()) return this.advance(place);
    const why = this.objection(sent);
    if (why !== true) throw new Error(why);
  }

  /** @returns {Action[]} */
  buttons() {
    if (!this.ready || this.frame.moves.length) return [];
    const next = this.finished
      ? { key: "result", text: t("coach.lesson.next"), act: () => this.offer() }
      : { key: "next-deal", text: t("coach.lesson.next_deal"), act: () => this.advance() };
    return [{ ...next, look: "gold" }];
  }

  settled() {
    this.ready = true;
    this.board.redraw();
    if (this.frame.moves.length) return;
    sound("win");
    if (this.finished)
      setTimeout(() => this.isConnected && !sheetIsOpen() && this.offer(), OFFER_AFTER);
  }

  offer() {
    offerNext(this.lesson, () => {
      closeSheet();
      this.replaceWith(new LessonPage(this.lesson));
    });
  }
}

/** Cards of the step are gathered until they are all there; any other goes alone. */
function preview(/** @type {Frame} */ { moves }, /** @type {string[]} */ picked) {
  if (!moves.includes(picked[0])) return { more: [], moves: picked };
  const more = moves.filter((move) => isCard(move) && !picked.includes(move));
  return { more, moves: more.length ? null : moves };
}

/** @param {HTMLElement} main */
export async function showLesson(main) {
  const query = new URLSearchParams(location.search);
  const name = query.get("learn") || gamesInOrder()[0].name;
  const status = h("h1", { "aria-live": "polite" });
  const home = button("home", t("web.home"), () => navigate("./"));
  const message = h("div", { class: "message-page" }, status, home);
  main.replaceChildren(message);
  try {
    await loadCoach();
    status.textContent = t("coach.lesson.loading");
    /** @type {Lesson} */
    const lesson = await api(`lessons/${encodeURIComponent(name)}`);
    await loadLayout(lesson);
    const at = Number(query.get("at"));
    const page = new LessonPage(lesson, at in lesson.frames ? at : 0);
    if (message.isConnected) message.replaceWith(page);
  } catch (refusal) {
    status.textContent = refusal instanceof Refusal ? refusal.message : t("web.offline");
  }
}

customElements.define("koloda-lesson", LessonPage);
