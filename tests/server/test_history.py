"""What stays within reach: earlier deals, "My tables", and a table behind a mangled link."""

import pytest
from server.tables import deal, seated

BROWSER = {"accept": "text/html,*/*;q=0.8"}


def test_earlier_deals_are_listed_with_their_records_and_proofs(server):
    anna, boris = people = seated(server, "podkidnoy", players=3)
    proofs = []
    for number, quitter in enumerate((anna, boris), 1):
        assert quitter.ask("give_up", deal=number)["type"] == "ack"
        proofs.insert(0, quitter.deal["proof"])
        deal(people)
    path = f"api/tables/{anna.table}/deals"
    listed = boris.http("GET", f"{path}?lang=ru").json()
    assert listed["next"] is None
    assert [
        (d["number"], d["names"], d["seats"], d["outcome"]["gave_up"]) for d in listed["deals"]
    ] == [
        (2, ["Anna", "Boris", "Яга"], [1], 1),
        (1, ["Anna", "Boris", "Яга"], [1], 0),
    ]
    assert [boris.http("GET", f"{d['record']}/proof").json() for d in listed["deals"]] == proofs
    assert [d["number"] for d in boris.http("GET", f"{path}?before=2").json()["deals"]] == [1]
    assert boris.http("GET", f"{path}?before=-1").status_code == 400
    assert boris.http("GET", f"api/records/{boris.deal['id']}/proof").status_code == 404


def test_an_earlier_deal_says_who_cut_and_became_the_fool(server):
    anna, boris = people = seated(server, "prostoy")
    anna.ask("give_up", deal=1)
    assert boris.ask("cut")["type"] == "ack"
    deal(people)
    anna.ask("give_up", deal=2)
    listed = anna.http("GET", f"api/tables/{anna.table}/deals").json()["deals"]
    assert [(d["outcome"]["losers"], d["cut_by"]) for d in listed] == [([0], None), ([0], 1)]


def test_a_table_is_removed_from_my_tables_and_stays_for_the_others(server):
    anna, boris = seated(server, "podkidnoy")
    for _ in range(2):
        assert anna.http("DELETE", f"api/tables/{anna.table}").status_code == 200
    assert anna.http("GET", "api/tables").json() == {"tables": []}
    boris.until(lambda state: state["you"]["host"] and state["deal"]["seats"][0]["left"])
    assert anna.http("DELETE", f"api/tables/{'a' * 16}").status_code == 404


@pytest.mark.parametrize("end", ["/", ".", ")", ").", "%29", ",", "»", "/./x/y", "%20see%20you"])
def test_a_link_with_something_stuck_on_its_end_opens_the_table(server, end):
    anna = server.client()
    table = anna.open_table("nine")
    for link in (table + end, table.upper() + end):
        answer = anna.http("GET", link, follow_redirects=True)
        assert (answer.status_code, answer.url.path) == (200, f"/{table}")


@pytest.mark.parametrize("path", ["k7qm2xw9", "a/b/<c>", "api/records/" + "a" * 16])
def test_a_broken_link_gets_a_page_that_leads_home(server, path):
    anna = server.client()
    page = anna.http("GET", path, headers=BROWSER | {"accept-language": "ru-RU"})
    assert (page.status_code, page.headers["content-type"]) == (404, "text/html; charset=utf-8")
    assert f'href="{"../" * path.count("/") or "./"}">Все игры' in page.text
    assert anna.http("GET", path).json()["code"] == "not_found"
