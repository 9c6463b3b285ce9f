/** Puts Koloda on the home screen, in browsers that let a page offer that. */

/** @import { InstallPrompt } from "./types.js" */
import { t } from "../lib/i18n.js";
import { button } from "../lib/widgets.js";
import { report, status } from "./status.js";

/** @type {InstallPrompt | undefined} */
let offer;

addEventListener("beforeinstallprompt", (event) => {
  // The browser's own bar would come over the cards.
  event.preventDefault();
  offer = /** @type {InstallPrompt} */ (event);
  report({ installable: true });
});
addEventListener("appinstalled", () => report({ installable: false }));

export const isInstalled = () => matchMedia("(display-mode: standalone)").matches;

/** @param {string} [look] */
export function installButton(look) {
  const install = () => {
    report({ installable: false });
    return offer?.prompt();
  };
  return status.installable && button("install", t("offline.install"), install, { look });
}
