/** Sitting down: under one's own name and portrait, or as one more player at the same phone. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Profile } from "../lib/profile.js" */
/** @import { State } from "../types.js" */
/** @import { TablePage } from "./table.js" */
import { personPortrait } from "../board/portrait.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { nameTag } from "../lib/names.js";
import { sentence } from "../lib/notice.js";
import { profile, saveProfile } from "../lib/profile.js";
import { dismissSheet, openSheet } from "../lib/sheet.js";
import { button, panel } from "../lib/widgets.js";
import { profileForm } from "./profile-form.js";

/** @type {(state: State) => Child} */
export const whyWatching = ({ you }) =>
  you.cannot_sit &&
  h("p", { class: "callout" }, icon("eye"), h("span", {}, watchingText(you.cannot_sit)));

/** @param {string} reason */
export const watchingText = (reason) => `${t("web.watching.only")} ${sentence(reason)}.`;

/** Sits down, or renames the seat of someone who has not given a name yet. */
function form(/** @type {TablePage} */ page, done = () => {}) {
  const seated = page.state.you.seats.length > 0;
  const action = t(seated ? "web.save" : "web.sit");
  return profileForm(
    { key: "name", label: t("web.name"), action, value: profile() },
    async (chosen) => {
      if (!(await page.send({ type: seated ? "rename" : "sit", ...chosen }))) return;
      saveProfile(chosen);
      done();
    },
  );
}

/** A name that was typed but not saved was still meant. */
export function saveTypedName(/** @type {TablePage} */ page) {
  const field = document.querySelector("input[data-key=name]");
  if (field instanceof HTMLInputElement && field.value && page.state.you.seats.length)
    field.form?.requestSubmit();
}

/**
 * Someone who has played before sits down with one tap.
 * @type {(page: TablePage, back?: () => void, done?: () => void) => HTMLElement}
 */
function seatOffer(page, back, done) {
  const own = profile();
  if (!own.name) return form(page, done);
  const sit = async () => (await page.send({ type: "sit", ...own })) && done?.();
  const change = () =>
    openSheet("sitting", () => ({ title: t("web.sit"), body: [form(page, dismissSheet)] }), back);
  return h(
    "div",
    { class: "known-player" },
    h(
      "span",
      { class: "who" },
      personPortrait(own),
      h("b", { class: "caption" }, nameTag(own.name)),
    ),
    button("change-name", t("web.sit.change"), change),
    button("name-go", t("web.sit"), sit, { look: "gold" }),
  );
}

/** @type {(page: TablePage, back?: () => void) => Child} Nothing, for someone who is seated under their name. */
export function sittingPanel(page, back) {
  const { you } = page.state;
  if (you.seats.length) return !profile().name && panel(t("web.sit.introduce"), form(page));
  return whyWatching(page.state) || panel(t("web.sit.invited"), seatOffer(page, back));
}

/** @type {(page: TablePage, back?: () => void) => void} */
export function openSitting(page, back) {
  const drawing = () => {
    const { table, you } = page.state;
    if (you.cannot_sit) return { title: t("web.watching"), body: [whyWatching(page.state)] };
    const body = [
      table.status === "playing" && h("p", {}, t("web.sit.help")),
      !you.seats.length && seatOffer(page, back, dismissSheet),
    ];
    return { title: t("web.sit.next"), body };
  };
  openSheet("sitting", drawing, back);
}

/** @type {(page: TablePage, back?: () => void) => void} */
export function openSharing(page, back) {
  /** @param {Profile} guest */
  const sit = async (guest) => (await page.send({ type: "sit", ...guest })) && dismissSheet();
  const body = () => [
    h("p", {}, t("web.share_phone.help")),
    profileForm(
      {
        key: "guest",
        label: t("web.name.theirs"),
        action: t("web.share_phone.add"),
        value: { name: "", portrait: null },
      },
      sit,
    ),
  ];
  openSheet("sharing", () => ({ title: t("web.share_phone"), body: body() }), back);
}
