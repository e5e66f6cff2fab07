"""The only door to git and the file system; the cache and the worker pool."""
