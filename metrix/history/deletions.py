"""What becomes of a deleted class: it may come back, or live on in a copy that was made earlier.

Both are recognised by the class's name and its sketch. A class that comes back is the same lineage
again. A copy is a lineage of its own, the original's heir, and the two are linked.
"""

from collections import Counter

from metrix.history.commits import ClassEdit, ClassName
from metrix.history.keys import class_key, link_key, name_key, sketch_key
from metrix.history.ledger import Ledger
from metrix.java.lexical import checksum

ORIGINAL, HEIR = "(original)", "(heir)"
_IS_DELETED, _LAST_PATH, _EARLIER_COPY = "(deleted)", "(path)", "(earlier copy)"
_SHARED_BY_A_COPY = 3  # of the four lines in a sketch


class Deletions:
    """Records the classes that one commit deletes or adds."""

    def __init__(self, ledger: Ledger, commit: int) -> None:
        self._ledger, self._get, self._commit = ledger, ledger.get, commit

    def record_deletion(self, lineage: int, name: str, edit: ClassEdit) -> None:
        """Remember a deleted class, in case it comes back."""
        self._set(name_key(lineage, _IS_DELETED), True)
        for line in edit.sketch:
            self._set(sketch_key(name, line), lineage)

    def record_arrival(self, lineage: int, name: str, edit: ClassEdit) -> None:
        """Remember a new class, in case it is a copy whose original will be deleted."""
        self._set(link_key(lineage, _EARLIER_COPY), self._latest_copy(name, edit))
        for line in edit.sketch:
            self._set(sketch_key(f"new {name}", line), lineage)

    def bring_back(self, name: ClassName, edit: ClassEdit) -> int:
        """Return the deleted class that an added one is again, or 0. Its heirs start afresh."""
        for other, shared in self._sharers(name.name, edit).most_common():
            if 2 * shared >= len(edit.sketch) and self._may_return(other, name.path):
                self._set(name_key(other, _IS_DELETED), False)
                for own in (other, *(self._get(name_key(other, u.new)) for u in edit.units)):
                    self._unlink(own)
                return other
        return 0

    def link_to_copy(
        self, old: ClassName, classes: dict[ClassName, int], edit: ClassEdit, units: list[int]
    ) -> None:
        """Link a deleted class and its units to the copy in which they live on, if there is one."""
        outer_name, _, own_name = old.name.rpartition(".")
        outer_copy = self._heir(classes.get(ClassName(old.path, outer_name), 0))
        copy = outer_copy and self._get(class_key(outer_copy, own_name))
        deleted, copy = classes[old], copy or self._latest_copy(old.name, edit)
        while copy > deleted and not self._may_inherit(copy):  # numbers are given out in order
            copy = self._get(link_key(copy, _EARLIER_COPY))
        if copy <= deleted:
            return
        self._set(link_key(deleted, _LAST_PATH), checksum(old.path))
        copied_units = [self._get(name_key(copy, unit.old)) for unit in edit.units]
        for original, heir in zip([deleted, *units], [copy, *copied_units], strict=True):
            if 0 < original < heir and not self._get(link_key(heir, ORIGINAL)):
                self._set(link_key(heir, ORIGINAL), original)
                self._set(link_key(original, HEIR), heir)

    def _sharers(self, name: str, edit: ClassEdit) -> Counter[int]:
        """Count the lines of a sketch by the lineage that last entered them under this name."""
        return Counter(self._get(sketch_key(name, line)) for line in edit.sketch)

    def _may_return(self, lineage: int, path: str) -> bool:
        """A class that lives on in a copy returns only to the path at which it was deleted."""
        if not self._get(name_key(lineage, _IS_DELETED)):
            return False
        return not self._heir(lineage) or self._get(link_key(lineage, _LAST_PATH)) == checksum(path)

    def _latest_copy(self, name: str, edit: ClassEdit) -> int:
        """Return the last class of this name that began with about this code, or 0."""
        alike = self._sharers(f"new {name}", edit).items()
        return next((copy for copy, shared in alike if shared >= _SHARED_BY_A_COPY), 0)

    def _may_inherit(self, copy: int) -> bool:
        """Say whether a copy has no original yet, and lives on itself or in a copy of its own."""
        lives_on = self._heir(copy) or not self._get(name_key(copy, _IS_DELETED))
        return bool(lives_on) and not self._get(link_key(copy, ORIGINAL))

    def _heir(self, lineage: int) -> int:
        return lineage and self._get(link_key(lineage, HEIR))

    def _unlink(self, original: int) -> None:
        if heir := self._heir(original):
            self._set(link_key(heir, ORIGINAL), 0)
            self._set(link_key(original, HEIR), 0)

    def _set(self, key: int, value: int) -> None:
        self._ledger.enter(key, value, self._commit)
