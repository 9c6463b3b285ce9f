/** A player's own page: who they are, their ratings, their devices and their data. */

/** @import { Device, Me } from "../../types.js" */
import { gamePicture } from "../../art/index.js";
import { personPortrait } from "../../board/portrait.js";
import { gamesInOrder } from "../../games/registry.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { icon } from "../../lib/icons.js";
import { nameTag } from "../../lib/names.js";
import { profile } from "../../lib/profile.js";
import { button, follow, link, panel, toggle } from "../../lib/widgets.js";
import { api, request } from "../../net/api.js";
import { host } from "../../net/host.js";
import { sync } from "../../net/session.js";
import { openProfile } from "../../pages/profile-form.js";
import { devicesPanel } from "./devices.js";
import { dataPanel } from "./own-data.js";
import { ClubPage } from "./page.js";
import { nameOf, ratingFigure, sayWhy } from "./parts.js";
import { recoveryPanel } from "./recovery.js";

/** @typedef {{me: Me, devices: Device[]}} Own */

/** @param {Me} me */
const hero = ({ name_locked }) =>
  h(
    "section",
    { class: "own-hero on-felt" },
    personPortrait(profile()),
    h(
      "div",
      { class: "caption" },
      h("h2", {}, nameTag(nameOf(profile()))),
      name_locked && h("small", {}, t("web.me.name_locked")),
      button("edit-profile", t("web.profile"), openProfile),
    ),
  );

const trainingLink = () =>
  h(
    "a",
    { class: "own-page paper", href: "?train", "data-key": "?train", onclick: follow("?train") },
    icon("target"),
    h(
      "span",
      { class: "caption" },
      h("b", {}, t("web.study.train")),
      h("small", {}, t("web.me.training")),
    ),
    icon("next"),
  );

/** @param {Me} me */
function ratingsPanel({ ratings }) {
  const rows = gamesInOrder().flatMap(({ name, title }) => {
    const [own, href] = [ratings[name], `?me=statistics&game=${name}`];
    if (!own) return [];
    const facts = own.games ? t("web.me.rated_games", { count: own.games }) : t("web.me.unrated");
    const row = h(
      "a",
      { href, "data-key": `rating-${name}`, onclick: follow(href) },
      gamePicture(name),
      h("span", { class: "caption" }, h("b", {}, title), h("small", {}, facts)),
      own.games > 0 && ratingFigure(own),
    );
    return h("li", {}, row);
  });
  return panel(
    t("web.rating"),
    h("ul", { class: "own-rows" }, ...rows),
    h("p", { class: "aside" }, t("web.me.rating.help")),
  );
}

/** @type {(me: Me, changed: () => unknown) => HTMLElement} */
export const publicSwitch = (me, changed) =>
  toggle(
    { key: "public", label: t("web.me.public"), help: t("web.me.public.help"), value: me.public },
    (shown) => request("PATCH", "me", { public: shown }).then(changed, sayWhy),
  );

/** @extends {ClubPage<Own>} */
export class OwnPage extends ClubPage {
  tab = "profile";

  async fetch() {
    const me = await sync();
    return { me, devices: host.local ? [] : (await api("me/devices")).devices };
  }

  /** @param {Own} own */
  body({ me, devices }) {
    const changed = () => this.load();
    if (host.local)
      return [
        hero(me),
        trainingLink(),
        ratingsPanel(me),
        h("p", { class: "footnote" }, t("web.me.local")),
      ];
    const showing = panel(
      t("web.me.others"),
      publicSwitch(me, changed),
      me.public && link(`?player=${me.player}`, t("web.me.public.see"), "eye"),
    );
    return [
      hero(me),
      trainingLink(),
      h(
        "div",
        { class: "own-columns" },
        h("div", {}, ratingsPanel(me), devicesPanel(devices, changed)),
        h("div", {}, recoveryPanel(me, changed), showing, dataPanel()),
      ),
    ];
  }
}

customElements.define("koloda-own-page", OwnPage);
