/** The way in to tournaments, which are fetched only for those who have one. */

/** @import { TablePage } from "../pages/table.js" */
/** @import { Child } from "./dom.js" */

const RETRY_AFTER = 3000;

/** @type {() => Child} */
let onHome = () => null;

/** Those under way, for the first page. A "tournaments" event says that they have changed. */
export const liveTournaments = () => onHome();

/** @param {TablePage} [page] a round's table, which is to lead back to its tournament */
export function followTournaments(page) {
  import("../club/tournaments/following.js")
    .then((following) => {
      onHome = following.onHome;
      return following.follow(page);
    })
    .catch(() => setTimeout(followTournaments, RETRY_AFTER, page));
}
