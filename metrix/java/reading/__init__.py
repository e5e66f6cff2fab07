"""One pass over a file's syntax tree, which gives its facts.

The modules of visitors fill `walk.VISIT` as they are imported, so all of them are imported here.
"""

from metrix.java.reading import declarations, expressions, statements  # noqa: F401
