/** The link and QR code for friends. The server makes them: this page's own address may open nowhere else. */

/** @import { Share } from "../types.js" */
/** @import { TablePage } from "./table.js" */
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { notify } from "../lib/notice.js";
import { button, panel, toggle } from "../lib/widgets.js";
import { api } from "../net/api.js";
import { host } from "../net/host.js";

/** Plain HTTP has no clipboard API, but selecting and the old command still work there. */
export async function copy() {
  const field = /** @type {HTMLInputElement} */ (document.querySelector(".link input"));
  field.focus();
  field.setSelectionRange(0, field.value.length);
  try {
    if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
    else if (!document.execCommand("copy")) throw new Error("refused");
    notify(t("web.invite.copied"));
  } catch {
    notify(t("web.invite.copy_by_hand"));
  }
}

/** @param {TablePage} page */
async function openToNetwork(page) {
  try {
    await api("network", {});
    await page.fetchShare();
  } catch (refusal) {
    notify(/** @type {Error} */ (refusal).message);
  }
}

/** @type {(link: string, share: Share) => HTMLElement} */
function linkCard(link, { qr, text }) {
  const field = h("input", {
    type: "text",
    readonly: true,
    value: link,
    "aria-label": t("web.invite.link"),
    "data-key": "link",
  });
  const share = () => navigator.share({ title: document.title, url: link }).catch(() => {});
  return h(
    "div",
    { class: "invitation" },
    qr &&
      h("img", {
        src: `${qr}?${encodeURIComponent(link)}`,
        alt: t("web.invite.qr"),
        width: 132,
        height: 132,
      }),
    h("p", {}, text),
    h(
      "div",
      { class: "link" },
      field,
      button("copy", t("web.invite.copy"), copy, { icon: "copy" }),
      "share" in navigator && button("share", t("web.invite.share"), share, { icon: "share" }),
    ),
  );
}

/** @param {TablePage} page */
function publicSwitch(page) {
  const { table, you } = page.state;
  const [label, help] = [t("web.public"), t("web.public.help")];
  if (!you.can.includes("setup"))
    return table.public && h("p", { class: "aside" }, `${label}. ${help}`);
  return toggle({ key: "public", label, help, value: table.public }, (on) =>
    page.send({ type: "setup", public: on }),
  );
}

/** @param {TablePage} page */
export function invitePanel(page) {
  if (host.local) return host.invitation();
  const { share } = page;
  return panel(
    t("web.invite"),
    share && (share.link ? linkCard(share.link, share) : h("p", {}, share.text)),
    share?.can_open &&
      !share.link &&
      button("open-network", t("web.invite.open"), () => openToNetwork(page), {
        look: "gold wide",
        icon: "home",
      }),
    publicSwitch(page),
    share?.elsewhere &&
      h("details", {}, h("summary", {}, t("web.invite.elsewhere")), h("p", {}, share.elsewhere)),
  );
}
