"""A teacher runs an evening for three, from the first page to the spreadsheet."""

import secrets

from playwright.sync_api import expect
from server.club import get, post

ASK_OFTEN = """const later = setTimeout;
window.setTimeout = (act, wait, ...more) =>
  later(act, act.name === "look" || `${act}`.includes("look()") ? wait / 10 : wait, ...more);"""


def test_a_teacher_runs_an_evening(new_phone, server, audit):
    teacher, masha = new_phone(size=(1280, 720)), new_phone()
    for phone in (teacher, masha):
        phone.context.add_init_script(ASK_OFTEN)
    teacher.visit()
    teacher.key("?tournaments").click()
    teacher.key("title").fill("Class 7")
    teacher.key("title-go").click()
    teacher.key("system=all").click()
    expect(teacher.key("system=all")).to_have_attribute("aria-pressed", "true")
    address = teacher.page.url.rpartition("/")[2]
    path = "tournaments/" + address.partition("=")[2]
    petya = server.client(secrets.token_hex(32))
    post(petya, f"{path}/entry", name="<b>Petya")

    masha.visit(address + ").")
    masha.key("name").fill("Маша")
    masha.key("name-go").tap()
    expect(masha.page.locator(".tour-you")).to_contain_text("You are in")
    expect(teacher.page.locator(".tour-roster li")).to_contain_text(["<b>Petya", "Маша"])
    audit(teacher)
    teacher.key("start").click()

    masha.until(lambda: masha.deal)
    first = masha.table
    petya.join(first)
    petya.until(lambda state: state["deal"] and state["deal"]["view"])
    assert petya.ask("give_up", deal=1)["type"] == "ack"
    expect(masha.page.locator("dialog [data-key=to-tournament]")).to_be_visible()

    # Petya goes home, and someone else comes late. Masha is taken straight from her result.
    post(petya, f"{path}/entry", "DELETE")
    post(server.client(secrets.token_hex(32)), f"{path}/entry", name="=1+1")
    expect(teacher.page.locator(".deal-bar")).to_contain_text("All results are in")
    expect(teacher.key("start")).to_have_text("Start round 2")
    teacher.key("start").click()
    masha.until(lambda: masha.state["table"]["id"] != first)
    expect(masha.page.locator("koloda-board")).to_contain_text("Not here yet: =1+1")
    masha.key("tournament").tap()
    expect(masha.page.locator(".tour-you")).to_contain_text("Your opponent is =1+1")
    audit(masha)
    masha.key("to-table").tap()
    masha.key("tournament").wait_for()

    teacher.key("game=1").click()
    audit(teacher)
    teacher.key("result=draw").click()
    expect(masha.page.locator(".tour-you")).to_contain_text("Place: 1 · Points: 1½")
    masha.key("home").tap()
    masha.page.get_by_role("link", name="Class 7").tap()

    teacher.key("finish").click()
    teacher.key("sure").click()
    expect(masha.page.locator(".tour-stage")).to_contain_text("Finished")
    assert get(petya, path)["round"] == 2
    with teacher.page.expect_download() as download:
        teacher.key("csv").click()
    assert download.value.path().read_text("utf-8-sig").splitlines()[1].startswith("1,Маша,1.5,")
    teacher.visit(teacher.key("projector").get_attribute("href"))
    expect(teacher.page.locator("tbody th")).to_have_text(["Маша", "=1+1", "<b>Petya"])
    audit(teacher)
