/** Muting and blocking people, and undoing either. */

/** @import { Profile } from "../../lib/profile.js" */
/** @import { Me } from "../../protocol.js" */
import { personPortrait } from "../../board/portrait.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { nameTag } from "../../lib/names.js";
import { notify } from "../../lib/notice.js";
import { dismissSheet, openSheet, redrawSheet } from "../../lib/sheet.js";
import { recall, remember } from "../../lib/storage.js";
import { button, toggle } from "../../lib/widgets.js";
import { api, request } from "../../net/api.js";

/** The server tells nobody a stranger's name, so this browser keeps those that it has seen. */
const keptNames = () => ({ ...recall("shunned", /** @type {Record<string, unknown>} */ ({})) });

/** @type {(person: string) => Profile} */
function recalled(person) {
  const name = keptNames()[person];
  return { name: typeof name === "string" ? name : t("web.shun.unknown"), portrait: null };
}

/**
 * One person; or those met at a table; or, with neither, all who are muted or blocked.
 * @param {{met?: Map<string, Profile>, person?: string | null, back?: () => void}} whom
 */
export async function openShunning({ met, person, back }) {
  /** @type {Me | undefined} */
  let me;
  let trouble = "";
  /** @type {[string, Profile][]} It stands while the sheet is open, so that a slip can be undone. */
  let people = [...(met ?? [])].filter(([id]) => !person || id === person);

  /** @type {(change: string, id: string, name: string) => Promise<void>} */
  const send = async (change, id, name) => {
    try {
      const now = /** @type {Me} */ (await request("PATCH", "me", { [change]: [id] }));
      const names = Object.entries({ ...keptNames(), ...(met && { [id]: name }) });
      const kept = names.filter(([id]) => now.muted.includes(id) || now.blocked.includes(id));
      remember("shunned", Object.fromEntries(kept));
      me = now;
      redrawSheet();
    } catch (refusal) {
      notify(/** @type {Error} */ (refusal).message);
    }
  };
  /** @type {(me: Me, id: string, seen: Profile) => HTMLElement} */
  const card = ({ muted, blocked }, id, seen) => {
    /** @type {(what: "mute" | "block", list: string[]) => HTMLElement} */
    const flag = (what, list) =>
      toggle(
        {
          key: `${what}-${id}`,
          label: t(`web.shun.${what}`),
          help: people[0][0] === id ? t(`web.shun.${what}.help`) : undefined,
          value: list.includes(id),
        },
        (on) => send(on ? what : `un${what}`, id, seen.name),
      );
    return h(
      "div",
      { class: "shunned-person", role: "group", "aria-label": seen.name, "data-key": id },
      h(
        "span",
        { class: "who" },
        personPortrait(seen),
        h("b", { class: "caption" }, nameTag(seen.name)),
      ),
      flag("mute", muted),
      flag("block", blocked),
    );
  };
  const drawing = () => {
    const known = me;
    const status = known ? !people.length && t("web.shun.none") : trouble || t("web.open.wait");
    return {
      title: t(met ? "web.shun" : "web.shun.all"),
      body: [
        status && h("p", { role: "status" }, status),
        ...(known ? people.map(([id, seen]) => card(known, id, seen)) : []),
        known && met && h("p", { class: "aside" }, t("web.shun.help")),
      ],
      footer: [button("done", t("web.done"), dismissSheet, { look: "gold" })],
    };
  };
  openSheet("shunning", drawing, back);
  try {
    me = /** @type {Me} */ (await api("me"));
    if (!met) people = [...new Set([...me.blocked, ...me.muted])].map((id) => [id, recalled(id)]);
  } catch (refusal) {
    trouble = /** @type {Error} */ (refusal).message;
  }
  redrawSheet();
}
