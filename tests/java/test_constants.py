"""What a compiler may work out itself."""

import pytest

from metrix.java.constants import Constants
from metrix.java.syntax import parse


@pytest.mark.parametrize(
    ("value", "may_be_constant"),
    [("null == null", True), ("!(null != null)", True), ("LIMIT == null", False), ("null", False)],
)
def test_null_is_worked_out_only_beside_another(value, may_be_constant):
    parsed = parse(f"class A {{ Object o = {value}; }}".encode())
    root = parsed.tree.root_node
    field = root.children[0].child_by_field_name("body").named_children[0]
    expression = field.child_by_field_name("declarator").child_by_field_name("value")
    assert Constants(parsed.source, root).may_be_constant(expression) is may_be_constant
