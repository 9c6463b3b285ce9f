"""The steps that the page animates, followed through whole games with no server in between."""

import json

import pytest

import koloda

FOLLOW = """async ([game, sent]) => {
  const states = JSON.parse(sent);
  const {layoutOf, loadLayout} = await import("./app/games/registry.js");
  const {advance, beforeDeal, sceneOf, stepsOf} = await import("./app/board/scene.js");
  const {regionsFor} = await import("./app/board/regions.js");
  await loadLayout({game});
  const layout = layoutOf({game});
  const box = (y, h) => ({x: 0, y, w: 360, h});
  const boxes = {playArea: box(40, 380), hand: box(460, 120), own: box(580, 50)};
  const measured = {...boxes, corner: 0, em: 15};
  const regions = regionsFor(measured, states[0].view.players, 0);
  const picture = (scene) => JSON.stringify([
    scene.counts, [...scene.hand].sort(), [...scene.out].sort(),
    layout.arrange(scene, regions, {plays: [], words: []}, []).sprites,
  ]);
  let scene = beforeDeal(states[0].view, states[0].events, layout);
  for (const {view, events} of states) {
    for (const event of events) {
      for (const step of stepsOf(event, 0, layout)) advance(scene, step, layout);
    }
    const fresh = sceneOf(view);
    layout.carryOver?.(fresh, scene);
    if (picture(scene) !== picture(fresh)) return [events, picture(scene), picture(fresh)];
    scene = fresh;
  }
  return null;
}"""


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("podkidnoy", {"players": 3, "transfer": True}),
        ("podkidnoy", {"players": 6, "teams": True}),
        ("podkidnoy", {"transfer": True, "show_trump": True, "jokers": True, "cards": 24}),
        ("prostoy", {"players": 3, "takes": "unbeaten"}),
        ("nine", {"players": 4, "ends": "one_left"}),
        ("akulina", {"players": 5, "opening_round": False}),
        ("drunkard", {"players": 8, "face_down": 1, "jokers": True}),
    ],
)
def test_following_the_events_arrives_at_the_next_view_so_no_card_jumps(first_page, name, options):
    game, bot = koloda.new(name, seed=4, **options), koloda.bot("casual", seed=1)
    states = []
    while len(states) < 150:
        view = game.view(0)
        events = [event.to_dict() for event in view.events(since=view.move)]
        states.append({"view": view.to_dict(), "events": events})
        if game.result:
            break
        game.play(bot.choose(game.view(game.turn)))

    assert first_page.evaluate(FOLLOW, [name, json.dumps(states)]) is None
