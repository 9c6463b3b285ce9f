"""Open the database, and bring its schema up to date."""

from pathlib import Path
from typing import Any

import platformdirs
import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from koloda.errors import KolodaError
from koloda.server.schema import REVISION

MIGRATIONS = Path(__file__).parent / "migrations"
_BUSY_SECONDS = 5


def path_of(db: str | None) -> Path:
    """The file that `--db` means."""
    if not db:
        return Path(platformdirs.user_data_dir("koloda", False)) / "koloda.db"
    if "://" not in db:
        return Path(db).expanduser().absolute()
    try:
        url = sa.make_url(db)
    except (ArgumentError, ValueError):
        url = None
    if not url or url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        scheme = db.split("://")[0]  # the rest may hold a password
        raise KolodaError("table.serve.not_sqlite", db=f"{scheme}://…")
    return Path(url.database or "").absolute()


def connect(path: Path) -> sa.Engine:
    # Parameters hold hidden cards, so errors must not quote them.
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(path)),
        hide_parameters=True,
        connect_args={"timeout": _BUSY_SECONDS, "isolation_level": None},
    )
    sa.event.listen(engine, "connect", _configure)
    sa.event.listen(engine, "begin", _begin)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # it holds the secrets of deals in play
        _upgrade(engine, path)
        with engine.connect() as connection:  # outside a transaction, as SQLite demands
            connection.connection.cursor().execute("PRAGMA journal_mode = WAL").close()
    except (OSError, SQLAlchemyError) as error:
        engine.dispose()
        why = getattr(error, "strerror", None) or getattr(error, "orig", error)
        raise KolodaError("table.serve.database", db=path, why=why) from error
    except KolodaError:
        engine.dispose()
        raise
    return engine


def _configure(connection: Any, _: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")  # an acknowledged move outlasts a power cut
    connection.execute("PRAGMA foreign_keys = ON")


def _begin(connection: sa.Connection) -> None:
    """Python's driver would leave reads and schema changes outside the transaction."""
    alone = connection.get_execution_options().get("alone")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if alone else "BEGIN")


def _upgrade(engine: sa.Engine, path: Path) -> None:
    with engine.execution_options(alone=True).begin() as connection:
        found, revision = sa.inspect(connection).get_table_names(), None
        if "alembic_version" in found:
            revision = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
        if found and not (revision and "tables" in found):
            raise KolodaError("table.serve.foreign", db=path)
        if revision == REVISION:
            return
        if revision and not any((MIGRATIONS / "versions").glob(f"{revision}_*.py")):
            raise KolodaError("table.serve.newer", db=path)

        from alembic import command, config  # slow to import, and seldom needed

        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(settings, "head")
