/** The link and QR code for friends. The server makes them: this page's own address may open nowhere else. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Share } from "../types.js" */
/** @import { TablePage } from "./table.js" */
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { notify } from "../lib/notice.js";
import { button, panel, toggle } from "../lib/widgets.js";
import { request } from "../net/api.js";
import { host } from "../net/host.js";

/** Plain HTTP has no clipboard API, but selecting and the old command still work there. */
export async function copy() {
  const field = /** @type {HTMLInputElement} */ (
    [...document.querySelectorAll(".link input")].at(-1)
  );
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

/** @type {(open: boolean, then: () => unknown) => Promise<void>} */
export async function setNetwork(open, then) {
  try {
    await request(open ? "POST" : "DELETE", "network");
    await then();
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

/** @type {(page: TablePage, more?: Child) => Child} */
export function invitePanel(page, more) {
  if (host.local) return host.invitation(page);
  const { share } = page;
  const refresh = () => page.fetchShare();
  return panel(
    t("web.invite"),
    share && (share.link ? linkCard(share.link, share) : h("p", {}, share.text)),
    share?.can_open &&
      !share.link &&
      button("open-network", t("web.invite.open"), () => setNetwork(true, refresh), {
        look: "gold wide",
        icon: "home",
      }),
    (share?.can_open || share?.can_close) && h("p", { class: "aside" }, t("web.invite.remembered")),
    share?.can_close &&
      button("close-network", t("web.invite.close"), () => setNetwork(false, refresh)),
    more,
    publicSwitch(page),
    share?.elsewhere &&
      h("details", {}, h("summary", {}, t("web.invite.elsewhere")), h("p", {}, share.elsewhere)),
  );
}
