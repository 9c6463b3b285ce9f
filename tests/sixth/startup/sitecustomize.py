"""Have the tests' `games/` searched as a part of `koloda/games/`, as if it were copied there."""

import sys
from importlib.machinery import PathFinder
from pathlib import Path


class MoreGames:
    @staticmethod
    def find_spec(name, path, target=None):
        if name != "koloda.games":
            return None
        spec = PathFinder.find_spec(name, path)
        spec.submodule_search_locations.append(str(Path(__file__).parents[1] / "games"))
        return spec


sys.meta_path.insert(0, MoreGames)
