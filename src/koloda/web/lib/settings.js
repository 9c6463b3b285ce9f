/** A player's own preferences. A change is announced as a "settings" event on the window. */

import { recall, remember } from "./storage.js";

const russian = navigator.language.toLowerCase().startsWith("ru");

export const settings = {
  name: "",
  lang: russian ? "ru" : "en",
  indices: "auto",
  colours: "two",
  sound: "on",
  ...recall("settings", {}),
};

export const cyrillic = () =>
  settings.indices === "auto" ? settings.lang === "ru" : settings.indices === "cyrillic";

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function applySettings() {
  const root = document.documentElement;
  root.lang = settings.lang;
  root.dataset.indices = cyrillic() ? "cyrillic" : "latin";
  root.dataset.colours = settings.colours;
}

/** @param {Partial<typeof settings>} changes */
export function changeSettings(changes) {
  remember("settings", Object.assign(settings, changes));
  applySettings();
  dispatchEvent(new Event("settings"));
}
