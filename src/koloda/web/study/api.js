/** Asks the server for positions, reviews and puzzles. */

/** @import { Attempt, Collection, Progress, FrameBatch, Review, Source } from "./types.js" */
import { folderOf, gamesInOrder, loadLayout } from "../games/registry.js";
import { t } from "../lib/i18n.js";
import { settings } from "../lib/settings.js";
import { Refusal } from "../net/api.js";
import { host } from "../net/host.js";

/** @typedef {Record<string, string | number>} Query */

const offline = () => new Refusal({ code: "offline", text: t("web.offline") });

/** @type {(path: string, query: Query, signal: AbortSignal, file?: Blob) => Promise<Response>} */
export async function ask(path, query, signal, file) {
  const fields = Object.entries({ ...query, lang: settings.lang });
  const address = `api/${path}?${new URLSearchParams(fields)}`;
  const response = await host
    .fetch(address, {
      method: file ? "POST" : "GET",
      body: file,
      signal,
    })
    .catch(() => null);
  if (response?.ok) return response;
  const refusal = await response?.json().catch(() => null);
  throw refusal?.text ? new Refusal(refusal) : offline();
}

/** @type {(kind: string, source: Source, query: Query, signal: AbortSignal) => Promise<Response>} */
export const askAbout = (kind, source, query, signal) =>
  typeof source === "string"
    ? ask(`${kind}/${encodeURIComponent(source)}`, query, signal)
    : ask(kind, query, signal, source);

/** @param {Promise<Response>} asked */
export const json = async (asked) => (await asked).json().catch(() => Promise.reject(offline()));

const puzzlesGame = () => gamesInOrder().find(({ name }) => folderOf(name).puzzles)?.name;

/** Frames cannot be shown without their game's layout. */
export async function withLayout(
  /** @type {Promise<Response>} */ asked,
  /** @type {string} */ game = "",
) {
  const answer = { game, ...(await json(asked)) };
  await loadLayout(answer).catch(() => Promise.reject(offline()));
  return answer;
}

/** @type {(source: Source, query: Query, signal: AbortSignal) => Promise<FrameBatch>} */
export const fetchFrames = (source, query, signal) =>
  withLayout(askAbout("replays", source, query, signal));

/** @type {(number: string, query: Query, signal: AbortSignal) => Promise<Attempt>} */
export const fetchAttempt = (number, query, signal) =>
  withLayout(ask(`puzzles/${encodeURIComponent(number)}`, query, signal), puzzlesGame());

/** @type {(signal: AbortSignal) => Promise<Collection>} The day is the player's own. */
export function fetchCollection(signal) {
  const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  return json(ask("puzzles", { day: local.toISOString().slice(0, 10) }, signal));
}

/** @type {(source: Source, told: (progress: Progress) => void, signal: AbortSignal) => Promise<Review>} */
export async function fetchReview(source, told, signal) {
  const { body } = await askAbout("reviews", source, {}, signal);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const chunk = await reader?.read().catch(() => null);
    if (!chunk || chunk.done) throw offline();
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines.map((text) => JSON.parse(text))) {
      if (line.review) return line.review;
      if (line.error) throw new Refusal(line.error);
      told(line);
    }
  }
}
