"""Why a class has its risk: the model's own contributions, in words and with the actual values."""

from functools import cache, partial

import numpy as np

from metrix.features.catalog import FEATURES, feature, source_of
from metrix.features.columns import quantile
from metrix.features.wording import Values, plain_metric
from metrix.scoring.scorer import Scores

_MOST_REASONS = 3
_LEAST_EFFECT = 0.1  # in log-odds: a tenth more or less likely


def _youth(_: Values) -> str:
    return "judged partly by its code alone, as the history is young"


class Reasons:
    """Inputs that share a phrase are summed into one topic, as they are one reason."""

    def __init__(self, scores: Scores) -> None:
        sources = map(source_of, scores.parts.risk.predictor.columns)
        topics = [FEATURES[name].phrase or partial(plain_metric, name) for name in sources]
        contributions = scores.scored.contributions
        if scores.lift_for_youth is not None:
            topics.append(_youth)
            contributions = np.column_stack([contributions, scores.lift_for_youth])
        self._topics = list(dict.fromkeys(topics))
        membership = np.array([[each == topic for topic in self._topics] for each in topics])
        self._effects = (contributions - contributions.mean(axis=0)) @ membership
        self._column = cache(lambda name: feature(scores.context, name).tolist())
        self._median = cache(lambda name: quantile(feature(scores.context, name), 0.5))

    def of(self, index: int) -> list[str]:
        """Return what raises a class's risk most; for a class below average, what lowers it."""
        effects = self._effects[index].tolist()
        sign = 1 if sum(effects) > 0 else -1
        order = sorted(range(len(effects)), key=lambda topic: -sign * effects[topic])
        strong = [t for t in order[1:_MOST_REASONS] if sign * effects[t] >= _LEAST_EFFECT]
        return [self._words(topic, index) for topic in (order[0], *strong)]

    def effects(self, index: int) -> list[tuple[str, float]]:
        """Return each topic's words and its factor on a class's odds, the most harmful first."""
        effects = self._effects[index]
        return [
            (self._words(topic, index), round(float(np.exp(effects[topic])), 3))
            for topic in np.argsort(-effects, kind="stable")
        ]

    def _words(self, topic: int, index: int) -> str:
        raises = self._effects[index, topic] > 0
        values = Values(lambda key: self._column(key)[index], self._median, raises)
        return self._topics[topic](values)
