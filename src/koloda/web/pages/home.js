/** The first page: the games, and the tables to go back to. */

/** @import { Game, Listed } from "../types.js" */
import { emblem, gamePicture } from "../art/index.js";
import { folderOf, gamesInOrder, loadLayout } from "../games/registry.js";
import { classes, fill, h } from "../lib/dom.js";
import { gameNamed, t } from "../lib/i18n.js";
import { icon, iconButton } from "../lib/icons.js";
import { notify } from "../lib/notice.js";
import { settings } from "../lib/settings.js";
import { navigate, recall } from "../lib/storage.js";
import { button, follow, link } from "../lib/widgets.js";
import { api } from "../net/api.js";
import { studyLinks } from "./coach-buttons.js";
import { LANGUAGES, openPreferences, switchLanguage } from "./preferences.js";
import { openRules } from "./rules.js";

const TABLES_AT_FIRST = 2;
/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const AGES = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
];

/** @param {number} updated */
function age(updated) {
  const seconds = Date.now() / 1000 - updated;
  const [unit, size] = AGES.find(([, least]) => seconds >= least) ?? ["second", Infinity];
  const format = new Intl.RelativeTimeFormat(settings.lang, { numeric: "auto", style: "short" });
  return format.format(-Math.floor(seconds / size), unit);
}

export class Home extends HTMLElement {
  /** @type {Listed[]} */
  tables = [];
  all = false;
  making = false;
  lifetime = new AbortController();

  connectedCallback() {
    const { signal } = this.lifetime;
    addEventListener("settings", () => this.draw(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.list(), { signal });
    this.draw();
    this.list();
  }

  disconnectedCallback() {
    this.lifetime.abort();
  }

  async list() {
    /** @type {{tables: Listed[]}} */
    const { tables } = await api("tables").catch(() => ({ tables: this.tables }));
    const live = (/** @type {Listed} */ table) => Number(table.status === "playing");
    this.tables = tables.sort((a, b) => live(b) - live(a));
    if (this.isConnected) this.draw();
  }

  /** A game against bots is set up as the last one was, if the server still allows that. */
  async make(/** @type {string} */ game, /** @type {boolean} */ start, gentle = false) {
    if (this.making) return;
    this.making = true;
    loadLayout({ game, gentle }).catch(() => {}); // Only to be early: the table waits for it.
    const plain = { game, start, gentle, name: settings.name };
    const usual = start && !gentle ? recall(`usual.${game}`, null) : null;
    try {
      const made = usual && (await api("tables", Object.assign(usual, plain)).catch(() => null));
      navigate((made || (await api("tables", plain))).id);
    } catch (refusal) {
      notify(/** @type {Error} */ (refusal).message);
    }
    this.making = false;
  }

  draw() {
    document.title = t("web.title.home");
    const [other] = LANGUAGES.filter(({ value }) => value !== settings.lang);
    const language = button("language", other.text, () => switchLanguage(other.value), {
      look: "quiet",
    });
    language.lang = other.value;
    fill(
      this,
      h(
        "header",
        { class: "masthead" },
        h("h1", {}, emblem("logo"), t("web.title")),
        language,
        iconButton("settings", t("web.settings"), openPreferences),
      ),
      h("p", { class: "motto" }, t("web.motto")),
      this.tables.length > 0 && this.myTables(),
      h(
        "nav",
        { class: "learning", "aria-label": t("web.learning") },
        ...gamesInOrder().map(({ name }) => this.forChildren(name)),
        link("?puzzles", t("web.study.puzzles"), "puzzle"),
        link("?replay", t("web.study.open"), "file"),
      ),
      h("ul", { class: "games" }, ...gamesInOrder().map((game) => this.tile(game))),
      h("p", { class: "footnote" }, t("web.promise")),
    );
  }

  /** @param {string} game */
  forChildren(game) {
    const { children } = folderOf(game);
    const play = () => this.make(game, true, true);
    return children && button(`gentle-${game}`, t(children.title), play, { icon: "child" });
  }

  /** @param {Game} game */
  tile({ name, title, blurb, players }) {
    const play = button(`play-${name}`, t("web.home.bots"), () => this.make(name, true), {
      look: "gold",
      icon: "play",
    });
    const host = button(`host-${name}`, t("web.home.friends"), () => this.make(name, false), {
      icon: "people",
    });
    const learn = link(`?learn=${name}`, t("web.learn"), "school");
    for (const control of [play, host, learn])
      control.setAttribute("aria-describedby", `title-${name}`);
    const count = t("web.home.players", { least: players.least, most: players.most });
    return h(
      "li",
      { class: "game" },
      h("div", { class: "picture", onclick: () => this.make(name, true) }, gamePicture(name)),
      h(
        "div",
        { class: "game-text" },
        h("h2", { id: `title-${name}` }, title),
        h("p", {}, blurb),
        h("small", {}, count),
        folderOf(name).lesson && learn,
      ),
      h(
        "div",
        { class: "game-buttons" },
        play,
        host,
        iconButton(
          "book",
          t("web.rules.of", { game: title }),
          () => openRules(name),
          `rules-${name}`,
        ),
      ),
    );
  }

  myTables() {
    const shown = this.all ? this.tables : this.tables.slice(0, TABLES_AT_FIRST);
    const more = () => {
      this.all = !this.all;
      this.draw();
    };
    const label = this.all
      ? t("web.tables.fewer")
      : t("web.tables.all", { total: this.tables.length });
    return h(
      "section",
      { class: "my-tables" },
      h(
        "div",
        {},
        h("h2", {}, t("web.tables")),
        this.tables.length > TABLES_AT_FIRST && button("more", label, more, { look: "quiet" }),
      ),
      h("ul", {}, ...shown.map(tableRow)),
    );
  }
}

/** @param {Listed} table */
function tableRow({ id, game, status, names, your_turn, updated, last }) {
  const standing = your_turn
    ? "your_turn"
    : status === "lobby" || status === "over"
      ? status
      : "playing";
  return h(
    "li",
    {},
    h(
      "a",
      { href: id, "data-key": id, onclick: follow(id) },
      gamePicture(game),
      h(
        "span",
        { class: "caption" },
        h("b", {}, gameNamed(game).title),
        h("small", {}, names.filter(Boolean).join(", ")),
      ),
      h(
        "span",
        { class: classes("table-status", your_turn && "urgent") },
        h("b", {}, t(`web.tables.${standing}`)),
        h("small", {}, age(updated)),
      ),
      icon("next"),
    ),
    last && studyLinks(last.id, last.game, last.seats),
  );
}

customElements.define("koloda-home", Home);
