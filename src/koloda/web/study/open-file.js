/** Opens a record from a file. */

import { emblem } from "../art/index.js";
import { fill, h } from "../lib/dom.js";
import { navigate } from "../lib/history.js";
import { t } from "../lib/i18n.js";
import { sentence } from "../lib/notice.js";
import { button } from "../lib/widgets.js";
import { fetchFrames } from "./api.js";
import { keepFile } from "./kept-file.js";
import { Page } from "./page.js";

const LARGEST = 256; // KiB, as the server has it

export class OpenFilePage extends Page {
  look = "list-page";
  input = h("input", { type: "file", hidden: true });
  body = h("section", { class: "panel open-file" });
  trouble = "";

  constructor() {
    super();
    this.input.onchange = () => this.take(this.input.files?.[0]);
    this.addEventListener("dragover", (event) => event.preventDefault());
    this.addEventListener("drop", (event) => {
      event.preventDefault();
      this.take(event.dataTransfer?.files[0]);
    });
  }

  async load() {
    this.replaceChildren(this.bar, this.body, this.input);
    this.draw();
  }

  /** @param {File | undefined} file */
  async take(file) {
    if (!file) return;
    this.trouble = "";
    this.draw(true);
    try {
      if (file.size > LARGEST * 1024) throw new Error(t("study.file.large", { most: LARGEST }));
      // A copy, since a browser refuses to read a file again once it has changed.
      const copy = new Blob([await file.arrayBuffer()]);
      await fetchFrames(copy, {}, this.lifetime.signal);
      await keepFile(copy);
      navigate("./?replay=file");
    } catch (refusal) {
      const why = sentence(/** @type {Error} */ (refusal).message);
      this.trouble = t("study.file.refused", { name: file.name, why });
      this.input.value = "";
      this.draw();
    }
  }

  draw(reading = false) {
    if (!this.isConnected) return;
    this.setTitle(t("study.file"));
    fill(
      this.body,
      emblem("logo"),
      h("p", {}, t("study.file.help")),
      button(
        "choose",
        reading ? t("study.loading") : t("study.file.choose"),
        () => this.input.click(),
        { look: "gold" },
      ),
      h("p", { class: "cost", role: "alert" }, this.trouble),
      h("p", { class: "aside" }, t("study.file.private")),
    );
  }
}

customElements.define("koloda-open-file", OpenFilePage);
