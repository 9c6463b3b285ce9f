/** Replays, reviews and puzzles. None of it is fetched until an address asks for one. */

import { loadPart } from "../lib/parts.js";
import { Collection } from "./collection.js";
import { chosenFile, Opener } from "./opener.js";
import { PuzzlePage } from "./puzzle.js";
import { ReplayPage } from "./replay.js";

/** @param {URLSearchParams} query */
function pageFor(query) {
  if (query.has("puzzles")) return new Collection();
  if (query.has("puzzle")) return new PuzzlePage(query.get("puzzle"));
  const named = query.get("review") ?? query.get("replay");
  const source = named === "file" ? chosenFile() : named;
  return source ? new ReplayPage(source, query) : new Opener();
}

/** @param {Element} main */
export async function showStudy(main) {
  const address = location.href;
  await loadPart("study", "study/study.css");
  if (location.href === address)
    main.replaceChildren(pageFor(new URLSearchParams(location.search)));
}
