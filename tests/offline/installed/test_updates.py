"""Downloads that break off, and a new build while the old one is in use."""

import json
import shutil

from browser.chromium import HOME_NETWORK
from offline.installed.device import OUT_OF_REACH
from playwright.sync_api import expect
from serving import Server

from koloda.offline.building import page
from koloda.offline.building.site import build_site

BROKEN = ("ERR_CONTENT_LENGTH_MISMATCH", "503")
KEPT = """async () => {
  const cache = await caches.open((await caches.keys())[0]);
  return (await cache.keys()).map(({url}) => url.split("/cards/")[1]);
}"""
LOOK = "dispatchEvent(new Event('online'))"


def test_an_update_is_taken_whole_and_leaves_the_deal_alone(device, host, tmp_path, monkeypatch):
    device.install()
    old = device.build
    device.play("podkidnoy")
    device.move()

    web = shutil.copytree(page.WEB, tmp_path / "web")
    for name in ("coach/hint.js", "main.js"):
        with (web / name).open("a", encoding="utf-8") as script:
            script.write(f'(window.changed ??= []).push("{name}");\n')
    monkeypatch.setattr(page, "WEB", web)
    new = build_site(host.folder).build
    shutil.rmtree(host.folder / old)  # as a host does that replaces the whole folder

    host.spoiling = "hint.js"
    host.served.clear()
    other = device.another_tab()
    other.visit()
    expect(other.news("update_broken")).to_be_visible()
    other.page.reload()
    assert other.build == old

    host.spoiling = "$^"
    expect(other.news("update")).to_be_visible()
    fetched = {name.removeprefix(f"{new}/") for name, _, _ in host.served}
    assert fetched - {"site.json", "sw.js"} == {"main.js", "coach/hint.js", "index.page"}
    other.key("reload").click()
    expect(other.news("ready")).to_be_visible()
    assert (other.build, other.page.evaluate("window.changed")) == (new, ["main.js"])

    def tidy():
        """As when the update is no longer fresh."""
        other.page.evaluate("() => { const now = Date.now; Date.now = () => now() + 120000 }")
        host.served.clear()
        other.page.evaluate(LOOK)
        other.until(lambda: host.served)
        other.page.evaluate("navigator.locks.request(new URL('./', location).href, () => {})")
        return other.page.evaluate(KEPT)

    assert f"{old}/site.json" in tidy()
    device.cut_off(host)
    device.key("hint").click()
    expect(device.page.locator(".prompt")).to_contain_text("your chances")
    assert (device.build, device.page.evaluate("window.changed")) == (old, None)
    device.move()
    view = device.view
    device.reload()
    assert (device.build, device.view) == (new, view)

    device.context.set_offline(False)
    host.start()
    files = json.loads((host.folder / "site.json").read_bytes())["files"].values()
    wanted = {"installed.json", f"{new}/site.json", *(f"kept/{file['hash']}" for file in files)}
    assert set(tidy()) == wanted


def test_a_download_that_breaks_off_says_so_and_goes_on_from_there(device, host, audit):
    device.tolerated += BROKEN
    host.breaking = "interpreter"
    device.visit()
    expect(device.news("broken")).to_be_visible()
    device.key("play-nine").click()
    banner = device.page.locator(".offline-banner")
    expect(banner).to_contain_text("The download broke off")
    audit(device)

    device.until(lambda: host.refused)
    host.breaking = "net-prostoy"  # which only the offline copy needs
    device.page.evaluate(LOOK)
    device.wait_for_turn()
    name, start, rest = [one for one in host.served if "interpreter" in one[0]][-1]
    assert start > 0 and start + rest == (host.folder / name).stat().st_size
    device.key("home").click()
    expect(device.news("broken")).to_be_visible()

    storage = device.context.new_cdp_session(device.page)
    origin = {"origin": host.url.split("/games")[0]}
    storage.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 5_000_000})
    host.breaking = "$^"
    device.page.evaluate(LOOK)
    expect(device.news("no_room")).to_be_visible()
    device.until(lambda: device.page.evaluate(KEPT) == [])  # so the games have the room
    assert device.page.evaluate("navigator.serviceWorker.controller") is None
    storage.send("Storage.overrideQuotaForOrigin", origin)
    device.key("retry").click()
    expect(device.news("ready")).to_be_visible()


def test_a_browser_that_can_keep_nothing_still_plays_and_an_old_one_says_why_not(new_device, host):
    worker = next(host.folder.glob("*/worker.js"))
    refuse = "indexedDB.open = () => { throw new DOMException('', 'SecurityError') };\n"
    worker.write_text(refuse + worker.read_text(encoding="utf-8"), encoding="utf-8")
    device = new_device(host.url.replace("127.0.0.1", HOME_NETWORK))
    device.visit()
    expect(device.news("memory")).to_be_visible()
    device.key("offline").click()
    expect(device.key("insecure")).to_contain_text("cannot be installed")
    device.key("close").click()

    device.key("host-akulina").click()
    expect(device.page.locator(".offline-friends")).to_contain_text("needs a server")
    device.key("add-player").click()
    device.page.locator("dialog input").first.fill("Boris")
    device.page.keyboard.press("Enter")
    expect(device.page.locator(".roster")).to_contain_text("Boris")
    device.key("deal").click()
    device.until(lambda: device.view and len(device.deal["yours"]) == 2)

    old = new_device(locale="ru-RU")
    old.context.add_init_script("WebAssembly.validate = () => false")
    old.visit()
    expect(old.page.get_by_role("heading")).to_have_text("Этот браузер слишком стар для «Колоды»")


def test_a_visitor_to_a_server_lands_in_the_site_when_it_is_out_of_reach(
    new_device, site, tmp_path
):
    with Server(tmp_path / "server", "--site", str(site), lazy=True) as server:
        direct = new_device(f"{server.url}/offline")
        direct.install()  # under the server's own headers
        direct.context.close()
        device = new_device(server.url)
        device.install()
        session = device.context.new_cdp_session(device.page)
        manifest = session.send("Page.getAppManifest")
        assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], f"{server.url}/")
        errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {error["errorId"] for error in errors} <= {"in-incognito"}
        device.page.reload()
        assert device.page.url == f"{server.url}/"

        device.tolerated += OUT_OF_REACH
        server.kill()
        device.visit("k7qm2xw9fh3tnb5d")
        expect(device.key("instead")).to_contain_text("out of reach")
        expect(device.key("server")).to_have_attribute("href", f"{server.url}/k7qm2xw9fh3tnb5d")
        device.key("host-nine").click()
        expect(device.key("server")).to_have_attribute("href", f"{server.url}/")
        device.key("deal").click()
        device.wait_for_turn()
