/** The one place that knows which game is laid out how. */

/** @import { Layout } from "../types.js" */
import { akulina } from "./akulina/layout.js";
import { drunkard } from "./drunkard/layout.js";
import { nine } from "./nine/layout.js";
import { fool } from "./podkidnoy/layout.js";

/** @type {Record<string, Layout>} In the order of the first page. */
export const LAYOUTS = { podkidnoy: fool, prostoy: fool, nine, akulina, drunkard };
