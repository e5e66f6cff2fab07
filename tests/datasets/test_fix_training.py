"""Fitting the fix classifier."""

import random

import msgspec
import pytest

from metrix.errors import MetrixError
from metrix.history.commits import Change, Commit, Hunk
from metrix.history.fixes.messages import read_message
from metrix.history.fixes.references import Home
from metrix.history.fixes.terms import message_terms
from metrix.training.fix_training import collect_fix_examples, fit_fix_model
from tests.labels.judging import one_line_edits

EDIT = Change("src/A.java", "src/A.java", "a", "b", [Hunk(1, 1, 1, 1, 1, 1)], [])


def project(name, fix_words, other_words, listed):
    """Return examples in which only these words tell fixes, every second commit, from the rest."""
    chance = random.Random(name)
    commits = [
        Commit(str(at), [], at, at, "ada", message, [EDIT])
        for at in range(200)
        for words in [fix_words if at % 2 else other_words]
        for noun in [chance.choice(["page", "list", "total"])]
        for message in [f"{name.upper()}-{at} {words} {noun} of {name}, says Grace"]
    ]
    return collect_fix_examples(
        name, commits, Home(), [c.id for c in commits[1::2]] if listed else ()
    )


def odds(model, message):
    return model.weigh(message_terms(read_message(message)))


def test_confirmed_lists_teach_words():
    model = fit_fix_model([project(name, "a wobbly", "a shiny", True) for name in ("shop", "bank")])
    assert odds(model, "wobbly total") > 0.5 > -0.5 > odds(model, "shiny total")


def test_openings_teach_the_words_that_follow_them():
    projects = [project(name, "Fix wobbly", "Add shiny", False) for name in ("shop", "bank")]
    model = fit_fix_model(projects)
    assert odds(model, "wobbly total") > odds(model, "total") > odds(model, "shiny total")


@pytest.mark.parametrize(
    ("fix_words", "other_words"),
    [
        ("wiebelige som", "glimmende pagina"),
        ("хитка сума", "блискуча сторінка"),
        ("摇晃金额", "闪亮页面"),
    ],
)
def test_types_teach_words_that_no_glossary_has(fix_words, other_words):
    def typed(name):
        messages = [f"fix: de {fix_words}", f"feat: de {other_words}"] * 100
        return collect_fix_examples(name, one_line_edits(messages), Home())

    model = fit_fix_model([typed("shop"), typed("bank")])
    assert odds(model, fix_words) > 0.2 > -0.2 > odds(model, other_words)


def test_no_name_enters_the_vocabulary():
    stored = msgspec.json.encode(fit_fix_model([project("shop", "a wobbly", "a shiny", True)]))
    assert b"wobbl" in stored
    assert b"shop" not in stored.lower()
    assert b"grac" not in stored.lower()


def test_too_few_labels_are_refused():
    with pytest.raises(MetrixError, match="needs 50 fixes"):
        fit_fix_model([project("shop", "wobbly", "shiny", False)])
    with pytest.raises(MetrixError, match="needs 50 fixes"):
        fit_fix_model([collect_fix_examples("empty", [], Home())])
