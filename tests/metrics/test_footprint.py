"""What measuring must not load or leave behind."""

import gc
import subprocess
import sys

from metrix.java.linking import linker
from metrix.java.linking.symbols import Symbol
from metrix.runtime.collector import collector_paused
from tests.metrics.measuring import measurement, shop_sources


def symbols_in_memory():
    return sum(type(thing) is Symbol for thing in gc.get_objects())


def test_the_linker_is_freed_without_a_collection():
    gc.collect()
    before = symbols_in_memory()
    with collector_paused():
        measurement(shop_sources())
        assert symbols_in_memory() == before


def test_a_linker_that_is_full_starts_afresh(monkeypatch):
    at_once = measurement(shop_sources())
    monkeypatch.setattr(linker, "_MOST_FILES_HELD", 2)
    assert measurement(shop_sources()) == at_once


def test_the_collector_is_left_as_it_was():
    for switch, is_enabled in ((gc.disable, False), (gc.enable, True)):
        switch()
        measurement("class A {}")
        assert gc.isenabled() == is_enabled


def test_the_catalog_loads_neither_the_linker_nor_the_parser():
    script = "import sys, metrix.metrics.catalog; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"metrix.java.linking.linker", "tree_sitter"}.isdisjoint(loaded)
