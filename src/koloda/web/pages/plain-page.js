/** A page of panels under a bar, drawn again whenever what it shows may have changed. */

/** @import { Child } from "../lib/dom.js" */
import { fill, h } from "../lib/dom.js";
import { navigate } from "../lib/history.js";
import { t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { loadPart } from "../lib/lazy-load.js";
import { notify } from "../lib/notice.js";
import { Home } from "./home.js";

/** @typedef {() => {title: string, body: Child[]}} Drawing */

class PlainPage extends HTMLElement {
  lifetime = new AbortController();

  /** @param {Drawing} drawing */
  constructor(drawing) {
    super();
    this.drawing = drawing;
  }

  connectedCallback() {
    for (const type of ["settings", "remembered", "storage"])
      addEventListener(type, () => this.draw(), { signal: this.lifetime.signal });
    this.draw();
    this.querySelector("h1")?.focus();
  }

  disconnectedCallback() {
    this.lifetime.abort();
  }

  draw() {
    const { title, body } = this.drawing();
    const home = iconButton("home", t("web.home"), () => navigate("./"));
    document.title = `${title} · ${t("web.title")}`;
    fill(this, h("header", { class: "bar" }, home, h("h1", { tabindex: -1 }, title)), ...body);
  }
}

/** @type {(main: HTMLElement, phrases: string, drawing: Drawing) => Promise<void>} */
export async function showPlainPage(main, phrases, drawing) {
  const { href } = location;
  const loaded = await loadPart(phrases, "styles/plain-page.css").catch(() => {
    notify(t("web.offline"));
  });
  if (href === location.href) main.replaceChildren(loaded ? new PlainPage(drawing) : new Home());
}

customElements.define("koloda-plain-page", PlainPage);
