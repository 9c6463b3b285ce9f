/** The button that goes with a piece of news. */

/** @import { News } from "./status-text.js" */
import { t } from "../lib/i18n.js";
import { button } from "../lib/widgets.js";
import { copy } from "./installation.js";
import { retry } from "./transport.js";

const REMEDIES = {
  reload: () => location.reload(),
  retry() {
    retry();
    copy.look();
  },
};

/** @param {News} news */
export const remedyButton = ({ remedy }) =>
  remedy && button(remedy, t(`offline.do.${remedy}`), REMEDIES[remedy], { look: "gold" });
