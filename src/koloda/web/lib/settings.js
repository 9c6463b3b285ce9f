/** A player's own preferences. A change is announced as a "settings" event on the window. */

import { recall, remember } from "./storage.js";

const russian = navigator.language.toLowerCase().startsWith("ru");

/** What each setting may be. The first is its default, and takes the place of anything unknown. */
export const CHOICES = {
  lang: russian ? ["ru", "en"] : ["en", "ru"],
  indices: ["auto", "latin", "cyrillic"],
  colours: ["two", "four"],
  sound: ["on", "off"],
  vibration: ["on", "off"],
  theme: ["auto", "light", "dark"],
  felt: ["green", "teal", "blue", "wine", "slate"],
  back: ["khokhloma", "gzhel", "zhostovo", "firebird", "tartan"],
  order: ["auto", "rank", "suit"],
  trumps: ["right", "left", "mixed"],
  print: ["usual", "large"],
  voice: ["off", "on"],
};

/** @type {Record<keyof typeof CHOICES | "name", string>} */
export const settings = { name: "", ...recall("settings", /** @type {any} */ ({})) };

function replaceUnknown() {
  for (const [key, values] of Object.entries(CHOICES)) {
    const name = /** @type {keyof typeof CHOICES} */ (key);
    if (!values.includes(settings[name])) settings[name] = values[0];
  }
}
replaceUnknown();

export const cyrillic = () =>
  settings.indices === "auto" ? settings.lang === "ru" : settings.indices === "cyrillic";

export const largePrint = () => settings.print === "large";

/** What a new table's set-up must have for this player, to be spread over the rest of it. */
export const preferredSetup = () => (largePrint() ? { pace: "slow" } : {});

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

const darkDevice = matchMedia("(prefers-color-scheme: dark)");
darkDevice.addEventListener("change", applySettings);

export function applySettings() {
  const root = document.documentElement;
  const { lang, colours, theme, felt, print } = settings;
  root.lang = lang;
  Object.assign(root.dataset, {
    colours,
    felt,
    print,
    indices: cyrillic() ? "cyrillic" : "latin",
    theme: theme !== "auto" ? theme : darkDevice.matches ? "dark" : "light",
  });
  const frame = getComputedStyle(root).getPropertyValue("--felt-dark");
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", frame);
}

/** @param {Partial<typeof settings>} changes */
export function changeSettings(changes) {
  // Only what was chosen is kept, so that neither a default nor a stale tab undoes a choice.
  remember("settings", { ...recall("settings", {}), ...changes });
  Object.assign(settings, changes);
  replaceUnknown();
  applySettings();
  dispatchEvent(new Event("settings"));
}
