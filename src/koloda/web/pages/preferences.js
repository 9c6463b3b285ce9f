/** The sheet of a player's own settings. */

import { cardFace } from "../art/index.js";
import { h } from "../lib/dom.js";
import { loadLanguage, t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { notify } from "../lib/notice.js";
import { changeSettings, cyrillic, settings } from "../lib/settings.js";
import { openSheet } from "../lib/sheet.js";
import { choice, toggle } from "../lib/widgets.js";

export const LANGUAGES = [
  { value: "en", text: "English" },
  { value: "ru", text: "Русский" },
];
const INDICES = [
  { value: "latin", text: "J Q K A" },
  { value: "cyrillic", text: "В Д К Т" },
];
const SAMPLE = ["JC", "QD", "KS", "AH"];

/** @param {string} lang */
export async function switchLanguage(lang) {
  try {
    await loadLanguage(lang);
    changeSettings({ lang });
  } catch {
    notify(t("web.offline"));
  }
}

/** @param {boolean} on */
const setSound = (on) => changeSettings({ sound: on ? "on" : "off" });

export function soundButton() {
  const on = settings.sound === "on";
  const label = t(on ? "web.sound.mute" : "web.sound.unmute");
  return iconButton(on ? "sound" : "muted", label, () => setSound(!on), "sound");
}

export const openPreferences = () =>
  openSheet("preferences", () => ({
    title: t("web.settings"),
    body: [
      h("div", { class: "sample" }, ...SAMPLE.map(cardFace)),
      choice(
        { key: "lang", label: t("web.language"), value: settings.lang, values: LANGUAGES },
        switchLanguage,
      ),
      choice(
        {
          key: "indices",
          label: t("web.indices"),
          value: cyrillic() ? "cyrillic" : "latin",
          values: INDICES,
        },
        (indices) => changeSettings({ indices }),
      ),
      toggle(
        {
          key: "colours",
          label: t("web.colours"),
          help: t("web.colours.help"),
          value: settings.colours === "four",
        },
        (four) => changeSettings({ colours: four ? "four" : "two" }),
      ),
      toggle({ key: "sounds", label: t("web.sound"), value: settings.sound === "on" }, setSound),
    ],
  }));
