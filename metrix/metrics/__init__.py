"""Linked facts to numbers, each defined once."""
