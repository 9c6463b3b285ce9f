"""All of them."""

from koloda.server.http.club import devices, family, finding, history, me, tournaments

ROUTES = [
    *finding.router,
    *me.router,
    *devices.router,
    *family.router,
    *history.router,
    *tournaments.router,
]
