/** The sheet of a player's own settings. */

import { cardBack, cardFace } from "../art/index.js";
import { sorted } from "../board/hand-order.js";
import { byRank, suitOf } from "../lib/cards.js";
import { classes, h } from "../lib/dom.js";
import { loadLanguage, t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { notify } from "../lib/notice.js";
import { CHOICES, changeSettings, cyrillic, largePrint, settings } from "../lib/settings.js";
import { openSheet, redrawSheet } from "../lib/sheet.js";
import { hush, narrate, voice } from "../lib/speech.js";
import { canVibrate, vibrate } from "../lib/vibration.js";
import { choice, toggle } from "../lib/widgets.js";

export const LANGUAGES = [
  { value: "en", text: "English" },
  { value: "ru", text: "Русский" },
];
const INDICES = [
  { value: "latin", text: "J Q K A" },
  { value: "cyrillic", text: "В Д К Т" },
];
const SAMPLE = ["7S", "9H", "JC", "QD", "KH", "AC"];
const SAMPLE_TRUMP = "H";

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
function setSound(on) {
  changeSettings({ sound: on ? "on" : "off" });
  if (!on) hush();
}

export function soundButton() {
  const on = settings.sound === "on";
  const label = t(on ? "web.sound.mute" : "web.sound.unmute");
  return iconButton(on ? "sound" : "muted", label, () => setSound(!on), "sound");
}

/** @param {boolean} on */
function setVoice(on) {
  changeSettings(on ? { voice: "on", sound: "on" } : { voice: "off" });
  // Some phones speak later only if they first spoke in answer to a tap.
  if (on) narrate(t("web.voice.on"));
  else hush();
}

/** @param {boolean} on */
function setLargePrint(on) {
  changeSettings({ print: on ? "large" : "usual" });
  setVoice(on);
}

export function largePrintButton() {
  const button = iconButton(
    "print",
    t("web.print"),
    () => setLargePrint(!largePrint()),
    "large-print",
  );
  button.setAttribute("aria-pressed", String(largePrint()));
  return button;
}

/** @type {(key: keyof typeof CHOICES, label: string, text: (value: string) => string) => HTMLElement} */
const oneOf = (key, label, text) =>
  choice(
    {
      key,
      label,
      value: settings[key],
      values: CHOICES[key].map((value) => ({ value, text: text(value) })),
    },
    (value) => changeSettings({ [key]: value }),
  );

/**
 * A choice among pictures, under the name of the chosen one.
 * @type {(key: "felt" | "back", label: string, text: (value: string) => string, draw: (value: string) => Element) => HTMLElement}
 */
function swatches(key, label, text, draw) {
  const buttons = CHOICES[key].map((value) =>
    h(
      "button",
      {
        type: "button",
        "aria-label": text(value),
        title: text(value),
        "aria-pressed": String(value === settings[key]),
        "data-key": `${key}=${value}`,
        onclick: () => changeSettings({ [key]: value }),
      },
      draw(value),
    ),
  );
  return h(
    "div",
    { class: "setting" },
    h("b", { class: "caption" }, label),
    h("small", {}, text(settings[key])),
    h("div", { class: "swatches", role: "group", "aria-label": label }, ...buttons),
  );
}

/** A hand as the settings would have it. */
function sample() {
  const cards = sorted(SAMPLE, byRank, SAMPLE_TRUMP).map((card) =>
    h(
      "span",
      { class: classes("sample-card", suitOf(card) === SAMPLE_TRUMP && "trump"), "data-key": card },
      cardFace(card),
    ),
  );
  return h("div", { class: "sample-hand" }, ...cards);
}

const table = () => [
  h("h3", {}, t("web.settings.table")),
  oneOf("theme", t("web.theme"), (value) => t(`web.theme.${value}`)),
  swatches(
    "felt",
    t("web.felt"),
    (value) => t(`web.felt.${value}`),
    (value) => h("span", { class: "swatch", "data-felt": value }),
  ),
  swatches("back", t("web.back_design"), (value) => t(`web.back_design.${value}`), cardBack),
];

const cards = () => [
  h("h3", {}, t("web.settings.cards")),
  sample(),
  oneOf("order", t("web.order"), (value) => t(`web.order.${value}`)),
  oneOf("trumps", t("web.trump_side"), (value) => t(`web.trump_side.${value}`)),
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
];

const sounds = () => [
  h("h3", {}, t("web.settings.sounds")),
  toggle({ key: "sounds", label: t("web.sound"), value: settings.sound === "on" }, setSound),
  toggle(
    {
      key: "voice",
      label: t("web.voice"),
      help: voice() ? undefined : t("web.voice.none"),
      value: settings.voice === "on" && settings.sound === "on",
    },
    setVoice,
  ),
  canVibrate() &&
    toggle(
      {
        key: "vibration",
        label: t("web.vibration"),
        help: t("web.vibration.help"),
        value: settings.vibration === "on",
      },
      (on) => {
        changeSettings({ vibration: on ? "on" : "off" });
        vibrate("turn");
      },
    ),
];

export function openPreferences() {
  // A device lists its voices only some time after it is first asked.
  if (window.speechSynthesis) speechSynthesis.onvoiceschanged = redrawSheet;
  openSheet("preferences", () => ({
    title: t("web.settings"),
    body: [
      toggle(
        { key: "print", label: t("web.print"), help: t("web.print.help"), value: largePrint() },
        setLargePrint,
      ),
      choice(
        { key: "lang", label: t("web.language"), value: settings.lang, values: LANGUAGES },
        switchLanguage,
      ),
      ...table(),
      ...cards(),
      ...sounds(),
    ],
  }));
}
