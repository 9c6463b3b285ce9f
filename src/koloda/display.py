"""How games and reports show themselves in a notebook.

The work is done in `koloda.notebook`, which lies above all that it shows. It is loaded by name, on
first use, so that nothing else depends on it.
"""

from importlib import import_module
from typing import Any


class Displayed:
    __slots__ = ()

    def _repr_html_(self) -> str:
        return str(import_module("koloda.notebook.html").html(self))


class Tabular(Displayed):
    """A report. docs/notebooks.md lists what `by` can be for each kind."""

    __slots__ = ()

    def to_frame(self, by: str | None = None) -> Any:
        """A `pandas.DataFrame`."""
        return import_module("koloda.notebook.frames").frame(self, by)

    def plot(self, by: str | None = None, lang: str = "en") -> Any:
        """A `matplotlib.figure.Figure`."""
        return import_module("koloda.notebook.figures").figure(self, by, lang)
