/** On the new device: a code is typed or comes in a link, and is used only once its player agrees. */

/** @import { Me } from "../../types.js" */
import { h } from "../../lib/dom.js";
import { navigate } from "../../lib/history.js";
import { t } from "../../lib/i18n.js";
import { nameTag } from "../../lib/names.js";
import { notify, sentence } from "../../lib/notice.js";
import { button } from "../../lib/widgets.js";
import { api } from "../../net/api.js";
import { sync } from "../../net/session.js";
import { ClubPage } from "./page.js";
import { faceOf, nameOf } from "./parts.js";

const IN_A_LINK = /#device=(\w*)/;
const DIGITS = 12;

let brought = "";

/** A code must not stay in the address bar, or in the history. */
export function takeCodeFromAddress() {
  const found = IN_A_LINK.exec(location.hash);
  if (!found) return false;
  brought = found[1];
  history.replaceState(history.state, "", "./?me=join");
  dispatchEvent(new Event("popstate"));
  return true;
}

/** @extends {ClubPage<{}>} */
export class JoinPage extends ClubPage {
  /** @type {{code: string, owner: Me, already: boolean} | undefined} */
  found;
  problem = "";
  code = "";

  heading() {
    return t("web.me.title.join");
  }

  async fetch() {
    if (brought) {
      [this.code, brought] = [brought, ""];
      await this.check(this.code);
    }
    return {};
  }

  /** @param {() => Promise<unknown>} step */
  async attempt(step) {
    this.problem = "";
    await step().catch(({ message }) => {
      [this.found, this.problem] = [undefined, sentence(message)];
    });
    this.draw();
    /** @type {HTMLElement | null} */ (this.querySelector("h2"))?.focus();
  }

  /** @param {string} typed */
  check(typed) {
    const code = IN_A_LINK.exec(typed)?.[1] ?? typed.replace(/[\s-]/g, "");
    return this.attempt(async () => {
      // A slip of this kind need not use up one of the few guesses.
      if (code.length < DIGITS) throw new Error(t("web.me.join.short"));
      const owner = await api("me/devices", { code, check: true });
      this.found = { code, owner, already: owner.player === (await api("me")).player };
    });
  }

  /** @param {string} code */
  join(code) {
    return this.attempt(async () => {
      await sync(undefined, true);
      await sync(async () => ({ ...(await api("me/devices", { code })), restored: true }));
      if (this.lifetime.signal.aborted) return;
      history.replaceState(history.state, "", "./"); // so that Back does not ask for a code again
      navigate("./");
      notify(t("web.me.join.done"));
    });
  }

  body() {
    return [this.found ? this.question(this.found) : this.form()];
  }

  /** @param {NonNullable<JoinPage["found"]>} found */
  question({ code, owner, already }) {
    const home = () => navigate("./");
    const answers = already
      ? [button("to-play", t("web.home.bots"), home, { look: "gold" })]
      : [
          button("join", t("web.me.join.yes"), () => this.join(code), { look: "gold" }),
          button("not-me", t("web.me.join.no"), home),
        ];
    return h(
      "section",
      { class: "own-question panel", "data-key": "question" },
      faceOf(owner),
      h("h2", { tabindex: -1 }, nameTag(nameOf(owner))),
      h("p", { class: "intro" }, t(already ? "web.me.join.already" : "web.me.join.ask")),
      !already && h("p", {}, t("web.me.join.merges")),
      !already && h("p", { class: "callout" }, t("web.me.join.warning")),
      ...answers,
    );
  }

  form() {
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      const fields = new FormData(/** @type {HTMLFormElement} */ (event.target));
      return this.check(String(fields.get("code")));
    };
    return h(
      "form",
      { class: "own-question panel", onsubmit },
      h("p", { id: "code-help" }, t("web.me.join.help")),
      h("input", {
        type: "text",
        name: "code",
        value: this.code,
        inputmode: "numeric",
        autocomplete: "off",
        placeholder: "0000 0000 0000",
        maxlength: 200,
        "aria-label": t("web.me.join.code"),
        "aria-describedby": "code-help",
        "data-key": "code",
      }),
      h("p", { class: "own-problem", role: "alert" }, this.problem),
      h("button", { class: "button gold", "data-key": "code-go" }, t("web.me.join.go")),
    );
  }
}

customElements.define("koloda-join", JoinPage);
