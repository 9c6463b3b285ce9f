/** Opening a personal link. Its code stays in the address, so that a bookmark works for good. */

/** @import { Child } from "../../lib/dom.js" */
/** @import { State, Welcome } from "../../types.js" */
import { emblem } from "../../art/index.js";
import { personPortrait } from "../../board/portrait.js";
import { h } from "../../lib/dom.js";
import { loadLanguage, t } from "../../lib/i18n.js";
import { loadPart } from "../../lib/lazy-load.js";
import { nameTag } from "../../lib/names.js";
import { notify, sentence } from "../../lib/notice.js";
import { profile, saveProfile } from "../../lib/profile.js";
import { CHOICES, changeSettings } from "../../lib/settings.js";
import { recall, remember } from "../../lib/storage.js";
import { button } from "../../lib/widgets.js";
import { api, Refusal } from "../../net/api.js";
import { host } from "../../net/host.js";
import { TablePage } from "../../pages/table.js";

const RETRY_AFTER = 3000;

/** Once for a device, and again when the host changes them. In between, they are the player's. */
async function applySettings(/** @type {string} */ table, /** @type {Welcome} */ welcome) {
  const { name, portrait, known, settings: chosen } = welcome;
  const [key, given] = [`family.${table}`, JSON.stringify(chosen)];
  if (!profile().name) saveProfile({ name, portrait });
  if (!known || recall(key, given) !== given) {
    const { lang, print } = chosen;
    if (CHOICES.lang.includes(lang)) {
      await loadLanguage(lang);
      changeSettings({ lang });
    }
    if (CHOICES.print.includes(print))
      changeSettings(print === "large" ? { print, voice: "on" } : { print });
  }
  remember(key, given);
}

/** @param {HTMLElement} main */
export async function takeSeat(main) {
  const [address, table] = [location.href, String(host.tableShown())];
  const code = /^#seat=(\w*)/.exec(location.hash)?.[1];
  const here = () => location.href === address && !main.querySelector("koloda-table");
  /** @type {(check?: boolean) => Promise<Welcome>} */
  const ask = (check = false) => api(`tables/${table}/seat`, { code, check });
  /** @type {(...children: Child[]) => unknown} */
  const say = (...children) =>
    here() && main.replaceChildren(h("div", { class: "message-page" }, ...children));

  const withoutLink = () => {
    history.replaceState(history.state, "", host.table(table));
    dispatchEvent(new Event("popstate"));
  };
  const toTable = (look = "") =>
    button("to-table", t("web.family.to_table"), withoutLink, { look });

  /** @param {boolean} seated if not, the seat is asked for again as soon as there is room */
  function enter(seated) {
    if (!here()) return;
    const page = new TablePage(table);
    let [waiting, hadRoom] = [!seated, false];
    page.on("state", async (/** @type {State} */ { you }) => {
      const [room, before] = [you.can.includes("sit"), hadRoom];
      hadRoom = room;
      waiting &&= !you.seats.length;
      if (waiting && room && !before) await ask().catch(() => {});
    });
    main.replaceChildren(page);
  }

  /** @param {unknown} failure */
  function fail(failure) {
    const { code, message } =
      failure instanceof Refusal ? failure : { code: "offline", message: t("web.offline") };
    const passing = ["offline", "unavailable"].includes(code);
    if (passing) setTimeout(() => here() && takeSeat(main), RETRY_AFTER);
    if (code !== "refused")
      return say(
        emblem("cap"),
        h("h1", { class: "intro" }, sentence(message)),
        !passing && toTable("gold"),
      );
    // The seat is in a rated deal on another device.
    notify(t("web.family.busy"));
    enter(true);
  }

  /** @param {Welcome} welcome */
  async function sit(welcome) {
    // First, since the server says only once that this device is new.
    await applySettings(table, welcome);
    const { seated } = await ask();
    if (!seated) notify(t("web.family.full"));
    enter(seated);
  }

  try {
    await loadPart("family");
    const welcome = await ask(true);
    if (!here()) return;
    if (!welcome.maker || welcome.known) return await sit(welcome);
    say(
      personPortrait(welcome),
      h("h1", {}, nameTag(welcome.name)),
      h("p", {}, t("web.family.maker")),
      toTable("gold"),
      button("take-seat", t("web.family.take"), () => sit(welcome).catch(fail)),
    );
  } catch (failure) {
    fail(failure);
  }
}
