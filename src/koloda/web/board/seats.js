/** The players round the table: who they are, what they hold, and what they say. */

/** @import { Box, Deal, DealSeat, Dealt, Layout, Regions, Scene } from "../types.js" */
import { classes, fill, h, place } from "../lib/dom.js";
import { catalogue, gameNamed, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { fitName, writeName } from "./names.js";
import { portrait } from "./portrait.js";

const SPEECH_FOR = 3500;
const ROLE_ICONS = /** @type {const} */ ({ attacks: "sword", defends: "shield", offers: null });
// A name's type and its plate's padding, in the seat's ems, as in styles/seats.css.
const NAME = { size: 0.82, small: 0.72, padding: 0.5 };

/** @param {number} team */
export const teamName = (team) => t(`web.team.${team}`);

/** @type {(deal: Deal, player: DealSeat) => string | undefined} Luck has no levels. */
const levelOf = ({ game, gentle }, { kind, level, left }) =>
  kind === "bot" && !left && !gentle && gameNamed(game)?.skill
    ? catalogue.levels.find(({ name }) => name === level)?.text
    : undefined;

/** @type {(player: DealSeat) => "stand_in" | "away" | false} */
const absenceOf = ({ stand_in, left, present }) =>
  stand_in || left ? "stand_in" : !present && "away";

class Seat {
  head = h("span", { class: "head", "aria-hidden": "true" });
  name = h("bdi", { class: "name" });
  tags = h("span", { class: "tags" });
  plate = h(
    "span",
    { class: "plate", "aria-hidden": "true" },
    h("span", { class: "nameplate" }, this.name),
    this.tags,
  );
  facts = h("span", { class: "visually-hidden" });
  bubble = h("div", { class: "bubble", "aria-hidden": "true" });
  item = h("li", {}, this.head, this.plate, this.facts, this.bubble);
  timer = 0;
  /** What it was last drawn from. */
  drawn = "";
}

export class Seats {
  node = h("ul", { class: "seats" });
  /** @type {Seat[]} */
  places = [];

  /**
   * @param {Dealt} state
   * @param {{names: string[], active: number[], ended: boolean}} now `active` are those to move
   * @param {Scene | null} scene
   * @param {Regions} regions
   * @param {Layout} layout
   */
  show({ deal, table }, { names, active, ended }, scene, regions, layout) {
    if (this.places.length !== deal.seats.length) {
      this.places = deal.seats.map(() => new Seat());
      this.node.replaceChildren(...this.places.map(({ item }) => item));
    }
    this.node.setAttribute("aria-label", t("web.players"));
    this.node.style.setProperty("--seat", `${regions.seatEm}px`);
    deal.seats.forEach((dealt, seat) => {
      // The deal has the caps that it began with, and the table those that it ended with.
      const { fool, epaulettes } =
        (ended && table.seats.find(({ player }) => player === dealt.player)) || dealt;
      const player = { ...dealt, fool, epaulettes };
      const box = regions.seats[seat];
      const near = seat === regions.near;
      const count = scene?.counts[seat] ?? 0;
      const out = scene?.out.includes(seat);
      const won = ended && deal.outcome?.winners.includes(seat);
      const role = (scene && !out && !ended && layout.role?.(scene, seat)) || null;
      const badge = won ? "cup" : role && ROLE_ICONS[role];
      const [absence, level] = [absenceOf(player), levelOf(deal, player)];
      const team = player.team !== null && teamName(player.team);
      const across = (box.x + box.w / 2) / (2 * regions.middle.x + regions.middle.w);
      const look = classes(
        "seat",
        near ? "near" : regions.compact && "compact",
        across < 0.25 ? "left" : across > 0.75 && "right",
        active.includes(seat) && "active",
        won ? "winner" : out && !ended && "out",
        absence === "away" && "away",
        ended && fool && "capped",
      );
      const facts = [
        out ? t("web.seat.out") : t("web.cards", { count }),
        role && t(`web.role.${role}`),
        active.includes(seat) && t("web.seat.turn"),
        level && t("web.seat.level", { level }),
        team && t("web.seat.side", { team }),
        won && t("web.seat.won"),
        player.fool && t("web.seat.fool"),
        absence && t(`web.seat.${absence}`),
      ];
      const said = `${names[seat]}: ${facts.filter(Boolean).join(", ")}`;
      const parts = this.places[seat];
      const drawn = JSON.stringify([player, look, said, count, box, regions.seatEm]);
      if (parts.drawn === drawn) return;
      parts.drawn = drawn;
      parts.item.className = look;
      place(parts.item, box);
      parts.facts.textContent = said;
      fill(
        parts.head,
        portrait(player, { rated: Boolean(level) }),
        count > 0 && h("span", { class: "count" }, String(count)),
        badge && h("span", { class: `role ${won ? "won" : role}` }, icon(badge)),
      );
      fill(
        parts.tags,
        team && h("span", { class: `tag side-${player.team}` }, team),
        absence
          ? h("span", { class: `tag absent ${absence}` }, t(`web.tag.${absence}`))
          : !team && !regions.compact && level && h("span", { class: "tag" }, level),
      );
      const room = roomFor(box, regions, near);
      const name = fitName(names[seat], room, names);
      writeName(parts.name, name);
      parts.plate.style.setProperty("--spare", `${(box.w - 2 - name.width) / 2}px`);
      parts.plate.onclick = () =>
        this.say(seat, [player.name, level].filter(Boolean).join(" · "), "speech");
    });
  }

  /** @type {(seat: number, text: string, look: string, time?: number) => void} */
  say(seat, text, look, time = SPEECH_FOR) {
    const speaker = this.places[seat];
    if (!speaker) return;
    speaker.bubble.replaceChildren(h("span", { class: look, dir: "auto" }, text));
    clearTimeout(speaker.timer);
    speaker.timer = setTimeout(() => speaker.bubble.replaceChildren(), time);
  }
}

/** @type {(box: Box, regions: Regions, near: boolean) => Parameters<typeof fitName>[1]} */
function roomFor(box, { em, seatEm, compact }, near) {
  const unit = near ? em : seatEm;
  const size = unit * (near || compact ? NAME.small : NAME.size);
  return { width: box.w - NAME.padding * unit, size, lines: 2 };
}
