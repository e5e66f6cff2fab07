"""A measured snapshot with its history, as columns that are computed when first asked for."""

from collections.abc import Callable
from functools import cached_property

from metrix.features.activity import Activity
from metrix.features.columns import Column, Indexes, numbered
from metrix.history.edits import Names, find_edits
from metrix.history.timeline import Timeline
from metrix.metrics.measurement import Measurement, Methods
from metrix.repo.modules import module_of
from metrix.repo.snapshot import Snapshot

_HALF_TRUST_COMMITS = 10
_HALF_TRUST_DAYS = 20


class FeatureContext:
    """What features are computed from, in training and in scoring alike."""

    def __init__(
        self, snapshot: Snapshot, measurement: Measurement, timeline: Timeline | None
    ) -> None:
        self.snapshot, self.measurement = snapshot, measurement
        self.classes = measurement.classes
        self.methods, self.class_of_method = Methods(self.classes), self.classes.class_of_method
        self.trust = 0.0
        """How far the history shows the repository's pace: 0 with none, and near 1 with years."""
        if timeline:
            classes, units = self.classes, self.classes.method_column("name_checksum")
            names = Names(
                classes.paths, classes.packages, classes.names, self.class_of_method, units
            )
            of_classes, of_methods = find_edits(timeline, snapshot, names)
            self.past = Activity(of_classes, timeline)
            self.method_past = Activity(of_methods, timeline)
            self.trust = _trust(self.past)
        self._columns: dict[str, Column] = {}

    def remember(self, name: str, compute: Callable[["FeatureContext"], Column]) -> Column:
        """Return the column `name`, computing it only once."""
        if name not in self._columns:
            self._columns[name] = compute(self)
        return self._columns[name]

    def methods_of(self, owner: int) -> list[int]:
        """Return the indexes of a class's methods."""
        return list(self.methods.of_class(owner))

    @cached_property
    def files(self) -> Indexes:
        """A number for each class's file."""
        return numbered(self.classes.paths)

    @cached_property
    def folder_names(self) -> list[str]:
        """Each class's folder, which is its package within one module."""
        return [path.rpartition("/")[0] for path in self.classes.paths]

    @cached_property
    def folders(self) -> Indexes:
        """A number for each class's folder."""
        return numbered(self.folder_names)

    @cached_property
    def modules(self) -> Indexes:
        """A number for each class's module."""
        places = list(zip(self.folder_names, self.classes.packages, strict=True))
        modules = {place: module_of(f"{place[0]}/", place[1]) for place in set(places)}
        return numbered([modules[place] for place in places])


def _trust(past: Activity) -> float:
    edits_of_code = past.commit_days[past.commits.files > 0]
    if len(edits_of_code) <= 1:  # an import says no more than a plain folder does
        return 0.0
    commits, days = len(edits_of_code) + 1, float(edits_of_code.max()) + 1
    return commits / (commits + _HALF_TRUST_COMMITS) * days / (days + _HALF_TRUST_DAYS)
