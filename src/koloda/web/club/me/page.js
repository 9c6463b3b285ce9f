/** The frame of a player's pages: a bar, the way between them, and waiting for an answer. */

/** @import { Child } from "../../lib/dom.js" */
/** @import { Icon } from "../../lib/icons.js" */
import { emblem } from "../../art/index.js";
import { fill, h } from "../../lib/dom.js";
import { navigate } from "../../lib/history.js";
import { t } from "../../lib/i18n.js";
import { icon, iconButton } from "../../lib/icons.js";
import { sentence } from "../../lib/notice.js";
import { settings } from "../../lib/settings.js";
import { button, follow } from "../../lib/widgets.js";
import { Refusal } from "../../net/api.js";
import { host } from "../../net/host.js";
import { openPreferences } from "../../pages/preferences.js";

/** @type {[string, string, Icon][]} */
const TABS = [
  ["profile", "?me", "child"],
  ["games", "?me=games", "history"],
  ["statistics", "?me=statistics", "graph"],
  ["leaders", "?leaders", "cup"],
];

/** @param {string} current */
const tabs = (current) =>
  h(
    "nav",
    { class: "own-tabs paper", "aria-label": t("web.me") },
    ...TABS.filter(([name]) => !host.local || name !== "leaders").map(([name, href, sign]) =>
      h(
        "a",
        {
          href,
          "aria-current": name === current && "page",
          "data-key": `tab-${name}`,
          onclick: follow(href),
        },
        icon(sign),
        t(`web.me.tab.${name}`),
      ),
    ),
  );

/** @type {(text: string, ...more: Child[]) => HTMLElement} */
export const emptyNote = (text, ...more) =>
  h("div", { class: "own-empty paper" }, emblem("cap"), h("p", {}, text), ...more);

export const playLink = () =>
  button("to-play", t("web.home.bots"), () => navigate("./"), { look: "gold", icon: "play" });

/** @template Data */
export class ClubPage extends HTMLElement {
  /** The tab that it is under, if any. */
  tab = "";
  /** @type {Data | undefined} */
  data;
  query = new URLSearchParams(location.search);
  lifetime = new AbortController();
  /** @type {Refusal | undefined} */
  #failure;
  #asked = 0;

  connectedCallback() {
    const { signal } = this.lifetime;
    let { lang } = settings;
    const changed = () => {
      if (lang !== settings.lang) this.load();
      lang = settings.lang;
      this.draw();
    };
    this.className = "own-pages";
    addEventListener("settings", changed, { signal });
    addEventListener("player", () => this.load(), { signal });
    addEventListener("popstate", () => this.lifetime.abort(), { signal });
    this.draw();
    this.querySelector("h1")?.focus({ preventScroll: true });
    this.load();
  }

  disconnectedCallback() {
    this.lifetime.abort();
  }

  /** @returns {Promise<Data>} */
  async fetch() {
    return /** @type {Data} */ ({});
  }

  /** @type {(data: Data) => Child[]} */
  body(_) {
    return [];
  }

  heading() {
    return t(`web.me.title.${this.tab}`);
  }

  async load() {
    const asked = ++this.#asked;
    const answer = await this.fetch().catch((failure) => {
      if (failure instanceof Refusal) return failure;
      throw failure;
    });
    if (asked !== this.#asked) return;
    if (answer instanceof Refusal) this.#failure = answer;
    else [this.data, this.#failure] = [answer, undefined];
    this.draw();
  }

  /**
   * Keeps a choice in the address, where Back and a reload find it.
   * @type {(name: string, value: string) => void}
   */
  choose(name, value) {
    if (this.lifetime.signal.aborted) return;
    if (value) this.query.set(name, value);
    else this.query.delete(name);
    history.replaceState(history.state, "", `?${this.query}`.replace(/=(?=&|$)/, ""));
  }

  #content() {
    if (this.#failure) {
      const again = button("again", t("web.past.again"), () => this.load(), { look: "gold" });
      const final = ["not_found", "malformed"].includes(this.#failure.code);
      return [emptyNote(sentence(this.#failure.message), !final && again)];
    }
    if (this.data) return this.body(this.data);
    return [h("p", { class: "own-loading", role: "status" }, t("web.past.loading"))];
  }

  draw() {
    if (this.lifetime.signal.aborted) return;
    document.title = `${this.heading()} · ${t("web.title")}`;
    fill(
      this,
      h(
        "header",
        { class: "bar" },
        iconButton("home", t("web.home"), () => navigate("./")),
        h("h1", { tabindex: -1 }, this.heading()),
        iconButton("settings", t("web.settings"), openPreferences),
      ),
      this.tab && tabs(this.tab),
      ...this.#content(),
    );
  }
}
