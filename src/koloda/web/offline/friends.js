/** Playing with other people, where there is no server to bring them by link. */

/** @import { TablePage } from "../pages/table.js" */
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { button, panel } from "../lib/widgets.js";
import { openSharing } from "../pages/sitting.js";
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

/** @param {TablePage} page */
export function invitation(page) {
  const { table, you } = page.state;
  const room = table.status === "lobby" && you.seats.length > 0 && you.can.includes("sit");
  const add = () => openSharing(page);
  return panel(
    t("offline.friends"),
    h(
      "div",
      { class: "offline-friends" },
      h("p", {}, t("offline.friends.here")),
      room && button("add-player", t("web.share_phone"), add, { look: "gold", icon: "plus" }),
      ...byLink(),
    ),
  );
}
