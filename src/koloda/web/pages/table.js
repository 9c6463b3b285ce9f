/** A table's page: it holds the connection, and shows the lobby or the board. */

/** @import { Deal, Dealt, Said, Share, State } from "../types.js" */
/** @import { Message } from "../net/link.js" */
import { emblem } from "../art/index.js";
import { Board } from "../board/board.js";

import { DealObserver } from "../fair/observer.js";
import { layoutOf, loadLayout } from "../games/registry.js";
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
import { tools } from "./coach-buttons.js";
import { lobby } from "./lobby.js";
import { openMenu, openTalk } from "./menu.js";
import { soundButton } from "./preferences.js";
import { openResult } from "./result.js";
import { openRules, rulesInForce } from "./rules.js";
import { SharedPhone } from "./shared-phone.js";
import { tableButtons } from "./table-buttons.js";

const LOG_LINES = 200;
const RESULT_AFTER = 700;
const RETRY_AFTER = 1500;

export class TablePage extends HTMLElement {
  /** The latest, which the board may not have caught up with. Set before anything is drawn. */
  state = /** @type {State} */ (/** @type {unknown} */ (undefined));
  /** @type {Share | undefined} */
  share;
  /** @type {string[]} */
  log = [];
  ended = "";
  /** @type {State[]} Those that wait, in order, for their game's layout. */
  pending = [];
  lang = settings.lang;
  lifetime = new AbortController();
  bar = h("header", { class: "bar" });
  lobbyBar = h("header", { class: "bar" });
  lobby = h("div", { class: "lobby" });
  connection = h("p", { class: "connection-status", role: "status" });

  /** @param {string} table */
  constructor(table) {
    super();
    this.link = new Link(table);
    this.observer = new DealObserver(this.link, this.lifetime.signal);
    /** @type {(deal: Deal, message: Message) => Promise<unknown>} */
    const play = ({ number, seat }, message) => this.link.send({ ...message, deal: number, seat });
    this.board = new Board({
      layout: layoutOf,
      bar: this.bar,
      buttons: (state, now) => tableButtons(this, state, now),
      onMove: (deal, moves, on) => play(deal, { type: "move", round: deal.view?.round, moves, on }),
      onWithdraw: (deal, card) => play(deal, { type: "withdraw", moves: [card] }),
      onPreview: (moves) => this.link.send({ type: "preview", moves }),
      onWhyNot: (card) => this.link.send({ type: "preview", moves: [card] }),
      onSettled: (state) => this.settled(state),
    });
    this.sharedPhone = new SharedPhone(this.link, this.board);
    this.on("state", (state) => this.arrive(state));
    this.on("said", (said) => this.hear(said));
    this.on("returned", ({ text }) => notify(text));
    // A limit that closes the socket is told by "down".
    this.on("error", ({ text, code, id }) => (code === "too_fast" && id === null) || notify(text));
    this.on("down", (refusal) =>
      fill(this.connection, h("span", {}, refusal?.message ?? t("web.reconnecting"))),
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
    this.append(this.connection);
    addEventListener("settings", () => this.settingsChanged(), { signal });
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
  arrive(state) {
    const { table, deal } = state;
    fill(this.connection);
    // At once, for the server does not wait long for the page's part in the shuffle.
    if (deal) this.observer.observe({ ...state, deal });
    else loadLayout(table).catch(() => {}); // Only to be early.
    this.pending.push(state);
    this.receivePending();
  }

  receivePending() {
    while (this.isConnected && this.pending.length) {
      const [{ deal }] = this.pending;
      if (deal && !layoutOf(deal)) return void this.fetchLayout(deal);
      const state = this.sharedPhone.screen(/** @type {State} */ (this.pending.shift()));
      if (state) this.receive(state);
    }
  }

  /** @param {Deal} deal */
  async fetchLayout(deal) {
    await loadLayout(deal).catch(() => {
      notify(t("web.offline"));
      return new Promise((done) => setTimeout(done, RETRY_AFTER));
    });
    this.receivePending();
  }

  /** @param {State} state */
  receive(state) {
    const before = this.state;
    const { deal } = state;
    this.state = state;
    if (!before && !deal) this.fetchShare();
    if (before && deal?.id !== before.deal?.id) closeSheet();
    if (deal) {
      const earlier = deal.continues && deal.id === before?.deal?.id ? this.log : [];
      this.log = [...earlier, ...deal.events.map(({ text }) => text)].slice(-LOG_LINES);
    }
    this.draw();
    if (deal) this.board.show({ ...state, deal });
  }

  draw() {
    if (!this.isConnected) return;
    const { table, deal, you } = this.state;
    const { title } = gameNamed(deal?.game ?? table.game);
    const asked = deal?.asked.length ? `${t("web.tables.your_turn")} · ` : "";
    document.title = `${asked}${title} · ${t("web.title")}`;
    fill(
      deal ? this.bar : this.lobbyBar,
      iconButton("home", t("web.home"), () => navigate("./")),
      h("h1", {}, title),
      soundButton(),
      iconButton("book", t("web.rules"), () => this.openRules()),
      iconButton("menu", t("web.menu"), () => openMenu(this)),
    );
    if (deal) {
      const talks = you.can.includes("say");
      this.board.fillSlot("seat", talks && iconButton("talk", t("web.talk"), () => openTalk(this)));
      this.board.fillSlot("tools", ...tools(this, deal));
      if (!this.board.element.isConnected) {
        this.replaceChildren(this.board.element, this.connection);
        this.board.focus();
      }
    } else {
      if (!this.lobby.isConnected) this.replaceChildren(this.lobbyBar, this.lobby, this.connection);
      fill(this.lobby, ...lobby(this));
    }
    redrawSheet();
  }

  settingsChanged() {
    if (!this.state) return;
    if (this.lang !== settings.lang) {
      this.lang = settings.lang;
      this.link.tell({ type: "lang", lang: settings.lang });
      this.fetchShare();
    }
    this.draw();
    this.board.redraw();
  }

  /** @param {Dealt} state */
  settled({ deal }) {
    this.sharedPhone.settled(deal);
    if (!deal.outcome || this.ended === deal.id) return;
    this.ended = deal.id;
    const { winners, losers } = deal.outcome;
    if (deal.continues && deal.yours.some((seat) => winners.includes(seat))) sound("win");
    else if (deal.continues && deal.yours.some((seat) => losers.includes(seat))) sound("lose");
    announce(deal.headline);
    const due = () => this.isConnected && this.state.deal?.id === deal.id && !sheetIsOpen();
    setTimeout(() => due() && openResult(this), deal.continues ? RESULT_AFTER : 0);
  }

  /** @param {Said} said */
  hear({ player, name, text, emoji }) {
    sound("talk");
    const seated = player && this.board.say(player, emoji ?? text, emoji ? "emoji" : "speech");
    if (seated) announce(`${name}: ${text}`);
    else notify(`${name}: ${emoji ?? text}`);
  }

  /** @param {string} why */
  end(why) {
    this.pending = [];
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
