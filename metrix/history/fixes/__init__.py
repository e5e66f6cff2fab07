"""Tell bug fixes from other commits: by settings, tracker exports, rules and a classifier."""
