/** A page that keeps one tournament up to date. */

/** @import { Share, TournamentView } from "../../types.js" */
import { emblem } from "../../art/index.js";
import { fill, h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { notify, sentence } from "../../lib/notice.js";
import { closeSheet, redrawSheet } from "../../lib/sheet.js";
import { stayAwake } from "../../lib/wake-lock.js";
import { link } from "../../lib/widgets.js";
import { api, request } from "../../net/api.js";

const LOOKS_APART = 2000;

export class LivePage extends HTMLElement {
  /** Set before anything is drawn. */
  view = /** @type {TournamentView} */ (/** @type {unknown} */ (undefined));
  /** @type {Share | undefined} */
  share;
  /** The round whose games are shown, where it is not the latest. */
  round = 0;
  stamp = "";
  /** Questions are numbered, since an answer that has been overtaken is out of date. */
  asked = 0;
  answered = 0;
  timer = 0;
  lifetime = new AbortController();
  body = h("div", { class: "tour-body" });
  connection = h("p", { class: "connection-status", role: "status" });

  /** @param {string} id */
  constructor(id) {
    super();
    this.path = `tournaments/${id}`;
  }

  connectedCallback() {
    const { signal } = this.lifetime;
    const translate = () => {
      this.share = undefined;
      this.reload();
    };
    addEventListener("settings", translate, { signal });
    addEventListener("popstate", () => this.lifetime.abort(), { signal });
    document.addEventListener("visibilitychange", () => this.look(), { signal });
    stayAwake(signal);
    this.replaceChildren(this.body, this.connection);
    this.look();
  }

  disconnectedCallback() {
    this.lifetime.abort();
  }

  reload() {
    this.stamp = "";
    return this.look();
  }

  async look() {
    clearTimeout(this.timer);
    if (this.lifetime.signal.aborted || (document.hidden && this.view)) return;
    const mine = ++this.asked;
    this.timer = setTimeout(() => this.look(), 5 * LOOKS_APART); // if no answer ever comes
    const answer = await api(`${this.path}?stamp=${this.stamp}&round=${this.round}`).catch(
      (refusal) => refusal,
    );
    if (mine < this.answered || this.lifetime.signal.aborted) return;
    this.answered = mine;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.look(), LOOKS_APART);
    if (["not_found", "forbidden"].includes(answer.code)) return this.end(answer.message);
    fill(this.connection, answer.code && h("span", {}, t("web.reconnecting")));
    if (answer.id) this.receive(answer);
    if (this.view && !this.share?.link) this.fetchShare(); // it may be opened to the network
    if (!answer.code) this.confirmed();
  }

  /** @param {TournamentView} view */
  receive(view) {
    const moved = this.round && this.view.round !== view.round;
    [this.view, this.stamp] = [view, view.stamp];
    if (moved) this.showRound(view.round);
    this.redraw();
  }

  /** @param {number} round */
  showRound(round) {
    this.round = round === this.view.round ? 0 : round;
    return this.reload();
  }

  /**
   * @type {(method: string, path: string, body?: object) => Promise<boolean>}
   * @returns whether the server agreed; if not, the reader is told why
   */
  async send(method, path, body) {
    try {
      await request(method, this.path + path, body);
      return true;
    } catch (refusal) {
      notify(/** @type {Error} */ (refusal).message);
      return false;
    } finally {
      await this.look();
    }
  }

  async fetchShare() {
    this.share = await api(`${this.path}/share`).catch(() => this.share);
    this.redraw();
  }

  redraw() {
    if (this.lifetime.signal.aborted) return;
    document.title = `${this.view.title} · ${t("web.title")}`;
    this.draw();
    redrawSheet();
  }

  draw() {}

  /** The server has just said that `view` is up to date. */
  confirmed() {}

  /** @param {string} why */
  end(why) {
    this.lifetime.abort();
    closeSheet();
    const home = link("./", t("web.home"), "home");
    this.replaceChildren(
      h("div", { class: "message-page" }, emblem("cap"), h("h1", {}, sentence(why)), home),
    );
  }
}
