/** Playing with other people, where there is no server to bring them by link. */

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { panel } from "../lib/widgets.js";
import { server } from "./installation.js";

/** @type {(href: string, text: string) => HTMLElement} */
export const serverLink = (href, text) =>
  h("a", { class: "button", href, "data-key": "server" }, icon("people"), h("span", {}, text));

export function byLink() {
  const href = server();
  if (!href) return [h("p", { class: "aside" }, t("offline.friends.none"))];
  return [
    h("p", { class: "aside" }, t("offline.friends.server", { host: new URL(href).host })),
    serverLink(href, t("offline.friends.go")),
  ];
}

export const invitation = () =>
  panel(
    t("offline.friends"),
    h("div", { class: "offline-friends" }, h("p", {}, t("offline.friends.here")), ...byLink()),
  );
