"""The tables that a set of migrations makes, whatever today's models have become."""

from collections.abc import Iterable

from django.core.management import call_command
from django.db import connection
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import ProjectState

from .tables import Table


class Schema:
    def __init__(self, migrations: Iterable[str]) -> None:
        self.migrations = sorted(migrations)
        executor = MigrationExecutor(None)
        self.graph = executor.loader.graph
        whole_plan = executor.migration_plan(self.graph.leaf_nodes(), clean_start=True)
        self.plan = [step for step, _ in whole_plan if set(_names_of(step)) <= set(self.migrations)]
        known = {name for step in self.plan for name in (str(step), *_names_of(step))}
        self.unknown = [name for name in self.migrations if name not in known]

    @classmethod
    def of_the_database(cls) -> "Schema":
        return cls(map(".".join, MigrationRecorder(connection).applied_migrations()))

    @property
    def is_coherent(self) -> bool:
        """Say whether each migration comes with those that it depends on."""
        keys = {(step.app_label, step.name) for step in self.plan}
        needed = {parent.key for key in keys for parent in self.graph.node_map[key].parents}
        return bool(keys) and needed <= keys

    def tables(self) -> list[Table]:
        state = ProjectState()
        for migration in self.plan:
            migration.mutate_state(state, preserve=False)
        models = state.apps.get_models(include_auto_created=True)
        stored = (model for model in models if model._meta.managed and not model._meta.proxy)
        return sorted(map(Table, stored), key=lambda table: table.name)

    def create(self) -> None:
        _executor().migrate([], plan=[(migration, False) for migration in self.plan])

    def drop(self) -> None:
        """Other programs' tables in the same database are left alone."""
        ours = {MigrationRecorder.Migration._meta.db_table, *(it.name for it in self.tables())}
        with connection.schema_editor() as editor:
            for name in ours.intersection(connection.introspection.table_names()):
                editor.execute(editor.sql_delete_table % {"table": editor.quote_name(name)})


def is_up_to_date() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def migrate_in_this_transaction() -> None:
    executor = _executor()
    executor.migrate(executor.loader.graph.leaf_nodes())
    # Nothing is left to apply, but its signal adds the permissions of new models.
    call_command("migrate", interactive=False, verbosity=0)


def _executor() -> MigrationExecutor:
    def after_each(action: str, *details: object) -> None:
        # As a commit would: PostgreSQL alters no table that has checks pending.
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()

    return MigrationExecutor(connection, after_each)


def _names_of(migration: Migration) -> list[str]:
    """An older release knew a squashed migration by the names of its parts."""
    return [".".join(part) for part in migration.replaces] or [str(migration)]
