/** The page for a room's screen. What will not fit in large print at once is shown in turn. */

/** @import { TournamentView } from "../../types.js" */
import { classes, fill, h, range } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { widthOf } from "../../lib/names.js";
import { follow } from "../../lib/widgets.js";
import { LivePage } from "./live-page.js";
import { gameCells, standingsTable } from "./standings.js";
import { addressOf, progress, stage } from "./words.js";

const ROWS = 16; // in each of two columns
const ROOMY = [8, 10, 12]; // rows, for each of which the styles have a height
const SHOWN_FOR = 10_000;
const NARROW = 6; // ems

/** @typedef {{label: string, legend: boolean, rows: number, columns: () => HTMLElement[]}} Slide */

/** It shrinks to fit on one line. */
function nameOf(/** @type {string} */ name) {
  const width = widthOf(name.replaceAll(" ", "\u00a0"));
  const tag = h("bdi", { "data-width": width > NARROW && width }, name);
  return h("span", { class: "projector-name" }, tag);
}

/**
 * As few parts as hold `most` each, as even as can be.
 * @type {<T>(items: T[], most: number) => T[][]}
 */
function split(items, most) {
  const parts = Math.ceil(items.length / most);
  const size = Math.ceil(items.length / parts);
  return range(parts).map((at) => items.slice(at * size, (at + 1) * size));
}

/** @type {(view: TournamentView) => Slide[]} */
function slidesOf(view) {
  /** @param {TournamentView["players"]} players */
  const standings = (players) => standingsTable(view, players, ({ name }) => nameOf(name));
  /** @param {TournamentView["games"]} some */
  const games = (some) =>
    h(
      "div",
      { class: "projector-games" },
      h("h2", {}, t("web.tour.games", { round: view.round })),
      ...some.map((game) => h("div", { class: "tour-game" }, ...gameCells(view, game, nameOf))),
    );
  const { players } = view;
  const pairs = view.finished ? [] : view.games;
  if (players.length <= ROWS) {
    const columns = () => [standings(players), ...(pairs.length ? [games(pairs)] : [])];
    return [{ label: "", legend: true, rows: players.length, columns }];
  }
  /** @type {<T>(items: T[], phrase: string, column: (some: T[]) => HTMLElement) => Slide[]} */
  const slides = (items, phrase, column) =>
    split(items, 2 * ROWS).map((some) => {
      const [from, rows] = [items.indexOf(some[0]) + 1, Math.ceil(some.length / 2)];
      return {
        label: t(phrase, { from, to: from + some.length - 1 }),
        legend: items === players,
        rows,
        columns: () => split(some, rows).map(column),
      };
    });
  return [
    ...slides(pairs, "web.tour.slide.games", games),
    ...slides(players, "web.tour.slide.places", standings),
  ];
}

export class ProjectorPage extends LivePage {
  slide = 0;
  /** Someone has picked this slide, so it stays until they let go of it or the round changes. */
  held = false;
  turning = 0;
  stageShown = "";

  /** @param {number} slide */
  show(slide) {
    this.slide = slide;
    clearTimeout(this.turning);
    this.turning = setTimeout(() => {
      if (this.lifetime.signal.aborted) return;
      this.show(this.slide + Number(!this.held));
      this.draw();
    }, SHOWN_FOR);
  }

  draw() {
    const { view } = this;
    if (this.stageShown !== stage(view)) {
      [this.stageShown, this.held] = [stage(view), false];
      this.show(0);
    }
    const href = addressOf(view.id);
    const toggleScreen = () =>
      document.fullscreenElement
        ? document.exitFullscreen()
        : document.documentElement.requestFullscreen();
    const tools = h(
      "div",
      { class: "projector-tools" },
      document.fullscreenEnabled &&
        h("button", { type: "button", onclick: toggleScreen }, t("web.tour.full_screen")),
      h("a", { href, onclick: follow(href) }, t("web.tour.back")),
    );
    this.className = classes("projector on-felt", !view.round && "gathering");
    fill(
      this.body,
      h("header", {}, h("h1", {}, h("bdi", {}, view.title)), h("b", {}, stage(view))),
      h("div", { class: "projector-side" }, ...this.code(), h("b", {}, progress(view)), tools),
      ...(view.round ? this.slides() : [this.names()]),
    );
  }

  code() {
    const { share, view } = this;
    if (!share) return [];
    if (!share.link) return [h("p", {}, t("web.tour.unreachable.projector"))];
    const invites = !view.finished && !view.terms.closed;
    return [
      h("img", { src: share.qr, alt: t("web.tour.qr") }),
      h("p", {}, t(invites ? "web.tour.scan" : "web.tour.scan.results")),
      !view.round && h("small", {}, share.link.replace(/^http:\/\//, "")),
    ];
  }

  names() {
    const { players } = this.view;
    const crowd = [20, 40, 70].filter((most) => players.length > most).length;
    // The latest first, so that whoever has just joined finds themselves.
    const items = [...players]
      .reverse()
      .map(({ number, name }) => h("li", { "data-key": number }, h("bdi", {}, name)));
    return h("ul", { class: "projector-names", "data-crowd": crowd }, ...items);
  }

  slides() {
    const slides = slidesOf(this.view);
    const shown = slides[this.slide % slides.length];
    /** @type {(slide: Slide, at: number) => HTMLElement} */
    const tab = (slide, at) => {
      const onclick = () => {
        this.held = !(this.held && slide === shown);
        this.show(at);
        this.draw();
      };
      const state = { "aria-pressed": String(this.held && slide === shown) };
      const props = { type: "button", "data-key": `slide=${at}`, title: t("web.tour.slide.hold") };
      return h(
        "button",
        { ...props, ...state, "aria-current": slide === shown && "true", onclick },
        slide.label,
      );
    };
    const legend = this.view.tie_breaks.map(
      (merit) => `${t(`web.tour.merit.${merit}.short`)} – ${t(`web.tour.merit.${merit}.brief`)}`,
    );
    const size = ROOMY.find((rows) => shown.rows <= rows);
    return [
      h("div", { class: "projector-slide", "data-rows": size }, ...shown.columns()),
      h(
        "div",
        { class: "projector-foot" },
        slides.length > 1 && h("div", { class: "projector-tabs" }, ...slides.map(tab)),
        shown.legend && h("small", {}, legend.join("  ·  ")),
      ),
    ];
  }
}

customElements.define("koloda-projector", ProjectorPage);
