"""Routes, declared beside their handlers."""

from collections.abc import Awaitable, Callable

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

Handler = Callable[..., Awaitable[Response]]


class Router(list[Route]):
    def get(self, path: str, *also: str) -> Callable[[Handler], Handler]:
        return self._add(path, {"GET", *also})

    def post(self, path: str) -> Callable[[Handler], Handler]:
        return self._add(path, {"POST"})

    def patch(self, path: str) -> Callable[[Handler], Handler]:
        return self._add(path, {"PATCH"})

    def delete(self, path: str) -> Callable[[Handler], Handler]:
        return self._add(path, {"DELETE"})

    def _add(self, path: str, methods: set[str]) -> Callable[[Handler], Handler]:
        """A handler gets the request, and the path's parameters by name."""

        def add(handler: Handler) -> Handler:
            async def endpoint(request: Request) -> Response:
                return await handler(request, **request.path_params)

            self.append(Route(path, endpoint))
            self[-1].methods = methods  # Starlette would answer HEAD too, and do all the work
            return handler

        return add
