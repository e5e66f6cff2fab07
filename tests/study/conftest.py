"""Made-up tables of metrics, and `metrix study` run in this process."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from typer.testing import CliRunner

from metrix.cli.main import build_app
from metrix.learn.selectors.fixed import PROMISE


@pytest.fixture
def release(tmp_path):
    """Write a table in PROMISE's layout, whose bugs follow `loc` and `cbo`."""

    def write(project="shop", version="1.0", rows=120, columns=PROMISE[:7], seed=0):
        random = np.random.default_rng([seed, *f"{project}{version}".encode()])
        logs = pd.DataFrame(random.normal(size=(rows, len(columns))), columns=columns)
        table = np.exp(2 + logs / 2).round(1)
        table["bug"] = random.binomial(3, expit(1.2 * (logs["loc"] + logs["cbo"]) - 2.5))
        table.insert(0, "name", [f"{project}.Class{at}" for at in range(rows)])
        table.insert(0, "version", version)
        table.insert(0, "name", project, allow_duplicates=True)
        file = tmp_path / f"{project}-{version}.csv"
        table.to_csv(file, index=False)
        return file

    return write


@pytest.fixture
def study_text():
    """Return what the command prints. Its errors are raised."""

    def run(*args):
        arguments = ["study", "--jobs=1", *map(str, args)]
        done = CliRunner().invoke(build_app(arguments), arguments, catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return done.stdout

    return run


@pytest.fixture
def study(study_text):
    """Return the command's JSON."""
    return lambda *args: json.loads(study_text(*args, "--format=json"))
