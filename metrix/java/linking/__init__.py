"""Resolve the names in facts, by Java's rules of scope, with no compiler."""
