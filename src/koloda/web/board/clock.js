/** The seconds left for a move, at the seat that must make it, with a warning before the end. */

/** @import { Deal } from "../types.js" */
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { announce } from "../lib/notice.js";
import { sound } from "../lib/sound.js";
import { narrate } from "../lib/speech.js";
import { vibrate } from "../lib/vibration.js";

const TICKS = 5;

/** With how many seconds left the warning comes. */
const warningAt = (/** @type {number} */ seconds) =>
  seconds >= 30 ? 10 : Math.min(5, seconds / 2);

export class Clock {
  node = h("span", { class: "clock", role: "timer" });
  /** @type {Deal["clock"]} */
  running = null;
  timer = 0;
  /** The move whose warning has been given. */
  warned = "";

  /** @param {HTMLElement} board */
  constructor(board) {
    this.board = board;
  }

  /** Counts from the moment that a state arrives, however far behind the cards are. */
  start(/** @type {Deal} */ { id, clock, yours, view }) {
    if (clock === this.running) return;
    this.stop();
    this.running = clock;
    if (!clock) return;
    const end = performance.now() + clock.left * 1000;
    const [own, move] = [yours.includes(clock.seat), `${id} ${view?.move}`];
    const tick = () => {
      const left = Math.max(0, end - performance.now());
      const seconds = Math.ceil(left / 1000);
      const late = seconds <= warningAt(clock.seconds);
      this.node.textContent = String(seconds);
      this.node.setAttribute("aria-label", t("web.clock.left", { count: seconds }));
      this.node.classList.toggle("late", late);
      this.node.style.setProperty("--left", String(Math.min(1, seconds / clock.seconds)));
      this.board.toggleAttribute("data-late", late && own);
      if (!seconds) return;
      if (late && own && this.board.isConnected) this.warn(seconds, move);
      this.timer = setTimeout(tick, left - (seconds - 1) * 1000 + 5);
    };
    tick();
  }

  /** @type {(seconds: number, move: string) => void} */
  warn(seconds, move) {
    if (this.warned === move) return seconds <= TICKS ? sound("tick") : undefined;
    this.warned = move;
    const text = t("web.clock.left", { count: seconds });
    sound("hurry");
    vibrate("hurry");
    announce(text);
    narrate(text);
  }

  stop() {
    clearTimeout(this.timer);
    this.node.remove();
    this.board.removeAttribute("data-late");
  }
}
