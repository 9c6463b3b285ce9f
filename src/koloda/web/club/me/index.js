/** A player's own pages, and the public ones. None is fetched until an address asks for it. */

import { t } from "../../lib/i18n.js";
import { notify } from "../../lib/notice.js";
import { host } from "../../net/host.js";
import { GamesPage } from "./games.js";
import { JoinPage, takeCodeFromAddress } from "./join.js";
import { LeadersPage } from "./leaders.js";
import { OwnPage } from "./own-page.js";
import { loadOwnPart } from "./parts.js";
import { PlayerPage, StatisticsPage } from "./statistics.js";

const RETRY_AFTER = 3000;

/** @param {URLSearchParams} query */
function pageFor(query) {
  if (query.get("me") === "games") return new GamesPage();
  if (query.get("me") === "statistics") return new StatisticsPage();
  if (host.local) return new OwnPage();
  if (query.has("leaders")) return new LeadersPage();
  if (query.has("player")) return new PlayerPage();
  return query.get("me") === "join" ? new JoinPage() : new OwnPage();
}

/** @param {Element} main */
export async function showClub(main) {
  if (takeCodeFromAddress()) return;
  const address = location.href;
  try {
    await loadOwnPart();
  } catch {
    notify(t("web.offline"));
    setTimeout(() => location.href === address && showClub(main), RETRY_AFTER);
    return;
  }
  if (location.href === address)
    main.replaceChildren(pageFor(new URLSearchParams(location.search)));
}
