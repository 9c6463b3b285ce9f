/** A player's finished deals, newest first, each leading to its replay and its review. */

/** @import { History, PlayedGame } from "../../types.js" */
import { gamesInOrder } from "../../games/registry.js";
import { h } from "../../lib/dom.js";
import { gameNamed, t } from "../../lib/i18n.js";
import { nameTag } from "../../lib/names.js";
import { sentence } from "../../lib/notice.js";
import { button } from "../../lib/widgets.js";
import { api } from "../../net/api.js";
import { studyLinks } from "../../pages/coach-buttons.js";
import { dayInWords, timeOfDay } from "./dates.js";
import { ClubPage, emptyNote, playLink } from "./page.js";
import { changeTag, faceOf, sayWhy } from "./parts.js";

/** What each filter may be, besides any. */
const FILTERS = {
  game: [],
  result: ["win", "loss", "draw"],
  rated: ["true", "false"],
  people: ["true", "false"],
};

/** Where the list was left, so that Back from a replay comes to the same place. */
let left = { search: "", newest: "", count: 0, scrolled: 0 };

/** @param {PlayedGame} played */
function outcome({ result, game }) {
  if (result === "loss" && gameNamed(game).has_fool) return t("web.result.fool");
  return t(`web.me.result.${result ?? "shared"}`);
}

/** @param {PlayedGame} played */
function company({ seats, seat, result }) {
  const { team } = seats[seat];
  const others = seats.filter(({ you }) => !you || !result);
  const names = (/** @type {typeof seats} */ some) =>
    some.flatMap(({ name }, at) => [at > 0 && ", ", nameTag(name)]);
  const partners = others.filter((other) => result && team !== null && other.team === team);
  const rivals = others.filter((other) => !partners.includes(other));
  const words = partners.length ? [` · ${t("web.home.partner")}: `, ...names(partners)] : [];
  return { first: rivals[0], words: [...names(rivals), ...words] };
}

/** @param {PlayedGame} played */
function row(played) {
  const { deal, game, ended, seat, result, rating, change, practice, gave_up } = played;
  const { first, words } = company(played);
  const facts = [
    gameNamed(game).title,
    timeOfDay(ended),
    practice && t("web.me.practice"),
    gave_up !== null && t(gave_up === seat && result ? "web.me.gave_up" : "web.me.ended_early"),
  ];
  return h(
    "li",
    { class: `played paper ${result ?? "shared"}`, "data-key": `deal-${deal}` },
    faceOf(first, gameNamed(game).skill),
    h(
      "div",
      { class: "caption" },
      h(
        "p",
        { class: "played-result" },
        h("b", {}, outcome(played)),
        change !== null && h("span", {}, h("small", {}, `${rating} `), changeTag(change)),
      ),
      h("span", {}, ...words),
      h("small", {}, facts.filter(Boolean).join(" · ")),
    ),
    studyLinks(deal, game, [seat]),
  );
}

/** @param {PlayedGame[]} games */
function byDay(games) {
  /** @type {Map<string, PlayedGame[]>} */
  const days = new Map();
  for (const played of games) {
    const day = dayInWords(played.ended);
    days.set(day, [...(days.get(day) ?? []), played]);
  }
  return [...days].map(([day, some]) =>
    h(
      "section",
      { class: "played-day", "data-key": day },
      h("h2", {}, sentence(day)),
      h("ol", {}, ...some.map(row)),
    ),
  );
}

/** @type {(shown: History) => Promise<History>} */
async function withMore({ games, next }) {
  const more = await api(
    String(next)
      .replace("api/", "")
      .replace(/&?lang=\w+/, ""),
  );
  return { games: [...games, ...more.games], next: more.next };
}

/** @extends {ClubPage<History>} */
export class GamesPage extends ClubPage {
  tab = "games";
  resumed = left.search === location.search ? left : undefined;

  connectedCallback() {
    super.connectedCallback();
    this.addEventListener("click", ({ target }) => {
      const games = this.data?.games ?? [];
      if (/** @type {Element} */ (target).closest(".after-game"))
        left = {
          search: location.search,
          newest: games[0].deal,
          count: games.length,
          scrolled: scrollY,
        };
    });
  }

  filters() {
    return new URLSearchParams([...this.query].filter(([name]) => name in FILTERS));
  }

  async fetch() {
    /** @type {History} */
    let shown = await api(`me/games?${this.filters()}`);
    if (this.resumed?.newest !== shown.games[0]?.deal) this.resumed = undefined;
    while (shown.next && shown.games.length < (this.resumed?.count ?? 0))
      shown = await withMore(shown);
    return shown;
  }

  async load() {
    await super.load();
    if (this.resumed && this.isConnected) scrollTo(0, this.resumed.scrolled);
    this.resumed = undefined;
    left = { ...left, search: "" };
  }

  /** @param {keyof typeof FILTERS} name */
  filter(name) {
    const values =
      name === "game"
        ? gamesInOrder().map((game) => [game.name, game.title])
        : FILTERS[name].map((value) => [value, t(`web.me.${name}.${value}`)]);
    const options = [["", t(`web.me.${name}.any`)], ...values].map(([value, text]) =>
      h("option", { value, selected: value === (this.query.get(name) ?? "") }, text),
    );
    /** @param {Event} event */
    const onchange = ({ target }) => {
      this.choose(name, /** @type {HTMLSelectElement} */ (target).value);
      this.load();
    };
    const props = { "aria-label": t(`web.me.filter.${name}`), "data-key": `filter-${name}` };
    return h("select", { ...props, class: this.query.get(name) && "set", onchange }, ...options);
  }

  /** @param {History} shown */
  body(shown) {
    const filtered = String(this.filters()) !== "";
    if (!shown.games.length && !filtered) return [emptyNote(t("web.me.games.none"), playLink())];
    const more = async () => {
      const longer = await withMore(shown).catch(sayWhy);
      if (longer && this.data === shown) this.data = longer;
      this.draw();
    };
    const names = /** @type {(keyof typeof FILTERS)[]} */ (Object.keys(FILTERS));
    return [
      h("div", { class: "own-filters" }, ...names.map((name) => this.filter(name))),
      ...byDay(shown.games),
      !shown.games.length && emptyNote(t("web.me.games.no_match")),
      shown.next && button("more", t("web.past.more"), more, { icon: "history" }),
    ];
  }
}

customElements.define("koloda-games", GamesPage);
