/** A tournament's page, for its organiser, its players and anyone with its link. */

/** @import { Child } from "../../lib/dom.js" */
/** @import { Profile } from "../../lib/profile.js" */
/** @import { TournamentView } from "../../types.js" */
import { fill, h } from "../../lib/dom.js";
import { navigate } from "../../lib/history.js";
import { gameNamed, t } from "../../lib/i18n.js";
import { icon, iconButton } from "../../lib/icons.js";
import { withNames } from "../../lib/names.js";
import { notify } from "../../lib/notice.js";
import { profile, saveProfile } from "../../lib/profile.js";
import { settings } from "../../lib/settings.js";
import { closeSheet, openSheet } from "../../lib/sheet.js";
import { remember } from "../../lib/storage.js";
import { followTournaments } from "../../lib/tournaments.js";
import { button, menuItem, panel, toggle } from "../../lib/widgets.js";
import { api } from "../../net/api.js";
import { host } from "../../net/host.js";
import { askFirst } from "../../pages/confirm.js";
import { copy } from "../../pages/invite.js";
import { openPreferences } from "../../pages/preferences.js";
import { profileForm } from "../../pages/profile-form.js";
import { takeTo } from "./following.js";
import { LivePage } from "./live-page.js";
import { askToDelete, roundBar } from "./organiser.js";
import { gamesPanel, playersPanel, standingsPanel } from "./standings.js";
import { termsPanel } from "./terms.js";
import { figure, playerOf, progress, stage } from "./words.js";

/** @type {(view: TournamentView) => string | null | undefined} */
const tableToPlay = ({ you: { status, game } }) =>
  status === "in" && !game?.result ? game?.table : null;

/** @param {LivePage} page */
function entryForm(page) {
  /** @param {Profile} chosen */
  const enter = async (chosen) => {
    if (chosen.name) saveProfile(chosen);
    if (!(await page.send("POST", "/entry", chosen))) return;
    closeSheet("profile");
    scrollTo(0, 0);
  };
  const form = { key: "name", label: t("web.name"), action: t("web.tour.enter"), value: profile() };
  return profileForm(form, enter);
}

/** What a player is to do now, in a sentence. */
function whatNow(/** @type {TournamentView} */ view) {
  const { game, number } = view.you;
  if (!view.round) return t("web.tour.you.entered");
  if (!game) return t("web.tour.you.late");
  const next = t(view.all_met ? "web.tour.next.none" : "web.tour.next");
  if (!game.second) return `${t(`web.tour.you.bye.${view.terms.system}`)} ${next}`;
  const own = game.first === number ? "first" : "second";
  const { name } = playerOf(view, own === "first" ? game.second : game.first);
  if (!game.result) return t("web.tour.you.playing", { board: game.board, name });
  const ending = game.result === own ? "won" : game.result === "draw" ? "drew" : "lost";
  return `${t(`web.tour.you.${ending}`)} ${next}`;
}

/** @param {LivePage} page */
function ownPanel(page) {
  const { view } = page;
  const { number, status, cannot_enter, organiser } = view.you;
  const own = playerOf(view, number);
  /** @type {(text: string) => Child} */
  const say = (text) => h("p", { role: "status" }, ...withNames(text, view.players));
  if (!own) {
    if (organiser || view.finished) return null;
    if (cannot_enter) return panel(t("web.tour.entry"), say(cannot_enter));
    return panel(
      t("web.tour.entry"),
      view.round > 0 && h("p", {}, t("web.tour.entry.late")),
      entryForm(page),
    );
  }
  const table = tableToPlay(view);
  const { place, points } = own;
  const comeBack = () => page.send("POST", "/entry", {});
  const section = panel(
    own.name,
    view.round > 0 &&
      h("p", { class: "tour-mine" }, t("web.tour.you.place", { place, points: figure(points) })),
    !view.finished &&
      say(status === "in" ? whatNow(view) : (cannot_enter ?? t("web.tour.you.left"))),
    table &&
      button("to-table", t("web.tour.to_table"), () => navigate(host.table(table)), {
        look: "gold",
        icon: "play",
      }),
    status !== "in" && !cannot_enter && button("come-back", t("web.tour.come_back"), comeBack),
  );
  section.classList.add("tour-you");
  return section;
}

