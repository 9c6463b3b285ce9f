/** A table's page: it holds the connection, and shows the lobby or the board. */

/** @import { Deal, Dealt, Said, Share, State } from "../types.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Message } from "../net/link.js" */
import { emblem } from "../art/index.js";
import { Board } from "../board/board.js";

import { DealObserver } from "../fair/observer.js";
import { layoutOf, loadLayout } from "../games/registry.js";
import { noteNames } from "../lib/cards.js";
import { fill, h } from "../lib/dom.js";
import { guardBack, navigate } from "../lib/history.js";
import { gameNamed, t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { announce, clearNews, notify, report } from "../lib/notice.js";
import { settings } from "../lib/settings.js";
import { closeSheet, redrawSheet, sheetIsOpen } from "../lib/sheet.js";
import { sound } from "../lib/sound.js";
import { narrate } from "../lib/speech.js";
import { followTournaments } from "../lib/tournaments.js";
import { stayAwake } from "../lib/wake-lock.js";
import { button } from "../lib/widgets.js";
import { api } from "../net/api.js";
import { Link } from "../net/link.js";
import { cameFrom, tools } from "./coach-buttons.js";
import { loadFinding, shun } from "./finding-buttons.js";
import { lobby } from "./lobby.js";
import { askBeforeBack, goHome, openMenu, openTalk } from "./menu.js";
import { soundButton } from "./preferences.js";
import { conclude } from "./result.js";
import { openTableRules } from "./rules.js";
import { SharedPhone } from "./shared-phone.js";
import { SideSlot } from "./side-slot.js";
import { watchingText } from "./sitting.js";
import { tableButtons } from "./table-buttons.js";
import { TableLog } from "./table-log.js";
import { noticesIn, topicOf } from "./table-news.js";
import { tableTitle } from "./table-title.js";
import { AWAITED, Waiting } from "./waiting.js";

const RETRY_AFTER = 1500;

export class TablePage extends HTMLElement {
  /** The latest, which the board may not have caught up with. Set before anything is drawn. */
  state = /** @type {State} */ (/** @type {unknown} */ (undefined));
  /** @type {Share | undefined} */
  share;
  /** @type {import("./finding-buttons.js").Finding | undefined} Only at a quick game's table. */
  quick;
  /** @type {Map<string, import("../lib/profile.js").Profile>} The other people seen here, by id. */
  met = new Map();
  /** @type {{go: () => void, label: () => string, footer: () => Child[]} | undefined} The way back. */
  tournament;
  log = new TableLog();
  waiting = new Waiting(this);
  /** The ids of the last deal whose end was shown, and of the last whose result was opened. */
  ended = "";
  resultSeen = "";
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
      onMove: (deal, moves, on) =>
        play(deal, { type: "move", round: deal.view?.round, seen: deal.view?.move, moves, on }),
      onWithdraw: (deal, card) => play(deal, { type: "withdraw", moves: [card] }),
      onPreview: (moves) => this.link.send({ type: "preview", moves }),
      onWhyNot: (card) => this.link.send({ type: "preview", moves: [card] }),
      onSettled: (state) => this.settled(state),
    });
    this.sharedPhone = new SharedPhone(this.link, this.board);
    this.board.addOverlay(this.waiting);
    this.side = new SideSlot(this);
    this.board.element.addEventListener("click", (tap) => this.tapSeat(tap));
    this.on("state", (state) => this.arrive(state));
    this.on("said", (said) => this.hear(said));
    this.on("returned", ({ text }) => notify(text));
    // A limit that closes the socket is told by "down".
    this.on("error", ({ text, code, id }) => (code === "too_fast" && id === null) || notify(text));
    this.on("down", (refusal) =>
      fill(this.connection, h("span", {}, refusal?.message ?? t("web.reconnecting"))),
    );
    this.on("ended", (refusal) => this.end(refusal?.message ?? t("web.offline"), refusal?.code));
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
    guardBack();
    clearNews();
    const query = new URLSearchParams(location.search);
    const deal = query.get("review") ?? query.get("replay");
    if (deal && this.state) Object.assign(cameFrom, { table: this.state.table.id, deal });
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

  /** It is ahead of `state` while a game's layout is being fetched. */
  get latest() {
    return this.pending.at(-1) ?? this.state;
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
      const [{ deal, table }] = this.pending;
      if (deal && !layoutOf(deal)) return void this.fetchFirst(loadLayout(deal));
      if (table.origin === "quick" && !this.quick)
        return void this.fetchFirst(loadFinding().then((quick) => Object.assign(this, { quick })));
      const state = this.sharedPhone.screen(/** @type {State} */ (this.pending.shift()));
      if (state) this.receive(state);
    }
  }

  /** @param {Promise<unknown>} needed by the states that are pending */
  async fetchFirst(needed) {
    await needed.catch(() => {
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
    if (!before && state.table.origin === "round") followTournaments(this);
    if (before && deal?.id !== before.deal?.id) closeSheet();
    noteNames(state.table.seats);
    this.log.add(state);
    for (const { person, you, name, portrait } of state.table.seats)
      if (person && !you) this.met.set(person, { name, portrait });
    for (const notice of state.notices) {
      // A cut becomes the result's title, which the notice would only cover.
      if (notice.kind === "cut" && sheetIsOpen("result")) this.say(notice.text);
      else this.tell(notice.text, topicOf(notice, state, before));
    }
    for (const text of deal ? noticesIn(deal, !before) : []) this.tell(text);
    if (deal && !before && state.you.cannot_sit) this.tell(watchingText(state.you.cannot_sit));
    this.waiting.follow(state);
    this.draw();
    if (deal) this.board.show({ ...state, deal });
    this.side.draw();
    this.quick?.follow(this, before);
  }

  /** For the ear alone. */
  say(/** @type {string} */ text) {
    narrate(text);
    announce(text);
  }

  /** @type {(text: string, topic?: string) => void} */
  tell(text, topic) {
    const { table, deal } = this.state;
    narrate(text);
    report(text, [...table.seats, ...(deal?.seats ?? [])], topic);
  }

  /** For a change that came with no state. */
  redraw() {
    this.draw();
    this.board.redraw();
  }

  draw() {
    if (!this.isConnected) return;
    const { table, deal, you } = this.state;
    const { title } = gameNamed(deal?.game ?? table.game);
    document.title = tableTitle(this.state, this.waiting.nudged);
    askBeforeBack(this);
    fill(
      deal ? this.bar : this.lobbyBar,
      this.tournament
        ? iconButton("cup", this.tournament.label(), this.tournament.go, "tournament")
        : iconButton("home", t("web.home"), () => goHome(this)),
      h("h1", {}, title),
      soundButton(),
      iconButton("book", t("web.rules"), () => openTableRules(this)),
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
      fill(this.lobby, ...(this.quick?.calledOff(this) ?? lobby(this)));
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
    this.redraw();
    this.side.draw();
  }

  /** @param {Dealt} state */
  settled(state) {
    const { deal } = state;
    this.sharedPhone.settled(deal);
    if (!deal.outcome || this.ended === deal.id) return;
    this.ended = deal.id;
    conclude(this, state);
  }

  /** Among strangers, a person's name leads to muting them. */
  tapSeat(/** @type {Event} */ { target }) {
    const { table, deal } = this.state;
    const seat = /** @type {Element} */ (target).closest(".seats > li");
    const at = seat ? [...(seat.parentElement?.children ?? [])].indexOf(seat) : -1;
    const person = deal?.seats[at]?.person;
    if ((this.quick || table.public) && this.met.has(person ?? "")) shun(this, undefined, person)();
  }

  /** @param {Said} said */
  hear({ player, name, text, emoji, to_you }) {
    if (to_you) this.waiting.alert();
    else sound("talk");
    const seated = this.board.say(player, emoji ?? text, emoji ? "emoji" : "speech");
    // A sheet hides the bubble.
    if (seated && !to_you && !sheetIsOpen()) announce(`${name}: ${text}`);
    else this.tell(`${name}: ${emoji ?? text}`, to_you ? AWAITED : undefined);
  }

  /** @type {(why: string, code?: string) => void} */
  end(why, code) {
    this.pending = [];
    guardBack();
    closeSheet();
    const home = button("home", t("web.home"), () => navigate("./"), { look: "gold" });
    this.replaceChildren(
      h(
        "div",
        { class: "message-page" },
        emblem("cap"),
        h("h1", {}, why),
        code !== "forbidden" && h("p", {}, t("web.gone")),
        home,
      ),
    );
  }
}

customElements.define("koloda-table", TablePage);
