/** A review, from asking for it to its words under the board. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Progress, Review, Source } from "./types.js" */
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { announce, sentence } from "../lib/notice.js";
import { button } from "../lib/widgets.js";
import { fetchReview } from "./api.js";

export class ReviewRequest {
  /** @type {Review | undefined} */
  review;
  /** @type {Progress} */
  progress = { stage: "waiting" };
  trouble = "";
  fetching = new AbortController();

  /**
   * @param {Source} source
   * @param {() => void} changed
   */
  constructor(source, changed) {
    this.source = source;
    this.changed = changed;
  }

  async start() {
    this.stop();
    this.fetching = new AbortController();
    const { signal } = this.fetching;
    /** @param {Progress} progress */
    const told = (progress) => {
      this.progress = progress;
      this.changed();
    };
    this.trouble = "";
    told({ stage: "waiting" });
    try {
      this.review = await fetchReview(this.source, told, signal);
    } catch (refusal) {
      if (signal.aborted) return;
      this.trouble = sentence(/** @type {Error} */ (refusal).message);
    }
    announce(this.trouble || t("study.reviewed"));
    this.changed();
  }

  stop() {
    this.fetching.abort();
  }

  /** @returns {Child[]} what stands in for the review until there is one */
  status() {
    const { stage, done, total } = this.progress;
    if (this.trouble) {
      return [h("p", {}, this.trouble), button("again", t("study.again"), () => this.start())];
    }
    const text = t(`study.stage.${stage}`);
    return [h("h2", {}, text), h("progress", { max: total, value: done, "aria-label": text })];
  }
}
