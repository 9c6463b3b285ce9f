/** Reads aloud for those who cannot read yet, if the device has a voice of its own to do it. */

import { settings } from "./settings.js";

/** @param {string} text */
export function speak(text) {
  if (settings.sound !== "on" || document.hidden || !("speechSynthesis" in window)) return;
  const voice = speechSynthesis
    .getVoices()
    .find(({ lang, localService }) => localService && lang.startsWith(settings.lang));
  if (!voice) return;
  // A quick player must not leave the voice several moves behind.
  if (speechSynthesis.pending) speechSynthesis.cancel();
  const words = Object.assign(new SpeechSynthesisUtterance(text), { lang: voice.lang, rate: 0.9 });
  words.voice = voice;
  speechSynthesis.speak(words);
}
