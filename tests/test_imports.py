import graphlib

import pytest

grimp = pytest.importorskip("grimp", exc_type=ImportError)  # it needs a Windows library that Wine 8 lacks


def test_no_imports_go_in_a_circle_even_for_types_or_inside_functions():
    graph = grimp.build_graph("tui_erm", exclude_type_checking_imports=False, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) - {module} for module in graph.modules}
    order = list(graphlib.TopologicalSorter(imports).static_order())  # raises CycleError, which names the circle
    assert order.index("tui_erm.errors") < order.index("tui_erm.cli")
