"""All of them."""

from koloda.server.http.club import devices, family, history, me, tournaments

ROUTES = [*me.router, *devices.router, *family.router, *history.router, *tournaments.router]
