/** Which lessons there are, and which have been done. Each has a key, so devices can add theirs. */

import { catalogue, gameNamed } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";

/** @param {string} name */
export const isDone = (name) => recall(`lesson.${name}`, false);

/** @param {string} name */
export const noteDone = (name) => remember(`lesson.${name}`, true);

/** A first game is no topic. */
export const topicNamed = (/** @type {string} */ name) =>
  catalogue.games.flatMap(({ topics }) => topics).find((topic) => topic.name === name);

/** The first of a game's topics that is still to be done, going round from the lesson `after`. */
export function nextTopic(/** @type {string} */ game, /** @type {string} */ after) {
  const { topics } = gameNamed(game);
  const from = topics.findIndex(({ name }) => name === after) + 1;
  return [...topics.slice(from), ...topics.slice(0, from)].find(({ name }) => !isDone(name));
}
