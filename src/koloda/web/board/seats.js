/** The players round the table: who they are, what they hold, and what they say. */

/** @import { Deal, Layout, Regions, Scene } from "../types.js" */
import { classes, fill, h, place } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { portrait } from "./portrait.js";

const SPEECH_FOR = 3500;
const ROLE_ICONS = /** @type {const} */ ({ attacks: "sword", defends: "shield", offers: null });

export class Seats {
  node = h("ul", { class: "seats" });
  /** @type {{item: HTMLElement, body: HTMLElement, bubble: HTMLElement, timer: number}[]} */
  places = [];
  clock = h("span", { class: "clock", "aria-hidden": "true" }, h("span"));

  /**
   * @param {Deal} deal
   * @param {string[]} names
   * @param {Scene | null} scene
   * @param {Regions} regions
   * @param {Layout} layout
   * @param {number[]} active whose move it is
   */
  show(deal, names, scene, regions, layout, active) {
    if (this.places.length !== deal.seats.length) {
      this.places = deal.seats.map(() => {
        const [body, bubble] = [h("div"), h("div", { class: "bubble", "aria-hidden": "true" })];
        return { item: h("li", {}, body, bubble), body, bubble, timer: 0 };
      });
      this.node.replaceChildren(...this.places.map(({ item }) => item));
    }
    this.node.setAttribute("aria-label", t("web.players"));
    this.node.style.setProperty("--seat", `${regions.seatEm}px`);
    deal.seats.forEach((player, seat) => {
      const { item, body } = this.places[seat];
      const box = regions.seats[seat];
      const count = scene?.counts[seat] ?? 0;
      const out = scene?.out.includes(seat);
      const role = (scene && !out && layout.role?.(scene, seat)) || null;
      const badge = role && ROLE_ICONS[role];
      const away = !player.present && !player.stand_in;
      const across = (box.x + box.w / 2) / innerWidth;
      item.className = classes(
        "seat",
        seat === regions.near ? "near" : regions.compact && "compact",
        across < 0.25 ? "left" : across > 0.75 && "right",
        box.w < regions.seatEm * 4.8 && "narrow",
        active.includes(seat) && "active",
        out && "out",
        away && "away",
      );
      place(item, box);
      const facts = [
        out ? t("web.seat.out") : t("web.cards", { count }),
        role && t(`web.role.${role}`),
        active.includes(seat) && t("web.seat.turn"),
        player.team !== null && t("web.seat.team", { number: player.team + 1 }),
        player.fool && t("web.seat.fool"),
        player.stand_in && t("web.seat.stand_in"),
        away && t("web.seat.away"),
      ];
      fill(
        body,
        h(
          "span",
          { class: "head", "aria-hidden": "true" },
          portrait(player),
          count > 0 && h("span", { class: "count" }, String(count)),
          badge && h("span", { class: `role ${role}` }, icon(badge)),
          away && h("span", { class: "absent" }, t("web.seat.away")),
        ),
        h("span", { class: "name" }, names[seat]),
        h("span", { class: "visually-hidden" }, `: ${facts.filter(Boolean).join(", ")}`),
      );
    });
  }

  /** @param {Deal["clock"]} clock */
  time(clock) {
    const bar = /** @type {HTMLElement} */ (this.clock.firstChild);
    for (const running of bar.getAnimations()) running.cancel();
    if (!clock) return this.clock.remove();
    this.places[clock.seat].item.append(this.clock);
    bar.animate(
      { scale: ["1 1", "0 1"], background: ["#f2b632", "#f2b632", "#ff5a4e"] },
      { duration: clock.seconds * 1000, delay: (clock.left - clock.seconds) * 1000, fill: "both" },
    );
  }

  /** @type {(seat: number, text: string, look: string, time?: number) => void} */
  say(seat, text, look, time = SPEECH_FOR) {
    const speaker = this.places[seat];
    if (!speaker) return;
    speaker.bubble.replaceChildren(h("span", { class: look }, text));
    clearTimeout(speaker.timer);
    speaker.timer = setTimeout(() => speaker.bubble.replaceChildren(), time);
  }
}
