/** A browser's `User-Agent` in words. Each claims to be the older ones too, so the order matters. */

import { t } from "../../lib/i18n.js";

const BROWSERS = {
  Yandex: /YaBrowser|YaApp/,
  Edge: /Edg(e|A|iOS)?\//,
  Opera: /OPR\/|OPT\//,
  "Samsung Internet": /SamsungBrowser/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari|iPhone|iPad/,
};
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  Chromebook: /CrOS/,
  Windows: /Windows/,
  Mac: /Macintosh/,
  Linux: /Linux/,
};

/** @param {string} agent */
export function deviceName(agent) {
  const [browser, system] = [BROWSERS, SYSTEMS].map(
    (known) => Object.entries(known).find(([, pattern]) => pattern.test(agent))?.[0],
  );
  if (browser && system) return t("web.me.device.on", { browser, system });
  return browser ?? system ?? t("web.me.device.unknown");
}
