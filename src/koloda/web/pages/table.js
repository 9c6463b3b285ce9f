/** A table's page: it holds the connection, and shows the lobby or the board. */

/** @import { Dealt, Said, Share, State } from "../types.js" */
/** @import { Message } from "../net/link.js" */
import { emblem } from "../art/index.js";
import { handOver } from "../board/actions.js";
import { Board } from "../board/board.js";

import { DealObserver } from "../fair/observer.js";
import { LAYOUTS } from "../games/registry.js";
import { fill, h } from "../lib/dom.js";
import { gameNamed, t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { announce, notify } from "../lib/notice.js";
import { settings } from "../lib/settings.js";
import { closeSheet, redrawSheet, sheetIsOpen } from "../lib/sheet.js";
import { sound } from "../lib/sound.js";
import { navigate, remember } from "../lib/storage.js";
import { stayAwake } from "../lib/wake-lock.js";
import { button } from "../lib/widgets.js";
import { api } from "../net/api.js";
import { Link } from "../net/link.js";
import { dressGently, tools } from "./coach-buttons.js";
import { lobby } from "./lobby.js";
import { openMenu, openTalk } from "./menu.js";
import { soundButton } from "./preferences.js";
import { openResult } from "./result.js";
import { openRules, rulesInForce } from "./rules.js";
import { extras } from "./table-buttons.js";

const LOG_LINES = 200;
const RESULT_AFTER = 700;
const SPEECH_FOR = 3500;

export class TablePage extends HTMLElement {
  /** The latest, which the board may not have caught up with. Set before anything is drawn. */
  state = /** @type {State} */ (/** @type {unknown} */ (undefined));
  /** @type {Share | undefined} */
  share;
  /** @type {string[]} */
  log = [];
  ended = "";
  /** @type {Promise<void> | undefined} The board waits for the children's cards. */
  dressed;
  lang = settings.lang;
  lifetime = new AbortController();
  bar = h("header", { class: "bar" });
  lobby = h("div", { class: "lobby" });
  trouble = h("p", { class: "connection-status", role: "status" });

  /** @param {string} table */
  constructor(table) {
    super();
    this.link = new Link(table);
    this.observer = new DealObserver(this.link, this.lifetime.signal);
    this.board = new Board(
      this.link,
      this.bar,
      (state) => extras(this, state),
      (state) => this.settled(state),
    );
    this.on("state", (state) => this.receive(state));
    this.on("said", (said) => this.hear(said));
    this.on("returned", ({ text }) => notify(text));
    // A limit that closes the socket is told by "down".
    this.on("error", ({ text, code, id }) => (code === "too_fast" && id === null) || notify(text));
    this.on("down", (refusal) =>
      fill(this.trouble, h("span", {}, refusal?.message ?? t("web.reconnecting"))),
    );
    this.on("ended", (refusal) => this.end(refusal?.message ?? t("web.offline")));
  }

  /** @type {(type: string, listener: (detail: any) => void) => void} */
  on(type, listener) {
    this.link.addEventListener(type, (event) =>
      listener(/** @type {CustomEvent} */ (event).detail),
    );
  }

  connectedCallback() {
    const { signal } = this.lifetime;
    this.append(this.trouble);
    addEventListener("settings", () => this.applySettings(), { signal });
    stayAwake(signal);
  }

  disconnectedCallback() {
    this.lifetime.abort();
    this.link.close();
  }

  /** @returns {Promise<boolean>} whether the server agreed; if not, the player is told why */
  async send(/** @type {Message} */ message) {
    try {
      await this.link.send(message);
      return true;
    } catch (refusal) {
      notify(/** @type {Error} */ (refusal).message);
      return false;
    }
  }

  /** @param {Message} message */
  inDeal = (message) => this.send({ ...message, deal: this.state.deal?.number });

  async deal() {
    // A name that was typed but not saved was still meant.
    const name = document.querySelector("[data-key=name]");
    if (name instanceof HTMLInputElement && name.value && this.state.you.seats.length)
      name.form?.requestSubmit();
    const { game, options, pace, seats, gentle } = this.state.table;
    const bots = seats.filter(({ kind }) => kind === "bot");
    if ((await this.send({ type: "deal" })) && bots.length === seats.length - 1 && !gentle) {
      remember(`usual.${game}`, { players: seats.length, options, pace, level: bots[0].level });
    }
  }

  /** @param {number} seat */
  async cut(seat) {
    if (await this.send({ type: "cut", seat })) notify(t("web.cut.fell"));
  }

  openRules() {
    const game = this.state.deal?.game ?? this.state.table.game;
    openRules(game, () => {
      const { table, deal } = this.state;
      const inForce = { ...table, hints: (deal ?? table).hints, gentle: (deal ?? table).gentle };
      return rulesInForce(gameNamed(game), deal?.view?.options ?? table.options, inForce);
    });
  }

  async fetchShare() {
    this.share = await api(`tables/${this.state.table.id}/share`).catch(() => this.share);
    this.draw();
  }

  /** @param {State} state */
  receive(state) {
    const before = this.state;
    const { deal } = state;
    this.state = state;
    fill(this.trouble);
    if (!before && !deal) this.fetchShare();
    if (before && deal?.id !== before.deal?.id) closeSheet();
    if (deal) {
      const earlier = deal.continues && deal.id === before?.deal?.id ? this.log : [];
      this.log = [...earlier, ...deal.events.map(({ text }) => text)].slice(-LOG_LINES);
      this.observer.observe({ ...state, deal });
    }
    this.draw();
    if (!deal) return;
    const show = () => this.board.director.push({ ...state, deal });
    if (deal.gentle) this.dressed ??= dressGently(this);
    if (this.dressed) this.dressed.then(show);
    else show();
  }

  draw() {
    if (!this.isConnected) return;
    const { table, deal, you } = this.state;
    const { title } = gameNamed(deal?.game ?? table.game);
    const asked = deal?.asked.length ? `${t("web.tables.your_turn")} · ` : "";
    document.title = `${asked}${title} · ${t("web.title")}`;
    fill(
      this.bar,
      iconButton("home", t("web.home"), () => navigate("./")),
      h("h1", {}, title),
      soundButton(),
      iconButton("book", t("web.rules"), () => this.openRules()),
      iconButton("menu", t("web.menu"), () => openMenu(this)),
    );
    if (deal) {
      const talks = you.can.includes("say");
      fill(this.board.dock.talk, talks && iconButton("talk", t("web.talk"), () => openTalk(this)));
      fill(this.board.dock.tools, ...tools(this, deal));
      if (!this.board.isConnected) {
        this.replaceChildren(this.board, this.trouble);
        this.board.dock.prompt.focus();
      }
    } else {
      if (!this.lobby.isConnected) this.replaceChildren(this.bar, this.lobby, this.trouble);
      fill(this.lobby, ...lobby(this));
    }
    redrawSheet();
  }

  applySettings() {
    if (!this.state) return;
    if (this.lang !== settings.lang) {
      this.lang = settings.lang;
      this.link.tell({ type: "lang", lang: settings.lang });
      this.fetchShare();
    }
    this.draw();
    this.board.draw();
  }

  /** @param {Dealt} state */
  settled({ deal }) {
    const next = handOver(deal);
    if (next !== undefined) {
      // On a shared phone, a hand is put away before the next is shown.
      const seat = LAYOUTS[deal.game].order ? null : next;
      if (seat !== deal.seat) this.link.tell({ type: "look", seat });
    }
    if (!deal.outcome || this.ended === deal.id) return;
    this.ended = deal.id;
    // "You win" would not say who, on a shared phone.
    if (deal.yours.length > 1) this.link.tell({ type: "look", seat: null });
    const { winners, losers } = deal.outcome;
    if (deal.continues && deal.yours.some((seat) => winners.includes(seat))) sound("win");
    else if (deal.continues && deal.yours.some((seat) => losers.includes(seat))) sound("lose");
    announce(deal.headline);
    const due = () => this.isConnected && this.state.deal?.id === deal.id && !sheetIsOpen();
    setTimeout(() => due() && openResult(this), deal.continues ? RESULT_AFTER : 0);
  }

  /** @param {Said} said */
  hear({ player, name, text, emoji }) {
    const seat = this.board.state?.deal.seats.findIndex((seat) => seat.player === player) ?? -1;
    sound("talk");
    if (seat < 0 || !player) return notify(`${name}: ${emoji ?? text}`);
    announce(`${name}: ${text}`);
    this.board.seats.say(seat, emoji ?? text, emoji ? "emoji" : "speech", SPEECH_FOR);
  }

  /** @param {string} why */
  end(why) {
    closeSheet();
    const home = button("home", t("web.home"), () => navigate("./"), { look: "gold" });
    this.replaceChildren(
      h(
        "div",
        { class: "message-page" },
        emblem("cap"),
        h("h1", {}, why),
        h("p", {}, t("web.gone")),
        home,
      ),
    );
  }
}

customElements.define("koloda-table", TablePage);
