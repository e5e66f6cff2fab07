"""Tell which tags are the releases of the product in focus."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from itertools import pairwise, starmap
from operator import attrgetter

from metrix.history.dates import DAY
from metrix.history.releases.tags import Tag, in_history_order
from metrix.history.releases.versions import Scheme, words
from metrix.repo.git import Git

Product = tuple[str, ...]
Families = dict[tuple[Product, Scheme], list[Tag]]
"""The tags that are spelled alike, each list in the order of the history."""

_OWN_NAME_WEIGHT = 3
_TAGS_TO_SAMPLE = 5
_FEWEST_COUNTED_TAGS = 3
_SAME_RELEASE = 14 * DAY  # between two spellings of one version


def known_words(project: str, folder: str) -> frozenset[str]:
    """Return the words that name the project and the folder in focus."""
    return frozenset(words(project)) | _folder_words(folder)


def of_product(git: Git, tip: str, tags: list[Tag], project: str, folder: str) -> list[Tag]:
    """Return the tags of the folder's product, or else of the main one, under all its spellings."""
    families: Families = defaultdict(list)
    project_words = {*words(project), "".join(words(project))}
    if words(_module_of(folder).rpartition("/")[2]) == words(project):
        project_words.clear()  # the name then means this folder, and not the whole
    for tag in tags:
        product = tuple(word for word in tag.version.product if word not in project_words)
        families[product, tag.version.scheme].append(tag)
    families = {key: each for key, each in families.items() if not _is_bookmark(key[0], each)}
    ranked = sorted(families, key=lambda key: _standing(key[0], families[key]), reverse=True)
    own = _products_of_folder(git, families, folder) if folder else []
    main = next((key for key in ranked if key[0] in own or not own), None)
    if main is None or (folder and not own and _is_elsewhere(git, tip, families, main)):
        return []
    chosen, others = families[main], [key for key in ranked if key != main]
    for key in others * 2:  # twice, since a family may continue one that ranks below it
        is_related = set(key[0]) <= set(main[0]) or set(main[0]) <= set(key[0])
        if key[0] in (*own, ()) or not own:
            chosen = in_history_order({*chosen, *_continuing(chosen, families[key], is_related)})
    return chosen


def _is_bookmark(product: Product, family: list[Tag]) -> bool:
    """Say whether these are a few names that merely end in a number, such as `last-spring-5`."""
    is_counted = all(tag.version.parts == 1 for tag in family)
    return bool(product) and is_counted and len(family) < _FEWEST_COUNTED_TAGS


def _standing(product: Product, family: list[Tag]) -> tuple[bool, int, int]:
    """Rank by versions, preferring the project's own name. Dates and counters come last."""
    versions = len({tag.version.number for tag in family})
    is_dotted = any(
        tag.version.parts > 1 and tag.version.scheme is not Scheme.SERIAL for tag in family
    )
    weight = 1 if product else _OWN_NAME_WEIGHT
    return is_dotted and versions > 1, versions * weight, family[-1].time


def _continuing(series: list[Tag], family: list[Tag], is_related: bool) -> list[Tag]:
    """Return the tags of `family` that lead up to `series`, carry it on, or fill its gaps.

    There are none if the family mostly runs beside the series, as another product's tags do.
    """
    is_alike = is_related and family[0].version.scheme is not Scheme.SERIAL
    fills_gaps = is_alike and family[0].version.scheme in {tag.version.scheme for tag in series}
    released = {tag.version.number: tag.time for tag in series}
    fitting, beside = [], set()
    for tag in family:
        at = bisect_left(series, tag.place, key=attrgetter("place"))
        neighbours = [*series[max(at - 1, 0) : at], tag, *series[at : at + 1]]
        if (fills_gaps or len(neighbours) < 3) and all(starmap(_precedes, pairwise(neighbours))):
            fitting.append(tag)
        elif abs(tag.time - released.get(tag.version.number, 0)) > _SAME_RELEASE:
            beside.add(tag.version.number)
    added = len({tag.version.number for tag in fitting})
    if is_alike:
        return fitting if added > len(beside) else []
    # A new name, or a run of dates, has to take over cleanly and more than once.
    return fitting if added > 1 and not beside else []


def _precedes(tag: Tag, other: Tag) -> bool:
    """Say whether `tag` comes first in the history and, where they compare, in its number."""
    if tag.version.scheme is other.version.scheme and tag.version.number >= other.version.number:
        return False
    return tag.place < other.place


def _products_of_folder(git: Git, families: Families, folder: str) -> list[Product]:
    """Return the products that are named like `folder`; else the one whose releases edit it."""
    products = {product for product, _ in families if product}
    uses = Counter(word for product in products for word in set(product))
    in_folder = _folder_words(folder)
    # Words that most products have, such as a company's name, need not be in the path.
    optional = {word for word, count in uses.items() if count > max(1, len(products) / 2)}
    established = {product for (product, _), tags in families.items() if len(tags) > 1}
    matches = {
        product: (product in established, len(in_folder.intersection(product)))
        for product in products
        if product[-1] in in_folder and in_folder >= set(product) - optional
    }
    if matches:
        return [product for product in matches if matches[product] == max(matches.values())]
    return _products_editing(git, families, folder) if len(products) > 1 else []


def _products_editing(git: Git, families: Families, folder: str) -> list[Product]:
    """Return the products whose latest tagged commits all edit `folder`, as version bumps do."""
    samples = {key: {t.commit for t in tags[-_TAGS_TO_SAMPLE:]} for key, tags in families.items()}
    commits = sorted(set[str]().union(*samples.values()))
    path = f":(literal){_module_of(folder) or folder}"
    edits = set(git.text("diff-tree", "--stdin", "-r", "-s", "--", path, lines=commits).split())
    return [key[0] for key, sample in samples.items() if len(sample) > 1 and sample <= edits]


def _is_elsewhere(git: Git, tip: str, families: Families, key: tuple[Product, Scheme]) -> bool:
    """Say whether a family's product has a folder of its own, so that its tags are no one else's.

    A lone `shop-1.2` is the whole project's, even if a module is called "shop"; `shop/1.2` is not.
    """
    product = key[0]
    has_rivals = any(other not in (product, ()) for other, _ in families)
    if not product or not (has_rivals or re.search(r"[/@]v?\d", families[key][-1].name)):
        return False
    folders = git.text("ls-tree", "-r", "-d", "-z", "--name-only", tip).split("\0")
    names = {"".join(words(_module_of(path).rpartition("/")[2])) for path in folders}
    return "".join(product) in names


def _folder_words(folder: str) -> frozenset[str]:
    """Return the words of a path, with each name also as one word: `flagd-core` is "flagdcore"."""
    names = [words(name) for name in _module_of(folder).split("/")]
    return frozenset(word for name in names for word in (*name, "".join(name)))


def _module_of(folder: str) -> str:
    return f"/{folder}/".partition("/src/")[0].strip("/")
