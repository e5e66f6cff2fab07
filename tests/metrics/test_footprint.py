"""What measuring must not load or leave behind."""

import gc
import subprocess
import sys

from metrix.java.linking.symbols import Symbol
from tests.metrics.measuring import measurement, shop_sources


def symbols_in_memory():
    return sum(type(thing) is Symbol for thing in gc.get_objects())


def test_a_young_collection_frees_the_linker():
    gc.collect()
    before = symbols_in_memory()
    measurement(shop_sources())
    gc.collect(0)
    assert symbols_in_memory() == before


def test_the_collector_is_left_as_it_was():
    for switch, is_enabled in ((gc.disable, False), (gc.enable, True)):
        switch()
        measurement("class A {}")
        assert gc.isenabled() == is_enabled


def test_the_catalog_loads_neither_the_linker_nor_the_parser():
    script = "import sys, metrix.metrics.catalog; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"metrix.java.linking.linker", "tree_sitter"}.isdisjoint(loaded)
