import ast
import graphlib
from collections import Counter
from pathlib import Path

import pytest

import tui_erm
from tui_erm.ui.views import VIEWS

grimp = pytest.importorskip("grimp", exc_type=ImportError)  # it needs a Windows library that Wine 8 lacks


@pytest.fixture(scope="module")
def graph():
    return grimp.build_graph("tui_erm", exclude_type_checking_imports=False, cache_dir=None)


def test_no_imports_go_in_a_circle_even_for_types_or_inside_functions(graph):
    imports = {module: graph.find_modules_directly_imported_by(module) - {module} for module in graph.modules}
    order = list(graphlib.TopologicalSorter(imports).static_order())  # raises CycleError, which names the circle
    assert order.index("tui_erm.errors") < order.index("tui_erm.cli")


@pytest.mark.parametrize("view", VIEWS)
def test_no_module_outside_a_view_imports_its_insides(view, graph):
    package = type(VIEWS[view]).__module__
    insides = graph.find_descendants(package)
    importers = {importer for module in insides for importer in graph.find_modules_that_directly_import(module)}
    assert importers - insides == {package}


def test_no_two_public_classes_share_a_name():
    modules = [ast.parse(path.read_text("utf-8")) for path in Path(tui_erm.__file__).parent.rglob("*.py")]
    names = Counter(node.name for module in modules for node in module.body if isinstance(node, ast.ClassDef))
    assert names["Experiment"] == 1
    assert [name for name, count in names.items() if count > 1 and not name.startswith("_")] == []