/** @param {LivePage} page */
function invitation(page) {
  const { share, view } = page;
  if (!share || view.finished) return null;
  const open = () =>
    api("network", {}).then(
      () => page.fetchShare(),
      (refusal) => notify(refusal.message),
    );
  const field = { type: "text", readonly: true, "aria-label": t("web.tour.link") };
  const entry = { key: "open", label: t("web.tour.open"), value: !view.terms.closed };
  return panel(
    t("web.tour.invite"),
    share.link
      ? h(
          "div",
          { class: "invitation" },
          h("img", { src: share.qr, alt: t("web.tour.qr"), width: 132, height: 132 }),
          h("p", {}, t("web.tour.invite.help")),
          h(
            "div",
            { class: "link" },
            h("input", { ...field, value: share.link, "data-key": "link" }),
            button("copy", t("web.invite.copy"), copy, { icon: "copy" }),
          ),
        )
      : h("p", {}, t("web.tour.unreachable")),
    view.you.organiser && share.link && h("p", { class: "aside" }, share.text),
    share.can_open && button("open-network", t("web.tour.open_network"), open, { look: "gold" }),
    view.you.organiser && toggle(entry, (on) => page.send("PATCH", "", { closed: !on })),
  );
}

/** @param {LivePage} page */
function tools(page) {
  const { id, you, round, finished } = page.view;
  const enter = () =>
    openSheet("profile", () => ({ title: t("web.tour.entry"), body: [entryForm(page)] }));
  const leave = () =>
    askFirst(
      () => ({
        title: t("web.tour.leave.sure"),
        text: [t(tableToPlay(page.view) ? "web.tour.leave.playing" : "web.tour.leave.help")],
        action: t("web.tour.leave"),
      }),
      () => page.send("DELETE", "/entry"),
    );
  const csv = `api/${page.path}/results.csv?lang=${settings.lang}`;
  const projector = { href: `./?projector=${id}`, target: "_blank", "data-key": "projector" };
  /** @type {(props: object, sign: "eye" | "download", text: string) => Child} */
  const item = (props, sign, text) =>
    h("a", { class: "button item", ...props }, icon(sign), h("span", {}, text));
  const mayEnter = you.organiser && !you.cannot_enter && !playerOf(page.view, you.number);
  return h(
    "section",
    { class: "panel tour-tools" },
    item(projector, "eye", t("web.tour.projector")),
    round > 0 &&
      item({ href: csv, download: "", "data-key": "csv" }, "download", t("web.tour.csv")),
    mayEnter && menuItem("enter", "plus", t("web.tour.enter.too"), enter),
    you.status === "in" && !finished && menuItem("leave", "leave", t("web.tour.leave"), leave),
    you.organiser &&
      finished &&
      menuItem("reopen", "undo", t("web.tour.reopen"), () => page.send("DELETE", "/finish")),
    you.organiser && menuItem("delete", "close", t("web.tour.delete"), () => askToDelete(page)),
  );
}

/** On a phone the second follows the first, so each reader has what they need most at the top. */
function columnsOf(/** @type {LivePage} */ page) {
  const { you, round, finished } = page.view;
  const [own, invite, more, terms] = [ownPanel, invitation, tools, termsPanel].map((of) =>
    of(page),
  );
  const people = round ? standingsPanel(page) : playersPanel(page);
  const games = round ? gamesPanel(page) : null;
  if (!you.organiser)
    return [
      [own, people],
      [games, terms, invite, more],
    ];
  if (!round) return [[invite, more, own, people], [terms]];
  return finished
    ? [
        [more, own, people],
        [games, terms],
      ]
    : [
        [own, games],
        [more, people, invite, terms],
      ];
}

export class TournamentPage extends LivePage {
  following = false;

  confirmed() {
    const { you, finished } = this.view;
    if (!this.following && !finished && (you.organiser || you.status === "in")) {
      this.following = true;
      remember("tournaments", true);
      followTournaments();
    }
    const table = tableToPlay(this.view);
    if (table) takeTo(table);
  }

  draw() {
    const { view } = this;
    const { you, finished, terms } = view;
    const runs = you.organiser && !finished;
    const system = t(`web.tour.system.${terms.system}`);
    this.className = "tour";
    fill(
      this.body,
      h(
        "header",
        { class: "bar" },
        iconButton("home", t("web.home"), () => navigate("./")),
        h("h1", {}, h("bdi", {}, view.title)),
        iconButton("settings", t("web.settings"), openPreferences),
      ),
      h(
        "div",
        { class: "lobby" },
        h(
          "div",
          { class: "tour-stage on-felt" },
          icon("cup"),
          h("b", {}, stage(view)),
          h("span", {}, `${gameNamed(terms.game).title} · ${system}`),
          !runs && h("span", {}, progress(view)),
        ),
        h(
          "div",
          { class: "columns" },
          ...columnsOf(this).map((panels) => h("div", {}, ...keyed(panels))),
        ),
        runs && roundBar(this),
      ),
    );
  }
}

/** So that when one panel comes or goes, what is typed or open in another stays in it. */
const keyed = (/** @type {(HTMLElement | null)[]} */ panels) =>
  panels.map((section) => {
    section?.setAttribute("data-key", `panel=${section.querySelector("h2")?.textContent}`);
    return section;
  });

customElements.define("koloda-tournament", TournamentPage);
