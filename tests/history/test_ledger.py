"""The ledger answers as a plain list of its records would, wherever those are kept."""

from unittest.mock import patch

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from metrix.history import ledger as module
from metrix.history.ledger import Ledger

KEYS = range(-3, 5)
COMMIT = st.lists(st.tuples(st.sampled_from(KEYS), st.integers(-2, 2)), max_size=4)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(COMMIT | st.integers(0, 6) | st.just("store"), max_size=14))
def test_commits_rewinds_and_storing(steps):
    ledger, commits = Ledger(), []
    with patch.object(module, "_MOST_RECENT", 3):
        for step in steps:
            if step == "store":
                ledger = Ledger(*ledger.packed())
            elif isinstance(step, int):
                del commits[step:]
                ledger.rewind(step)
            else:
                for key, value in step:
                    ledger.enter(key, value, len(commits))
                    ledger.add_edit((abs(key), len(commits), value, 0, 0))
                commits.append(step)
            table = dict(entry for commit in commits for entry in commit)
            values = [table.get(key, 0) for key in KEYS]
            assert list(map(ledger.get, KEYS)) == values
            assert ledger.get_many(np.array(KEYS)).tolist() == values
            edits = [[abs(k), at, v, 0, 0] for at, each in enumerate(commits) for k, v in each]
            assert ledger.edits().tolist() == sorted(edits, key=lambda edit: edit[0])
