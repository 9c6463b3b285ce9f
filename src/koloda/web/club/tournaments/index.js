/** A tournament's pages. None of them is fetched until an address asks for one. */

import { t } from "../../lib/i18n.js";
import { loadPart } from "../../lib/lazy-load.js";
import { notify } from "../../lib/notice.js";
import { host } from "../../net/host.js";
import { ListPage } from "./list.js";
import { ProjectorPage } from "./projector.js";
import { TournamentPage } from "./tournament.js";

const RETRY_AFTER = 3000;
const SHEETS = ["tournaments", "projector"].map((name) => `club/tournaments/${name}.css`);

function pageFor(/** @type {URLSearchParams} */ query) {
  // A messenger takes the stop or bracket after a link for a part of it.
  const [id] = /\w+/.exec(query.get("tournament") ?? query.get("projector") ?? "") ?? [];
  if (!id || host.local) return new ListPage();
  return query.has("projector") ? new ProjectorPage(id) : new TournamentPage(id);
}

/** @param {Element} main */
export async function showTournaments(main) {
  const address = location.href;
  try {
    await loadPart("tournament", ...SHEETS);
  } catch {
    notify(t("web.offline"));
    setTimeout(() => location.href === address && showTournaments(main), RETRY_AFTER);
    return;
  }
  if (location.href === address)
    main.replaceChildren(pageFor(new URLSearchParams(location.search)));
}
