"""Seat scripted people at a real server, and have them play."""


def seated(server, game, people=2, **asked):
    """People at a table that has just been dealt, in seat order."""
    clients = [server.client() for _ in range(people)]
    table = clients[0].open_table(game, **{"players": people, "name": "Anna"} | asked)
    clients[0].join(table)
    for client, name in zip(clients[1:], ("Boris", "Clara", "Dima"), strict=False):
        client.join(table)
        assert client.ask("sit", name=name)["type"] == "ack"
    deal(clients)
    return clients


def deal(clients):
    assert clients[0].ask("deal")["type"] == "ack"
    number = clients[0].deal["number"]
    for ready in ("commitment", "view"):
        for client in clients:
            client.until(
                lambda s, r=ready: s["deal"] and s["deal"]["number"] == number and s["deal"][r]
            )


def whoever_is_asked(clients):
    """Once the table waits for one of them; None once the deal is over."""
    while True:
        version = max(client.state["version"] for client in clients)
        for client in clients:
            client.until(lambda state, version=version: state["version"] >= version)
        if clients[0].deal["outcome"]:
            return None
        for client in clients:
            if client.deal["asked"]:
                return client
        clients[0].receive()


def play(clients, moves=10**6):
    """Each makes the first legal move."""
    for _ in range(moves):
        if (client := whoever_is_asked(clients)) is None:
            return
        assert client.move(client.view["legal_moves"][0])["type"] == "ack"
