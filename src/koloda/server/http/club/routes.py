"""All of them."""

from koloda.server.http.club import devices, history, me

ROUTES = [*me.router, *devices.router, *history.router]
