/** The server's HTTP side, and the token that owns this browser's seats. */

import { t } from "../lib/i18n.js";
import { settings } from "../lib/settings.js";
import { recall, remember } from "../lib/storage.js";
import { host } from "./host.js";

/** The server's no, in a player's words. */
export class Refusal extends Error {
  /** @param {{code: string, text: string}} error */
  constructor({ code, text }) {
    super(text);
    this.code = code;
  }
}

/** @param {Iterable<number>} bytes */
export const hex = (bytes) => [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {number} bytes */
export const randomHex = (bytes) => hex(crypto.getRandomValues(new Uint8Array(bytes)));

export function token() {
  if (!recall("token", "")) remember("token", randomHex(32));
  return recall("token", "");
}

/**
 * A GET, or a POST if there is a body.
 * @type {(path: string, body?: object) => Promise<any>}
 */
export const api = (path, body) => request(body ? "POST" : "GET", path, body);

/** @param {string} path */
export const apiDelete = (path) => request("DELETE", path);

/** @type {(method: string, path: string, body?: object) => Promise<any>} */
export async function request(method, path, body) {
  let response;
  let answer;
  try {
    const joint = path.includes("?") ? "&" : "?";
    response = await host.fetch(`api/${path}${joint}lang=${settings.lang}`, {
      method,
      headers: { Authorization: `Bearer ${token()}`, "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
      keepalive: method === "DELETE", // It may be sent as the page closes.
    });
    answer = await response.json();
  } catch {
    throw new Refusal({ code: "offline", text: t("web.offline") });
  }
  if (!response.ok) throw new Refusal(answer);
  return answer;
}
