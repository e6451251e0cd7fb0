import ast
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
