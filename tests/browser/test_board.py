"""The board's interface, and what is left to each game's folder."""

import json
import re
from pathlib import Path

import sixth
from playwright.sync_api import expect
from serving import Server

import koloda
from browser.phone import play_out

WEB = Path(koloda.__file__).parent / "web"
WITH_BOARD = """async (view) => {
  const {Board} = await import("./app/board/board.js");
  const {localState} = await import("./app/board/local-state.js");
  const {layoutOf, loadLayout} = await import("./app/games/registry.js");
  await loadLayout(view);
  const board = new Board({layout: layoutOf, onMove: async () => {}});
  document.body.append(board.element);
  board.show(localState({id: "a", game: view.game, view, names: ["A", "B"], headline: "Go"}));
  await board.shown();
  try { BODY } finally { board.element.remove(); }
}"""


def with_board(page, body):
    view = koloda.new("podkidnoy", seed=1).view(0).to_dict()
    return page.evaluate(WITH_BOARD.replace("BODY", body), json.loads(json.dumps(view)))


def test_overlays_apply_in_the_order_added_and_leave_nothing_behind(first_page):
    seen = with_board(
        first_page,
        """const adding = (word) => ({
          prompt: (prompt) => ({...prompt, text: `${prompt.text} ${word}`}),
          cards: (all) => all.map((card) => ({...card, look: word})),
        });
        const look = () => [
          board.element.querySelector(".prompt").textContent,
          board.element.querySelector(".card").className,
        ];
        const [one, two, seen] = [adding("one"), adding("two"), [look()]];
        for (const overlay of [one, two]) board.addOverlay(overlay);
        seen.push(look());
        for (const overlay of [two, one]) board.removeOverlay(overlay), seen.push(look());
        return seen;""",
    )
    plain = ["Go", "card"]
    assert seen == [plain, ["Go one two", "card two"], ["Go one", "card one"], plain]


def test_a_board_has_no_parts_to_reach_and_no_method_to_replace(first_page):
    assert with_board(
        first_page,
        """return [
          Reflect.ownKeys(board).length + Reflect.ownKeys(board.element).length,
          Reflect.set(board, "redraw", null),
          Reflect.set(board, "extra", null),
          Reflect.set(Board.prototype, "redraw", null),
        ];""",
    ) == [0, False, False, False]


def code_of(path):
    return re.sub(r"/\*.*?\*/|// .*?\n", "", path.read_text(encoding="utf-8"), flags=re.S)


def test_shared_code_names_no_game():
    named = re.compile(rf"\b(?:{'|'.join(koloda.GAMES)})\b")
    files = [*WEB.rglob("*.js"), *WEB.rglob("*.css")]
    shared = [path for path in files if path.parent.parent != WEB / "games"]
    assert len(shared) > 50
    assert [path.name for path in shared if named.search(code_of(path))] == []


def test_a_layout_that_failed_to_come_is_fetched_again(phone):
    phone.tolerated = ("ERR_FAILED",)
    phone.page.route("**/games/nine/layout.js", lambda route: route.abort())
    phone.host("nine")
    phone.wait_for_turn()
    expect(phone.page.locator(".track")).to_have_count(4)


def test_a_lost_connection_is_not_taken_for_a_game_with_no_folder(phone):
    phone.tolerated = ("ERR_FAILED",)
    phone.page.route("**/games/nine/index.js", lambda route: route.abort(), times=1)
    phone.visit()
    expect(phone.key("gentle-nine")).to_be_visible()


def test_a_new_game_comes_last_on_the_first_page_and_is_played_and_replayed(new_phone, tmp_path):
    with Server(tmp_path, pace="instant", lazy=True, env=sixth.environment()) as server:
        phone = new_phone(server.url)
        phone.tolerated = ("404",)  # for its folder
        phone.visit()
        phone.page.locator(".game").last.locator(f"[data-key=play-{sixth.NAME}]").tap()
        phone.tap_until(phone.moves_sent)
        phone.until(lambda: phone.moves_sent()[0][0] not in phone.view["hand"])
        phone.wait_for_turn()
        events = [event for m in phone.heard if m.get("deal") for event in m["deal"]["events"]]
        laid = {card for event in events if event["target"] == "table" for card in event["cards"]}
        assert laid and phone.on_table() == laid

        play_out(phone)
        phone.expect_fair()
        phone.page.locator('dialog.result a[href*="replay="]').click()
        phone.key("last").click()
        phone.until(lambda: phone.on_table() > laid)
        phone.page.close()
