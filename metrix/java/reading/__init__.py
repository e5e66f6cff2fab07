"""One pass over a syntax tree, which turns it into facts."""
