/** A first game. The server has played it through the engine; the page shows it a step at a time. */

/** @import { Action, Moment } from "../board/types.js" */
/** @import { Frame, Lesson } from "../types.js" */
import { gamePicture } from "../art/index.js";
import { Board } from "../board/board.js";
import { localState } from "../board/local-state.js";
import { gamesInOrder, layoutOf, loadLayout } from "../games/registry.js";
import { isCard, respell } from "../lib/cards.js";
import { fill, h } from "../lib/dom.js";
import { navigate } from "../lib/history.js";
import { gameNamed, t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { notify } from "../lib/notice.js";
import { profile } from "../lib/profile.js";
import { settings } from "../lib/settings.js";
import { closeSheet, openSheet, sheetIsOpen } from "../lib/sheet.js";
import { sound } from "../lib/sound.js";
import { remember } from "../lib/storage.js";
import { button } from "../lib/widgets.js";
import { api, Refusal } from "../net/api.js";
import { host } from "../net/host.js";
import { soundButton } from "../pages/preferences.js";
import { openRules } from "../pages/rules.js";
import { highlight, loadCoach } from "./highlight.js";

const FIRST_OPPONENT = "novice";
const OFFER_AFTER = 2200;

class LessonPage extends HTMLElement {
  at = 0;
  lifetime = new AbortController();
  bar = h("header", { class: "bar" });

  /** @param {Lesson} lesson */
  constructor(lesson) {
    super();
    this.lesson = lesson;
    this.board = new Board({
      layout: layoutOf,
      look: "lesson",
      bar: this.bar,
      buttons: (_, now) => this.buttons(now),
      onMove: async (_, moves) => this.answer(moves),
      onPreview: async (cards) => preview(this.frame, cards),
      onSettled: () => this.settled(),
    });
    this.board.addOverlay({
      ...highlight((now) => (this.waiting(now) ? this.frame.moves : [])),
      prompt: (prompt, now) =>
        this.waiting(now) ? { text: this.frame.text, note: this.frame.note, yours: true } : prompt,
    });
  }

  get frame() {
    return this.lesson.frames[this.at];
  }

  /** Whether the cards have come to rest on this step. */
  waiting(/** @type {Moment} */ { deal, catchingUp }) {
    return !catchingUp && deal.view === this.frame.view;
  }

  connectedCallback() {
    addEventListener("settings", () => this.drawBar(), { signal: this.lifetime.signal });
    this.append(this.board.element);
    this.board.focus();
    this.show();
  }

  disconnectedCallback() {
    this.lifetime.abort();
  }

  drawBar() {
    const { game, frames } = this.lesson;
    const steps = { number: Math.min(this.at + 1, frames.length - 1), total: frames.length - 1 };
    document.title = `${t("coach.lesson")} · ${gameNamed(game).title} · ${t("web.title")}`;
    fill(
      this.bar,
      iconButton("home", t("web.home"), () => navigate("./")),
      h("h1", {}, gameNamed(game).title),
      soundButton(),
      iconButton("book", t("web.rules"), () => openRules(game)),
    );
    this.board.fillSlot(
      "seat",
      h(
        "p",
        { class: "steps" },
        t("coach.lesson.step", steps),
        h("progress", { value: this.at, max: steps.total, "aria-hidden": "true" }),
      ),
    );
  }

  /** @param {number} [place] where the player picked a card blind */
  show(place) {
    const { game } = this.lesson;
    const names = [settings.name || t("web.you"), ...this.lesson.names.slice(1)];
    const { view, moves } = this.frame;
    const events = this.frame.events.map((event, at) =>
      place && !at ? { ...event, number: place } : event,
    );
    const picks = Object.fromEntries(
      view.legal_moves.filter(isCard).map((card) => [card, preview(this.frame, [card])]),
    );
    const asked = moves.length ? [0] : [];
    const deal = { id: game, game, names, view, events, picks, asked, number: this.at };
    this.drawBar();
    this.board.show(localState({ ...deal, continues: true }));
  }

  /** Stands in for a table, which here takes only the move that is being taught. */
  answer(/** @type {string[]} */ sent) {
    const { frame } = this;
    const place = layoutOf(this.lesson).blindPick?.(sent[0]);
    if (!place && sent.join() !== frame.moves.join()) {
      throw new Error(frame.refusals[sent[0]] ?? t("coach.lesson.allowed"));
    }
    this.at++;
    this.show(place);
  }

  /** @type {(now: Moment) => Action[]} */
  buttons(now) {
    if (!this.waiting(now) || this.frame.moves.length) return [];
    return [{ key: "result", text: t("coach.lesson.next"), look: "gold", act: () => this.offer() }];
  }

  settled() {
    if (this.frame.moves.length) return;
    sound("win");
    setTimeout(() => this.isConnected && !sheetIsOpen() && this.offer(), OFFER_AFTER);
  }

  offer() {
    const { game } = this.lesson;
    const { skill } = gameNamed(game);
    /** @param {boolean} start */
    const play = async (start) => {
      const level = skill ? FIRST_OPPONENT : undefined;
      try {
        navigate(host.table((await api("tables", { game, start, level, ...profile() })).id));
        if (start) remember(`usual.${game}`, { level });
      } catch (refusal) {
        notify(/** @type {Error} */ (refusal).message);
      }
    };
    const again = () => {
      closeSheet();
      this.replaceWith(new LessonPage(this.lesson));
    };
    openSheet("lesson-done", () => ({
      title: t("coach.lesson.done"),
      body: [
        h("p", { class: "praise" }, this.frame.text),
        h(
          "div",
          { class: "game-intro on-felt" },
          gamePicture(game),
          h("p", {}, respell(this.lesson.recap)),
        ),
        skill && h("p", {}, t("coach.lesson.help")),
        h(
          "div",
          { class: "after-game" },
          button("again", t("coach.lesson.again"), again, { icon: "replay" }),
          button("friends", t("web.home.friends"), () => play(false), { icon: "people" }),
        ),
      ],
      footer: [
        button("real", t("coach.lesson.real"), () => play(true), {
          look: "gold wide",
          icon: "play",
        }),
      ],
    }));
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
  const game = new URLSearchParams(location.search).get("learn") || gamesInOrder()[0].name;
  const status = h("h1", { "aria-live": "polite" });
  const home = button("home", t("web.home"), () => navigate("./"));
  const message = h("div", { class: "message-page" }, status, home);
  main.replaceChildren(message);
  try {
    await loadCoach();
    status.textContent = t("coach.lesson.loading");
    const lesson = await api(`lessons/${encodeURIComponent(game)}`);
    await loadLayout(lesson);
    if (message.isConnected) message.replaceWith(new LessonPage(lesson));
  } catch (refusal) {
    status.textContent = refusal instanceof Refusal ? refusal.message : t("web.offline");
  }
}

customElements.define("koloda-lesson", LessonPage);
