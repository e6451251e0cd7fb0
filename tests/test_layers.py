import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

SOURCE = Path(__file__).parent.parent / "src"
MAY_IMPORT = {
    "corpus_tools": set(),
    "ggc": set(),
    "summarizer": {"corpus_tools", "ggc"},
    "evaluation": {"corpus_tools", "ggc", "summarizer"},
}


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_a_package_imports_only_the_layers_below_it(package):
    forbidden = {*MAY_IMPORT, "benchmarks", "scripts"} - MAY_IMPORT[package] - {package}
    files = list((SOURCE / package).rglob("*.py"))
    assert files
    assert not [(f.name, name) for f in files for name in imported_packages(f) if name in forbidden]


def test_every_third_party_import_is_declared():
    project = tomllib.loads((SOURCE.parent / "pyproject.toml").read_text("utf-8"))["project"]
    declared = {re.match(r"[\w-]+", line)[0] for line in project["dependencies"]}
    extras = {"distributed", "spacy", "scispacy", "nmslib"}
    imported = {name for path in SOURCE.rglob("*.py") for name in imported_packages(path)}
    providers = packages_distributions()
    for name in imported - sys.stdlib_module_names - MAY_IMPORT.keys() - extras:
        assert declared & {p.lower().replace("_", "-") for p in providers[name]}, name
