/** What the pages share: a lifetime, a bar, links, and what is shown when there is nothing to show. */

/** @import { Child } from "../lib/dom.js" */
import { emblem } from "../art/index.js";
import { fill, h } from "../lib/dom.js";
import { navigate } from "../lib/history.js";
import { t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { notify, sentence } from "../lib/notice.js";
import { settings } from "../lib/settings.js";
import { openSheet } from "../lib/sheet.js";
import { button, follow } from "../lib/widgets.js";
import { api } from "../net/api.js";
import { host } from "../net/host.js";
import { copy } from "../pages/invite.js";
import { openPreferences } from "../pages/preferences.js";

export class Page extends HTMLElement {
  look = "study";
  lifetime = new AbortController();
  bar = h("header", { class: "bar" });
  lang = settings.lang;
  /** The table that this page was opened from, if any. */
  table = "";

  connectedCallback() {
    const changed = () => {
      const translated = this.lang !== settings.lang;
      this.lang = settings.lang;
      if (translated) this.load();
      else this.draw();
    };
    this.className = this.look;
    addEventListener("settings", changed, { signal: this.lifetime.signal });
    // The next page may take a while to come, and this one must not touch its address.
    addEventListener("popstate", () => this.lifetime.abort(), { signal: this.lifetime.signal });
    this.replaceChildren(
      h("p", { class: "message-page loading", role: "status" }, t("study.loading")),
    );
    this.load();
  }

  disconnectedCallback() {
    this.lifetime.abort();
  }

  /** Fetches what is to be shown, in the language now set, and shows it. */
  async load() {}

  draw() {}

  /** @type {(title: string, ...tools: Child[]) => void} */
  setTitle(title, ...tools) {
    document.title = `${title} · ${t("web.title")}`;
    fill(
      this.bar,
      this.table
        ? iconButton(
            "undo",
            t("study.to_table"),
            () => navigate(host.table(this.table)),
            "to-table",
          )
        : iconButton("home", t("web.home"), () => navigate("./")),
      h("h1", {}, title),
      ...tools,
      iconButton("settings", t("web.settings"), openPreferences),
    );
  }

  /** @param {unknown} refusal */
  fail(refusal) {
    if (this.lifetime.signal.aborted) return;
    const { message, code } = /** @type {Error & {code?: string}} */ (refusal);
    if (!code) throw refusal;
    const passing = ["offline", "unavailable", "too_fast"].includes(code);
    if (this.bar.isConnected) return notify(message);
    const page = h("div", { class: "message-page" }, emblem("cap"), h("h1", {}, sentence(message)));
    if (passing)
      page.append(button("again", t("study.again"), () => this.load(), { look: "gold" }));
    page.append(link("./", { class: "button" }, t("web.home")));
    this.replaceChildren(page);
  }
}

/** @type {(href: string, props: Record<string, unknown>, ...children: Child[]) => HTMLElement} */
export const link = (href, props, ...children) =>
  h("a", { ...props, href, onclick: follow(href) }, ...children);

/** @param {() => string} query what the link is to open */
export const linkButton = (query) => iconButton("share", t("study.link"), () => openLink(query()));

/** @param {string} query */
async function openLink(query) {
  const site = await api("site").catch(() => ({ link: null, reach: "address" }));
  const address = new URL(`./?${query}`, site.link ?? location.href).href;
  const share = () => navigator.share({ title: document.title, url: address }).catch(() => {});
  openSheet("link-sheet", () => ({
    title: t("study.link"),
    body: [
      h(
        "div",
        { class: "link" },
        h("input", { type: "text", readonly: true, value: address, "aria-label": t("study.link") }),
      ),
      site.reach !== "address" && h("p", { class: "aside" }, t(`study.link.${site.reach}`)),
    ],
    footer: [
      button("copy", t("web.invite.copy"), copy, { look: "gold wide", icon: "copy" }),
      "share" in navigator && button("send", t("web.invite.share"), share, { icon: "share" }),
    ],
  }));
}
