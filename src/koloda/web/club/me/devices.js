/** A player's devices: the list, signing one out, and the code that adds one. */

/** @import { Code, Device } from "../../types.js" */
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { notify } from "../../lib/notice.js";
import { closeSheet, openSheet, redrawSheet } from "../../lib/sheet.js";
import { button, link, panel } from "../../lib/widgets.js";
import { api, apiDelete } from "../../net/api.js";
import { sync } from "../../net/session.js";
import { askFirst } from "../../pages/confirm.js";
import { dayInWords } from "./dates.js";
import { deviceName } from "./device-name.js";
import { startAfresh } from "./own-data.js";
import { qrPicture, sayWhy, unreachable } from "./parts.js";

const SECONDS_BETWEEN_LOOKS = 3;

/** @type {() => Promise<Device[]>} */
const listed = async () => (await api("me/devices")).devices;

/** @type {(code: Code, left: number) => import("../../lib/dom.js").Child[]} */
function codeCard({ code, link, qr }, left) {
  const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  return [
    link && h("p", {}, t("web.me.add.scan")),
    qrPicture(qr),
    h("p", { class: "own-code" }, code.replace(/(\d{4})(?=\d)/g, "$1 ")),
    h("p", { class: "own-timer", role: "timer" }, t("web.me.add.left", { time })),
    link && h("p", { class: "aside" }, t("web.me.add.type", { address: link.split("/#")[0] })),
    h("p", { class: "callout" }, t("web.me.add.secret")),
  ];
}

/** @param {() => unknown} changed */
async function addDevice(changed) {
  await sync(undefined, true);
  /** @type {Code} */
  const code = await api("me/codes", {});
  const [ends, known] = [Date.now() + Number(code.seconds) * 1000, await listed()];
  const left = () => Math.max(0, Math.round((ends - Date.now()) / 1000));
  const again = () => addDevice(changed).catch(sayWhy);
  openSheet("add-device", () => {
    const renew = button("new-code", t("web.me.add.again"), again, { look: "gold" });
    const ended = [h("p", { role: "alert" }, t("web.me.add.ended")), renew];
    // Another browser on this computer can use the code all the same.
    const body = [
      ...(code.link ? [] : unreachable(again)),
      ...(left() ? codeCard(code, left()) : ended),
    ];
    return { title: t("web.me.add"), body };
  });
  countDown(left, known, changed);
}

/**
 * While the sheet is open, and until the new device has come.
 * @type {(left: () => number, known: Device[], changed: () => unknown) => Promise<void>}
 */
async function countDown(left, known, changed) {
  const sheet = document.querySelector("dialog.add-device");
  for (let second = 1; sheet?.isConnected && left(); second++) {
    await new Promise((done) => setTimeout(done, 1000));
    redrawSheet();
    if (second % SECONDS_BETWEEN_LOOKS === 0) {
      listed()
        .then((devices) => {
          const added = devices.find(({ id }) => !known.some((old) => old.id === id));
          if (!added || !sheet.isConnected) return;
          closeSheet();
          notify(t("web.me.add.done", { device: deviceName(added.label) }));
          changed();
        })
        .catch(() => {});
    }
  }
}

/** @type {(device: Device, changed: () => unknown) => void} */
const signOut = (device, changed) =>
  askFirst(
    () => ({
      title: t("web.me.sign_out.sure"),
      text: [h("b", {}, deviceName(device.label)), ". ", t("web.me.sign_out.help")],
      action: t("web.me.sign_out"),
    }),
    () => {
      const path = `me/devices/${device.id}`;
      return device.this ? startAfresh(path) : apiDelete(path).catch(sayWhy).then(changed);
    },
  );

/** @type {(devices: Device[], changed: () => unknown) => HTMLElement} */
export function devicesPanel(devices, changed) {
  const rows = [...devices]
    .sort((a, b) => Number(b.this) - Number(a.this))
    .map((device) => {
      const seen = t("web.me.device.seen", { when: dayInWords(device.seen) });
      return h(
        "li",
        { "data-key": `device-${device.id}` },
        h(
          "span",
          { class: "caption" },
          h("b", {}, deviceName(device.label)),
          h("small", {}, device.this ? t("web.me.device.this") : seen),
        ),
        devices.length > 1 &&
          button(device.this ? "sign-out-here" : "sign-out", t("web.me.sign_out"), () =>
            signOut(device, changed),
          ),
      );
    });
  const add = () => addDevice(changed).catch(sayWhy);
  return panel(
    t("web.me.devices"),
    h("p", {}, t("web.me.devices.help")),
    h("ul", { class: "own-rows devices" }, ...rows),
    button("add-device", t("web.me.add"), add, { look: "gold", icon: "plus" }),
    link("?me=join", t("web.me.join"), "next"),
  );
}
