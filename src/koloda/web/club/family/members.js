/** The host's sheets for a family's table: making, showing, changing and withdrawing personal links. */

/** @import { FamilyMember } from "../../types.js" */
/** @import { Profile } from "../../lib/profile.js" */
/** @import { TablePage } from "../../pages/table.js" */
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { icon } from "../../lib/icons.js";
import { loadPart } from "../../lib/lazy-load.js";
import { nameTag } from "../../lib/names.js";
import { settings } from "../../lib/settings.js";
import { openSheet, redrawSheet } from "../../lib/sheet.js";
import { button, choice, toggle } from "../../lib/widgets.js";
import { api, apiDelete, request } from "../../net/api.js";
import { askFirst } from "../../pages/confirm.js";
import { LANGUAGES } from "../../pages/preferences.js";
import { profileForm } from "../../pages/profile-form.js";
import { faceOf, linkField, loadOwnPart, qrPicture, sayWhy, unreachable } from "../me/parts.js";

/** @param {FamilyMember} member */
const facts = ({ settings: chosen, opened }) =>
  [
    LANGUAGES.find(({ value }) => value === chosen.lang)?.text,
    chosen.print === "large" && t("web.print").toLowerCase(),
    t(opened ? "web.family.opened" : "web.family.unopened"),
  ]
    .filter(Boolean)
    .join(" · ");

/** @param {FamilyMember} member */
const who = (member) => [
  faceOf(member),
  h("span", { class: "caption" }, h("b", {}, nameTag(member.name)), h("small", {}, facts(member))),
];

class Family {
  /** @type {FamilyMember[]} */
  members = [];

  /**
   * @param {TablePage} page
   * @param {() => void} [back]
   */
  constructor(page, back) {
    this.page = page;
    this.back = back;
    this.path = `tables/${page.state.table.id}/family`;
  }

  async refresh() {
    ({ members: this.members } = await api(this.path));
    redrawSheet();
  }

  list = () => {
    const row = (/** @type {FamilyMember} */ member) => {
      const onclick = () => this.show(member.id).catch(sayWhy);
      const props = { type: "button", "data-key": `member-${member.id}`, onclick };
      return h("li", {}, h("button", props, ...who(member), icon("next")));
    };
    const drawing = () => ({
      title: t("web.family"),
      body: [
        h("p", {}, t("web.family.help")),
        this.members.length > 0 && h("ul", { class: "own-rows" }, ...this.members.map(row)),
        h("p", { class: "aside" }, t("web.family.lasting")),
      ],
      footer: [
        button("add-member", t("web.family.add"), () => this.edit(), {
          look: "gold",
          icon: "plus",
        }),
      ],
    });
    openSheet("family", drawing, this.back);
  };

  /** @param {string} id */
  async show(id) {
    /** @type {FamilyMember} */
    const member = await api(`${this.path}/${id}`);
    const { code, link, qr } = member;
    const reopen = () => Promise.all([this.page.fetchShare(), this.show(id)]);
    const sharing = () => {
      if (!code) return [h("p", {}, t("web.family.not_yours"))];
      if (!link) return unreachable(reopen);
      const title = t("web.family.link");
      return [qrPicture(qr), linkField(link, title), h("p", {}, t("web.family.send"))];
    };
    const drawing = () => ({
      title: t("web.family.link"),
      body: [h("div", { class: "who" }, ...who(member)), ...sharing()],
      footer: [
        button("edit-member", t("web.family.edit"), () => this.edit(member)),
        button("withdraw", t("web.family.withdraw"), () => this.withdraw(member), {
          look: "own-danger",
        }),
      ],
    });
    if (this.page.isConnected) openSheet("member", drawing, this.list);
  }

  /** @param {FamilyMember} [member] */
  edit(member) {
    const chosen = { lang: settings.lang, print: "usual", ...member?.settings };
    /** @type {(changes: Partial<typeof chosen>) => void} */
    const set = (changes) => {
      Object.assign(chosen, changes);
      redrawSheet();
    };
    /** @param {Profile} person */
    const save = async (person) => {
      const body = { ...person, settings: chosen };
      const saved = await (member
        ? request("PATCH", `${this.path}/${member.id}`, body)
        : api(this.path, body));
      await Promise.all([this.refresh(), this.show((member ?? saved).id)]);
    };
    const drawing = () => {
      const form = profileForm(
        {
          key: "member",
          label: t("web.name.theirs"),
          action: t(member ? "web.save" : "web.family.make"),
          value: member ?? { name: "", portrait: null },
        },
        (person) => save(person).catch(sayWhy),
      );
      const print = { key: "member-print", label: t("web.print"), value: chosen.print === "large" };
      const lang = { key: "member-lang", label: t("web.language"), value: chosen.lang };
      form.lastChild?.before(
        h(
          "div",
          { class: "member-settings" },
          toggle(print, (large) => set({ print: large ? "large" : "usual" })),
          choice({ ...lang, values: LANGUAGES }, (lang) => set({ lang })),
          member?.opened && h("p", { class: "aside" }, t("web.family.later")),
        ),
      );
      return { title: t("web.family.link"), body: [form] };
    };
    openSheet("member-form", drawing, this.list);
  }

  /** @param {FamilyMember} member */
  withdraw({ id, name }) {
    const question = () => ({
      title: t("web.family.withdraw.sure"),
      text: [h("b", {}, nameTag(name)), ". ", t("web.family.withdraw.help")],
      action: t("web.family.withdraw"),
    });
    const act = () => apiDelete(`${this.path}/${id}`).then(() => this.refresh());
    askFirst(question, () => act().catch(sayWhy), { back: this.list });
  }
}

/** @type {(page: TablePage, back?: () => void) => Promise<void>} */
export async function openFamily(page, back) {
  const family = new Family(page, back);
  await Promise.all([loadPart("family"), loadOwnPart(), family.refresh()]);
  if (page.isConnected) family.list();
}
