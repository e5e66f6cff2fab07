"""Data sets as training examples. A column is used only where its meaning is known."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from metrix.datasets import reading
from metrix.datasets.tables import table_level
from metrix.errors import MetrixError
from metrix.features.catalog import class_inputs_among
from metrix.features.counted import RELATIVE
from metrix.scoring.model import Source
from metrix.tabular.reading import WEIGHT, read_table
from metrix.training.assembly import TrainingSet
from metrix.training.commit_training import CommitExamples

# PROMISE's columns, as ours. Its loc, amc, max_cc and avg_cc count bytecode, and so have no match.
_ALIKE = "dit noc cbo rfc lcom ca ce npm lcom3 dam moa mfa cam"
_PROMISE = {"wmc": "nom", **{name: name for name in _ALIKE.split()}}
_PROMISE_MARKS = {*_PROMISE, "ic", "cbm", "amc", "max_cc", "avg_cc", "loc", "bug"}


def add_tables(training_set: TrainingSet, files: Sequence[Path]) -> None:
    """Add what data sets from `metrix mine`, or PROMISE's, can teach."""
    tables = [(file, read_table(file).rename(columns=str.lower)) for file in files]
    # Methods are joined to their classes, so they come last.
    for file, table in sorted(tables, key=lambda pair: table_level(pair[1]) == "method"):
        with _naming(file):
            _add_table(training_set, table, file.stem)
    training_set.examples = [each for each in training_set.examples if each.can_be_ranked]


@contextmanager
def _naming(file: Path) -> Iterator[None]:
    try:
        yield
    except MetrixError as error:
        raise MetrixError(f"{file}: {error}") from error


def _add_table(training_set: TrainingSet, table: Any, stem: str) -> None:
    names = set(table.columns)
    if WEIGHT in names:
        raise MetrixError("its rows have weights, but train gives its own; remove them")
    if {"repository", "schema"} <= names and names & {"fixes", "induces_fix"}:
        _add_mined(training_set, table)
    elif names >= _PROMISE_MARKS:
        features = {ours: reading.numbers(table, theirs) for theirs, ours in _PROMISE.items()}
        fixes = reading.numbers(table, "bug")
        training_set.examples.append(reading.undated_example(stem, "", -1, features, fixes))
        training_set.class_inputs = [RELATIVE + name for name in _PROMISE.values()]
        training_set.add_source(Source(stem))
    else:
        raise MetrixError(
            "what its columns count is not known, and a name alone does not say; train reads "
            "the output of metrix mine and PROMISE's tables, and metrix study reads any table"
        )


def _add_mined(training_set: TrainingSet, table: Any) -> None:
    level = table_level(table)
    for name, first_commit, rows in reading.repositories(table):
        training_set.add_source(Source(name, first_commit=first_commit))
        if level == "commit":
            training_set.commits.append(CommitExamples.of(reading.commit_rows(rows)))
        elif level == "method":
            training_set.examples = reading.with_methods(training_set.examples, name, rows)
        else:
            training_set.examples += reading.class_examples(name, rows)
            inputs = [*training_set.class_inputs, *class_inputs_among(rows.columns)]
            training_set.class_inputs = list(dict.fromkeys(inputs))
