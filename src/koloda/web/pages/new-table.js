/** Making a table from the first page, and going to it. */

/** @import { Refusal } from "../net/api.js" */
/** @import { Setup } from "../lib/usual.js" */
import { loadLayout } from "../games/registry.js";
import { navigate } from "../lib/history.js";
import { t } from "../lib/i18n.js";
import { notify } from "../lib/notice.js";
import { profile } from "../lib/profile.js";
import { preferredSetup } from "../lib/settings.js";
import { unlockSpeech } from "../lib/speech.js";
import { changeUsual, plainSetup, usualSetup } from "../lib/usual.js";
import { api } from "../net/api.js";
import { host } from "../net/host.js";

/** @typedef {{game: string, start: boolean, gentle?: boolean}} Wanted */

let making = false;

/** @type {(wanted: Wanted, setup?: Setup) => Promise<{id: string}>} */
function ask(wanted, setup) {
  const seats = setup && {
    players: setup.bots.length + 1,
    bots: wanted.start ? setup.bots : [],
  };
  return api("tables", { ...setup, ...seats, ...wanted, ...profile(), ...preferredSetup() });
}

/** Only the server knows which house rules go together, and with how many players. */
async function askAsUsual(/** @type {Wanted} */ wanted) {
  try {
    return await ask(wanted, usualSetup(wanted.game));
  } catch (refusal) {
    const { code } = /** @type {Refusal} */ (refusal);
    if (code !== "refused" && code !== "malformed") throw refusal;
    const plain = plainSetup(wanted.game);
    const made = await ask(wanted, plain);
    changeUsual(wanted.game, plain);
    notify(t("web.home.plain_instead"));
    return made;
  }
}

/** One at a time, whichever buttons are tapped. */
export async function makeTable(/** @type {Wanted} */ wanted) {
  if (making) return;
  making = true;
  if (wanted.gentle) unlockSpeech();
  loadLayout(wanted).catch(() => {}); // Only to be early: the table waits for it.
  const from = location.href;
  try {
    const { id } = await (wanted.gentle ? ask(wanted) : askAsUsual(wanted));
    if (location.href === from) navigate(host.table(id));
  } catch (refusal) {
    notify(/** @type {Error} */ (refusal).message);
  } finally {
    making = false;
  }
}
