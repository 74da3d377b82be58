"""The order of the rooms, the length of SQL lines, and the files that must keep up with the schema."""

import ast
import re
import tomllib
from importlib.metadata import version

import pytest
from packaging.requirements import Requirement

from gateledger.schema import script
from scripts import dispatcher, mutate
from support.database import ROOT

DB = script.DB
GUIDE = (DB / "README.md").read_text()
ROOMS = re.findall(r"(?m)^\\ir rooms/(\w+)\.sql", (DB / "install.sql").read_text())
# A package may import from the lines above its own.
LAYERS = [
    {"addresses", "descriptors", "problem"},
    {"asking"},
    {"audit", "client", "hook", "notices", "passwords", "schema"},
    {"embedded", "importer", "proxy", "server"},
    {"web"},
    {"app"},
    {"cli"},
    {"__main__"},
]


def included(path):
    for name in re.findall(r"(?m)^\\ir (\S+)", path.read_text()):
        file = (path.parent / name).resolve()
        yield file
        yield from included(file)


def code_of(file):
    """Its SQL, without comments of either kind."""
    return re.sub(r"(?ms)^ *comment on .*?';$|^ *--[^\n]*", "", file.read_text())


def test_every_file_is_loaded_once():
    assert sorted([*included(DB / "install.sql"), DB / "install.sql", DB / "uninstall.sql"]) == sorted(
        DB.rglob("*.sql")
    )


def test_each_room_uses_only_those_before_it():
    assert {folder.name for folder in (DB / "functions").iterdir()} <= set(ROOMS)
    files = {file: room for room in ROOMS for file in included(DB / "rooms" / f"{room}.sql")}
    assert [file for file, room in files.items() if "functions" in file.parts and room not in file.parts[-3:-1]] == []

    defined = r"create (?:or replace )?(?:function|procedure|view|type) (gateledger\w*\.\w+)"
    homes = {name: room for file, room in files.items() for name in re.findall(defined, code_of(file))}
    upwards = {
        f"{file.relative_to(DB)} uses {name} of {homes[name]}"
        for file, room in files.items()
        # A hint may name any function.
        for name in re.findall(r'(?<!"select )(?<!Run: select )\bgateledger\w*\.\w+', code_of(file))
        if ROOMS.index(homes.get(name, room)) > ROOMS.index(room)
    }
    assert upwards == set()


def test_sql_lines_are_within_120_characters():
    assert [(f.name, line) for f in DB.rglob("*.sql") for line in f.read_text().splitlines() if len(line) > 120] == []


def test_no_python_imports_upwards():
    level = {package: number for number, layer in enumerate(LAYERS) for package in layer}
    package_folder, upwards = ROOT / "wrapper" / "gateledger", []
    for file in package_folder.rglob("*.py"):
        own = file.relative_to(package_folder).with_suffix("").parts[0]
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                used = re.findall(r"\bgateledger\.(\w+)", " ".join(prefix + alias.name for alias in node.names))
                upwards += [(file.name, name) for name in used if name != own and level[name] >= level[own]]
    assert upwards == []


def test_the_dispatcher_is_current(db):
    assert dispatcher.FILE.read_text() == dispatcher.render(db.connection), "run make generate"


@pytest.mark.parametrize("mutation", mutate.mutations(), ids=lambda mutation: mutation.name)
def test_each_mutation_still_applies(mutation):
    assert mutation.statements()
    assert (ROOT / "tests" / "sql" / mutation.test).is_file()


def test_the_guide_names_every_room_and_table():
    tables = [re.findall(r"create table \w+\.(\w+)", file.read_text()) for file in (DB / "tables").iterdir()]
    names = [*ROOMS, *(name for in_file in tables for name in in_file)]
    assert [name for name in names if f"`{name}`" not in GUIDE] == []


def test_each_dependencys_floor_is_the_version_that_the_tests_run_on():
    needs = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    floors = {need.name: bound.version for need in needs for bound in need.specifier if bound.operator == ">="}
    assert floors == {name: version(name) for name in floors}
