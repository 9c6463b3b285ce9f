/** Taking one's data away, and being forgotten. */

import { h } from "../../lib/dom.js";
import { carried, saveCarried } from "../../lib/history.js";
import { t } from "../../lib/i18n.js";
import { notify } from "../../lib/notice.js";
import { button, panel } from "../../lib/widgets.js";
import { api, apiDelete } from "../../net/api.js";
import { whileNotSyncing } from "../../net/session.js";
import { askFirst } from "../../pages/confirm.js";
import { sayWhy } from "./parts.js";

const KEPT_FOR = 60_000;

/** @type {(name: string, text: string, type: string) => void} */
export function saveFile(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_FOR);
}

/** What the offline site keeps at the same address is not this player's. */
function clearStorage() {
  for (const name of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    try {
      for (const key of Object.keys(window[name]))
        if (/^koloda\.(?!site\.)/.test(key)) window[name].removeItem(key);
    } catch {
      // Forbidden, so there is nothing in it.
    }
  }
  for (const key of Object.keys(carried)) delete carried[key];
  saveCarried();
}

/** Once the server has agreed to this DELETE, the browser starts again as somebody new. */
export const startAfresh = (/** @type {string} */ path) =>
  whileNotSyncing(async () => {
    await apiDelete(path);
    clearStorage();
    location.replace("./");
    await new Promise(() => {});
  }).catch(sayWhy);

const download = () =>
  api("me/data").then(
    (data) => saveFile("koloda.json", JSON.stringify(data, null, 1), "application/json"),
    sayWhy,
  );

const forget = () =>
  askFirst(
    () => ({
      title: t("web.me.delete.sure"),
      text: [t("web.me.delete.help")],
      action: t("web.me.delete.do"),
    }),
    () => {
      notify(t("web.me.delete.doing"));
      return startAfresh("me");
    },
  );

export const dataPanel = () =>
  panel(
    t("web.me.data"),
    button("download", t("web.me.download"), download, { icon: "download" }),
    button("delete-me", t("web.me.delete"), forget, { look: "own-danger", icon: "warning" }),
  );
