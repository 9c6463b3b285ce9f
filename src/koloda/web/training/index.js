/** Training: own mistakes, habits and the drill. None of it is fetched until an address asks. */

import { t } from "../lib/i18n.js";
import { loadPart } from "../lib/lazy-load.js";
import { notify } from "../lib/notice.js";
import { BetterMovePage } from "./better-move.js";
import { DrillPage } from "./drill.js";
import { TrainingPage } from "./overview.js";

const RETRY_AFTER = 3000;

/** @param {URLSearchParams} query */
function pageFor(query) {
  if (query.has("better")) return new BetterMovePage(query);
  return query.has("drill") ? new DrillPage() : new TrainingPage();
}

/** @param {Element} main */
export async function showTraining(main) {
  const address = location.href;
  try {
    await Promise.all([
      loadPart("study", "study/study.css", "study/notes.css", "study/lists.css"),
      loadPart("coach", "coach/coach.css"),
      loadPart("training", "training/training.css"),
    ]);
  } catch {
    notify(t("web.offline"));
    setTimeout(() => location.href === address && showTraining(main), RETRY_AFTER);
    return;
  }
  if (location.href === address)
    main.replaceChildren(pageFor(new URLSearchParams(location.search)));
}
