/** The one place that knows which game is laid out how. */

/** @import { Layout } from "../types.js" */
import { akulina } from "./akulina.js";
import { drunkard } from "./drunkard.js";
import { fool } from "./fool.js";
import { nine } from "./nine.js";

/** @type {Record<string, Layout>} In the order of the first page. */
export const LAYOUTS = { podkidnoy: fool, prostoy: fool, nine, akulina, drunkard };
