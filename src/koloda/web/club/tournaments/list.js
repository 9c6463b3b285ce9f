/** The tournaments that someone runs or plays in, and the way to a new one. */

/** @import { TournamentLine } from "../../types.js" */
import { fill, h } from "../../lib/dom.js";
import { navigate } from "../../lib/history.js";
import { t } from "../../lib/i18n.js";
import { iconButton } from "../../lib/icons.js";
import { notify } from "../../lib/notice.js";
import { panel } from "../../lib/widgets.js";
import { api } from "../../net/api.js";
import { host } from "../../net/host.js";
import { openPreferences } from "../../pages/preferences.js";
import { titleForm } from "./terms.js";
import { addressOf, lineLink } from "./words.js";

const RETRY_AFTER = 3000;

/** @param {string} title */
async function create(title) {
  try {
    navigate(addressOf((await api("tournaments", { title })).id));
  } catch (refusal) {
    notify(/** @type {Error} */ (refusal).message);
  }
}

export class ListPage extends HTMLElement {
  /** @type {TournamentLine[]} */
  lines = [];
  lifetime = new AbortController();

  connectedCallback() {
    addEventListener("settings", () => this.load(), { signal: this.lifetime.signal });
    this.className = "tour";
    this.load();
  }

  disconnectedCallback() {
    this.lifetime.abort();
  }

  async load() {
    if (!this.isConnected) return;
    this.draw();
    if (host.local) return;
    try {
      this.lines = (await api("tournaments")).tournaments;
      if (this.isConnected) this.draw();
    } catch (refusal) {
      notify(/** @type {Error} */ (refusal).message);
      setTimeout(() => this.load(), RETRY_AFTER);
    }
  }

  draw() {
    document.title = `${t("web.tournaments")} · ${t("web.title")}`;
    const steps = [1, 2, 3].map((step) => h("li", {}, t(`web.tour.how.${step}`)));
    fill(
      this,
      h(
        "header",
        { class: "bar" },
        iconButton("home", t("web.home"), () => navigate("./")),
        h("h1", {}, t("web.tournaments")),
        iconButton("settings", t("web.settings"), openPreferences),
      ),
      h(
        "div",
        { class: "lobby tour-list" },
        panel(
          t("web.tour.new"),
          h("ol", { class: "tour-steps" }, ...steps),
          host.local
            ? h("p", { class: "callout" }, t("web.tour.offline"))
            : titleForm("", t("web.tour.create"), "gold", create),
        ),
        this.lines.length > 0 &&
          h(
            "section",
            { class: "tour-lines" },
            h("h2", {}, t("web.tour.mine")),
            ...this.lines.map(lineLink),
          ),
      ),
    );
  }
}

customElements.define("koloda-tournaments", ListPage);
