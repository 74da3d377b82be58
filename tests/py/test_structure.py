"""The order of the subjects, the length of SQL lines, and the files that must keep up with the schema."""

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
# Each subject, with the files that install.sql lists under it.
SUBJECTS = {
    subject: [DB / name for name in re.findall(r"\\ir (\S+)", lines)]
    for subject, lines in re.findall(r"(?m)^-- (\w+): .*\n((?:\\ir .*\n)+)", (DB / "install.sql").read_text())
}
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


def test_each_subject_uses_only_those_before_it():
    order, files = list(SUBJECTS), {file: subject for subject in SUBJECTS for file in SUBJECTS[subject]}
    assert {file: file.parent.name for file in DB.glob("functions/*/*")}.items() <= files.items()

    defined = r"create (?:or replace )?(?:function|procedure|view) (gateledger\w*\.\w+)"
    homes = {name: subject for file, subject in files.items() for name in re.findall(defined, code_of(file))}
    upwards = {
        f"{file.relative_to(DB)} uses {name} of {homes[name]}"
        for file, subject in files.items()
        # A hint may name any function.
        for name in re.findall(r'(?<!"select )(?<!Run: select )\bgateledger\w*\.\w+', code_of(file))
        if order.index(homes.get(name, subject)) > order.index(subject)
    }
    assert upwards == set()


def test_each_pgtap_file_is_named_for_its_source():
    def has_source(test):
        folder = DB / test.parent.relative_to(ROOT / "tests" / "sql")
        return any(f"{test.stem}_".startswith(f"{source.stem}_") for source in folder.glob("*.sql"))

    tests = [test for test in ROOT.glob("tests/sql/**/*.sql") if test.parent.name != "catalog"]
    assert [test.name for test in tests if not has_source(test)] == []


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


def test_the_guide_names_every_subject_and_table():
    tables = [re.findall(r"create table \w+\.(\w+)", file.read_text()) for file in (DB / "tables").iterdir()]
    names = [*SUBJECTS, *(name for in_file in tables for name in in_file)]
    assert [name for name in names if f"`{name}`" not in GUIDE] == []


def test_each_dependencys_floor_is_the_version_that_the_tests_run_on():
    needs = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    floors = {need.name: bound.version for need in needs for bound in need.specifier if bound.operator == ">="}
    assert floors == {name: version(name) for name in floors}
