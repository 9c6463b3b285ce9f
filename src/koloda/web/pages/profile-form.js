/** Picking a name and a portrait. The form holds what is picked, so drawing it again loses nothing. */

/** @import { Profile } from "../lib/profile.js" */
import { PORTRAITS } from "../art/faces.js";
import { initialOf, personPortrait } from "../board/portrait.js";
import { h } from "../lib/dom.js";
import { catalogue, t } from "../lib/i18n.js";
import { lettersOf, profile, saveProfile } from "../lib/profile.js";
import { dismissSheet, openSheet } from "../lib/sheet.js";
import { link } from "../lib/widgets.js";

/** `maxlength` counts code units, and so would cut a name short, or an emoji in two. */
const shortened = (/** @type {string} */ name) =>
  lettersOf(name).slice(0, catalogue.limits.name).join("");

/** @param {InputEvent} event */
function typed({ target, isComposing }) {
  const input = /** @type {HTMLInputElement} */ (target);
  if (!isComposing && input.value !== shortened(input.value)) input.value = shortened(input.value);
  input.form?.querySelector(".initial")?.replaceChildren(initialOf(input.value));
}

/**
 * @param {{key: string, label: string, action: string, value: Profile}} form
 * @param {(chosen: Profile) => unknown} submit
 */
export function profileForm({ key, label, action, value }, submit) {
  /** @type {HTMLInputElement | null} */
  const shown = document.querySelector(`.profile-form [data-key="${key}"]`);
  const name = shown?.value ?? value.name;
  const input = h("input", {
    type: "text",
    name: "name",
    value: value.name,
    autocomplete: "nickname",
    autocapitalize: "words",
    enterkeyhint: "done",
    placeholder: t("web.name.example"),
    "data-key": key,
    oninput: typed,
  });
  /** @type {(portrait: number | null, called: string) => HTMLElement} */
  const option = (portrait, called) =>
    h(
      "label",
      {},
      h("input", {
        type: "radio",
        name: "portrait",
        value: portrait ?? "",
        checked: portrait === value.portrait,
        "aria-label": t(`web.portrait.${called}`),
        "data-key": `portrait=${portrait ?? "initial"}`,
      }),
      personPortrait({ name, portrait }),
    );
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const fields = new FormData(/** @type {HTMLFormElement} */ (event.target));
    const portrait = fields.get("portrait");
    return submit({
      name: shortened(String(fields.get("name")).trim()),
      portrait: portrait ? Number(portrait) : null,
    });
  };
  return h(
    "form",
    { class: "profile-form", onsubmit },
    h("label", { class: "profile-name" }, h("span", {}, label), input),
    h(
      "div",
      { class: "portrait-choice", role: "radiogroup", "aria-label": t("web.portrait") },
      ...PORTRAITS.map((called, portrait) => option(portrait, called)),
      option(null, "initial"),
    ),
    h("button", { class: "button gold", "data-key": `${key}-go` }, action),
  );
}

export function openProfile() {
  /** @param {Profile} chosen */
  const save = (chosen) => {
    saveProfile(chosen);
    dismissSheet();
  };
  const form = () => ({
    key: "name",
    label: t("web.name"),
    action: t("web.save"),
    value: profile(),
  });
  openSheet("profile", () => ({
    title: t("web.profile"),
    body: [profileForm(form(), save), !location.search && link("?me", t("web.me"), "graph")],
  }));
}
