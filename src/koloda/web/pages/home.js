/** The first page: the featured game, the tables to go back to, and the other games. */

/** @import { Game } from "../types.js" */
import { emblem } from "../art/index.js";
import { personPortrait } from "../board/portrait.js";
import { folderOf, gamesInOrder } from "../games/registry.js";
import { fill, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon, iconButton } from "../lib/icons.js";
import { profile } from "../lib/profile.js";
import { settings } from "../lib/settings.js";
import { redrawSheet } from "../lib/sheet.js";
import { recall } from "../lib/storage.js";
import { liveTournaments } from "../lib/tournaments.js";
import { button, follow, link } from "../lib/widgets.js";
import { host } from "../net/host.js";
import { parentsLink } from "./coach-buttons.js";
import { featuredGame } from "./featured.js";
import { openTablesButton } from "./finding-buttons.js";
import { gameTile, lessonLink } from "./game-tile.js";
import { myTables, yourTurnLink } from "./my-tables.js";
import { makeTable } from "./new-table.js";
import { LANGUAGES, largePrintButton, openPreferences, switchLanguage } from "./preferences.js";
import { openProfile } from "./profile-form.js";
import { TableList } from "./table-list.js";

function masthead() {
  const [other] = LANGUAGES.filter(({ value }) => value !== settings.lang);
  const language = button("language", other.text, () => switchLanguage(other.value), {
    look: "quiet",
  });
  language.lang = other.value;
  const own = profile();
  const label = t("web.profile");
  return h(
    "header",
    { class: "masthead" },
    h("h1", { tabindex: -1 }, emblem("logo"), h("span", {}, t("web.title"))),
    h("p", { class: "motto" }, t("web.motto")),
    language,
    largePrintButton(),
    iconButton("settings", t("web.settings"), openPreferences),
    h(
      "button",
      {
        type: "button",
        class: "own",
        title: label,
        "aria-label": own.name ? `${label}: ${own.name}` : label,
        "data-key": "profile",
        onclick: openProfile,
      },
      personPortrait(own),
    ),
  );
}

/** @param {Game} game */
function forChildren({ name, title, gentle }) {
  const phrase = folderOf(name).children?.title;
  const text = phrase ? t(phrase) : `${t("web.gentle")}: ${title}`;
  const play = () => makeTable({ game: name, start: true, gentle: true });
  return gentle && button(`gentle-${name}`, text, play, { icon: "child" });
}

const ownPageLink = () =>
  h(
    "a",
    { class: "own-page paper", href: "?me", "data-key": "own-page", onclick: follow("?me") },
    icon("graph"),
    h("span", { class: "caption" }, h("b", {}, t("web.me")), h("small", {}, t("web.me.has"))),
    icon("next"),
  );

export class Home extends HTMLElement {
  allTables = false;
  lifetime = new AbortController();
  list = new TableList(() => {
    this.draw();
    redrawSheet();
  }, this.lifetime.signal);

  connectedCallback() {
    // "storage" comes when another tab has changed what Play will start.
    for (const type of ["settings", "usual", "storage", "tournaments"])
      addEventListener(type, () => this.draw(), { signal: this.lifetime.signal });
    this.draw();
    this.list.start();
  }

  disconnectedCallback() {
    this.lifetime.abort();
  }

  draw() {
    const turn = yourTurnLink(this.list);
    document.title = turn
      ? `${t("web.tables.your_turn")} · ${t("web.title")}`
      : t("web.title.home");
    const games = gamesInOrder();
    const { featured } = folderOf(games[0].name);
    const toggle = () => {
      this.allTables = !this.allTables;
      this.draw();
    };
    fill(
      this,
      masthead(),
      host.homeLine(),
      this.list.ban && h("p", { class: "callout", role: "alert" }, this.list.ban),
      liveTournaments(),
      featured && featuredGame(games[0], featured, turn),
      h(
        "nav",
        { class: "learning", "aria-label": t("web.learning") },
        featured && lessonLink(games[0]),
        link("?lessons", t("web.lessons"), "book"),
        link("?puzzles", t("web.study.puzzles"), "puzzle"),
        link("?train", t("web.study.train"), "target"),
        ...games.map(forChildren),
        ...games.map(({ name }) => recall("practice", []).length > 0 && parentsLink(name)),
        link("?real-cards", t("web.real_cards"), "bulb"),
        link("?replay", t("web.study.open"), "file"),
        openTablesButton(),
        !host.local && link("?tournaments", t("web.tournaments"), "cup"),
      ),
      myTables(this.list, this.allTables, toggle),
      ownPageLink(),
      featured && h("div", { class: "section-head" }, h("h2", {}, t("web.home.others"))),
      h("ul", { class: "games" }, ...games.slice(featured ? 1 : 0).map(gameTile)),
      h("p", { class: "footnote" }, t("web.promise")),
    );
  }
}

customElements.define("koloda-home", Home);
