/** The link that brings a player back when no device remembers them. */

/** @import { Code, Me } from "../../types.js" */
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { dismissSheet, openSheet } from "../../lib/sheet.js";
import { button, panel } from "../../lib/widgets.js";
import { api, apiDelete } from "../../net/api.js";
import { sync } from "../../net/session.js";
import { askFirst } from "../../pages/confirm.js";
import { saveFile } from "./own-data.js";
import { linkField, qrPicture, sayWhy } from "./parts.js";

/** @type {(made: () => unknown, back?: () => void) => Promise<void>} */
export async function makeRecoveryLink(made, back) {
  const from = location.href;
  await sync(undefined, true);
  /** @type {Code} */
  const { code, link, qr } = await api("me/recovery", {});
  const address = link ?? new URL(`./#device=${code}`, location.href).href;
  const save = () =>
    saveFile("koloda-link.txt", `${t("web.me.recovery.file")}\n\n${address}\n`, "text/plain");
  made();
  if (location.href !== from) return;
  const drawing = () => ({
    title: t("web.me.recovery"),
    body: [
      h("p", {}, t("web.me.recovery.keep")),
      linkField(address, t("web.me.recovery")),
      button("save-link", t("web.me.recovery.save"), save, { icon: "download" }),
      h("p", { class: "callout" }, t("web.me.recovery.secret")),
      qrPicture(qr),
    ],
    footer: [button("done", t("web.done"), dismissSheet, { look: "gold" })],
  });
  openSheet("recovery", drawing, back);
}

/** @type {(me: Me, changed: () => unknown) => HTMLElement} */
export function recoveryPanel({ has_recovery }, changed) {
  const make = () => makeRecoveryLink(changed).catch(sayWhy);
  /** @type {(what: "replace" | "withdraw", act: () => unknown) => HTMLElement} */
  const ending = (what, act) => {
    const action = t(`web.me.recovery.${what}`);
    const question = () => ({ title: `${action}?`, text: [t("web.me.recovery.ends")], action });
    return button(`${what}-recovery`, action, () => askFirst(question, act));
  };
  const withdraw = () => apiDelete("me/recovery").then(changed, sayWhy);
  return panel(
    t("web.me.recovery"),
    h("p", {}, t(has_recovery ? "web.me.recovery.has" : "web.me.recovery.help")),
    has_recovery
      ? h("div", { class: "own-buttons" }, ending("replace", make), ending("withdraw", withdraw))
      : button("make-recovery", t("web.me.recovery.make"), make, { icon: "shield" }),
  );
}
