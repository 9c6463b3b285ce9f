/** Advice and a review for a game that is played with real cards. */

import { t } from "../lib/i18n.js";
import { loadPart } from "../lib/lazy-load.js";
import { notify } from "../lib/notice.js";
import { closeSheet } from "../lib/sheet.js";
import { EnteringPage } from "./entering.js";
import { SetupPage } from "./setup.js";
import { keptSitting, whenChangedElsewhere } from "./sitting.js";

const RETRY_AFTER = 3000;

/** @param {Element} main */
export async function showRealCards(main) {
  const address = location.href;
  try {
    await Promise.all([
      loadPart("study", "study/study.css", "study/lists.css"),
      loadPart("coach"),
      loadPart("real-cards", "real-cards/real-cards.css"),
    ]);
  } catch {
    notify(t("web.offline"));
    setTimeout(() => location.href === address && showRealCards(main), RETRY_AFTER);
    return;
  }
  const show = () => {
    closeSheet();
    const page = keptSitting().entries ? new EnteringPage(show) : new SetupPage(show);
    main.replaceChildren(page);
    whenChangedElsewhere(show, page.lifetime.signal);
    scrollTo(0, 0);
  };
  if (location.href === address) show();
}
