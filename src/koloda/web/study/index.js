/** Replays, reviews and puzzles. None of it is fetched until an address asks for one. */

import { t } from "../lib/i18n.js";
import { loadPart } from "../lib/lazy-load.js";
import { notify } from "../lib/notice.js";
import { keptFile } from "./kept-file.js";
import { OpenFilePage } from "./open-file.js";
import { PuzzlePage } from "./puzzle.js";
import { PuzzleListPage } from "./puzzle-list.js";
import { ReplayPage } from "./replay.js";

const RETRY_AFTER = 3000;
const SHEETS = ["study", "timeline", "notes", "lists"];

/** @param {URLSearchParams} query */
function pageFor(query) {
  if (query.has("puzzles")) return new PuzzleListPage();
  if (query.has("puzzle")) return new PuzzlePage(query);
  const named = query.get("review") ?? query.get("replay");
  const source = named === "file" ? keptFile() : named;
  return source ? new ReplayPage(source, query) : new OpenFilePage();
}

/** @param {Element} main */
export async function showStudy(main) {
  const address = location.href;
  try {
    await loadPart("study", ...SHEETS.map((sheet) => `study/${sheet}.css`));
  } catch {
    notify(t("web.offline"));
    setTimeout(() => location.href === address && showStudy(main), RETRY_AFTER);
    return;
  }
  if (location.href === address)
    main.replaceChildren(pageFor(new URLSearchParams(location.search)));
}
