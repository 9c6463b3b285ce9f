/** Playing with strangers. */

export { openTables } from "./open-tables.js";
export { afterTheDeal, calledOff, follow, rematchControls } from "./quick-table.js";
export { seekAsUsual } from "./seek-sheet.js";
export { openShunning } from "./shunning.js";
