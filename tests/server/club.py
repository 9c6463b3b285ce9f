"""People of the club, at a real server."""

from server.tables import deal


def get(client, path):
    answer = client.http("GET", f"api/{path}")
    assert answer.status_code == 200, answer.text
    return answer.json()


def post(client, path, method="POST", **body):
    answer = client.http(method, f"api/{path}", json=body)
    assert answer.status_code in (200, 201), answer.text
    return answer.json()


def link(old, new):
    """The new device becomes the old one's player."""
    return post(new, "me/devices", code=post(old, "me/codes")["code"])


def played(winner, loser, names=("Anna", "Boris"), **asked):
    """The id of a deal that the loser gives up."""
    winner.join(winner.open_table("podkidnoy", **{"name": names[0]} | asked))
    loser.join(winner.table)
    assert loser.ask("sit", name=names[1])["type"] == "ack"
    deal([winner, loser])
    assert loser.ask("give_up", deal=1)["type"] == "ack"
    return loser.deal["id"]
