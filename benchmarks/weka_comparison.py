"""Compare selectors and learners with Weka's, on the same rows and folds; or time both.

    python benchmarks/weka_comparison.py agree DATA...
    python benchmarks/weka_comparison.py time DATA...

Needs a JDK, and Weka 3.6 as Debian's package `weka` installs it (or --jar).
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr
from sklearn.metrics import roc_auc_score

from metrix.learn.folds import stratified_parts
from metrix.learn.registry import create
from metrix.study.datasets import Dataset, Reading, load_datasets

RANKERS = ("ig", "gr", "su", "chi2", "relieff", "relieff-weighted")
SUBSETS = ("cfs", "cfs-greedy", "cfs-plain")
LEARNERS = ("c45", "reptree", "logitboost", "nb")
TIMED_SELECTORS = ("ig", "gr", "su", "chi2", "relieff", "cfs")
TIMED_LEARNERS = ("nb", "lr", "knn", "c45", "rf")
FOLDS = 10


class Weka:
    """Our driver, compiled in `folder`, with the data sets and their folds beside it."""

    def __init__(self, jar: Path, folder: Path, datasets: list[Dataset]) -> None:
        self._class_path = f"{jar}:{folder}"
        source = Path(__file__).with_name("WekaDriver.java")
        subprocess.run(["javac", "-cp", jar, "-d", folder, source], check=True)
        self._files = [folder / f"{number}.arff" for number in range(len(datasets))]
        for file, dataset in zip(self._files, datasets, strict=True):
            columns = [f"@attribute x{at} numeric" for at in range(dataset.features.shape[1])]
            head = [f"@relation {file.stem}", *columns, "@attribute y {0,1}", "@data", ""]
            rows = dataset.features.assign(y=dataset.y).to_csv(header=False, index=False)
            file.write_text("\n".join(head) + rows)
            np.savetxt(f"{file}.folds", folds_of(dataset), fmt="%d")

    def ask(self, job: str, selectors: tuple[str, ...], learners: tuple[str, ...]) -> list[dict]:
        """Return, for each data set, the driver's answers by their names."""
        command = ["java", "-XX:+UseSerialGC", "-cp", self._class_path, "WekaDriver", job]
        answers: list[dict] = [{} for _ in self._files]
        for line in run([*command, ",".join(selectors), ",".join(learners), *self._files]):
            number, name, values = line.split(" ", 2)
            answers[int(number)][name] = np.array(json.loads(values))
        return answers


def run(command: list) -> list[str]:
    return subprocess.run(
        command, check=True, stdout=subprocess.PIPE, text=True
    ).stdout.splitlines()


def folds_of(dataset: Dataset) -> np.ndarray:
    return stratified_parts(dataset.y, FOLDS, 0)  # those of `metrix study`


def wekas_auc(dataset: Dataset, answers: dict, pipeline: str) -> float:
    folds = folds_of(dataset)
    return np.mean(
        [roc_auc_score(dataset.y[folds == at], answers[f"{pipeline}/{at}"]) for at in range(FOLDS)]
    )


def our_auc(dataset: Dataset, learner: str) -> float:
    X, y, folds = dataset.features.to_numpy(), dataset.y, folds_of(dataset)
    aucs = []
    for test in (folds == at for at in range(FOLDS)):
        model = create("learner", learner).fit(X[~test], y[~test])
        aucs.append(roc_auc_score(y[test], model.predict_proba(X[test])[:, 1]))
    return np.mean(aucs)


def agree(weka: Weka, datasets: list[Dataset]) -> None:
    facts = weka.ask("facts", RANKERS + SUBSETS, LEARNERS)
    predictions = weka.ask("grid", ("none",), LEARNERS)
    for dataset, theirs, predicted in zip(datasets, facts, predictions, strict=True):
        X, y = dataset.features.to_numpy(), dataset.y
        print(dataset.name)
        for name in RANKERS:
            ours = create("selector", name).fit(X, y).scores_
            gap = np.abs(ours - theirs[name]).max() / ours.max()
            rho = spearmanr(ours.round(9), theirs[name].round(9)).statistic
            print(f"  {name}: rank correlation {rho:.4f}, largest gap {gap:.1e} of the top score")
        for name in SUBSETS:
            ours, wekas = set(create("selector", name).fit(X, y).selected_), set(theirs[name])
            print(f"  {name}: ours {len(ours)}, Weka's {len(wekas)}, shared {len(ours & wekas)}")
        ours = create("learner", "c45").fit(X, y).predict_proba(X)[:, 1]
        print(f"  c45: {np.isclose(ours, theirs['c45']).mean():.1%} of rows get Weka's probability")
        for name in LEARNERS:
            wekas = wekas_auc(dataset, predicted, f"none+{name}")
            print(f"  {name}: AUC ours {our_auc(dataset, name):.3f}, Weka's {wekas:.3f}")


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_grid(weka: Weka, datasets: list[Dataset], files: list[Path]) -> None:
    stages = [f"--selector={name}" for name in TIMED_SELECTORS]
    stages += [f"--learner={name}" for name in TIMED_LEARNERS]
    command = [sys.executable, "-m", "metrix", "study", *files, *stages]
    start = children_seconds()
    results = json.loads(run([*command, "--jobs=1", "--no-cache", "--format=json"])[0])["results"]
    ours = children_seconds() - start
    print(f"metrix: {ours:.1f} CPU s, mean AUC {np.mean([one['auc'] for one in results]):.3f}")
    for job in ("grid", "shared-grid"):
        start = children_seconds()
        answers = weka.ask(job, TIMED_SELECTORS, TIMED_LEARNERS)
        theirs = children_seconds() - start
        aucs = [
            wekas_auc(dataset, found, f"{selector}+{learner}")
            for dataset, found in zip(datasets, answers, strict=True)
            for selector in TIMED_SELECTORS
            for learner in TIMED_LEARNERS
        ]
        print(f"Weka, {job}: {theirs:.1f} CPU s ({theirs / ours:.2f}x), AUC {np.mean(aucs):.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["agree", "time"])
    parser.add_argument("data", nargs="+", type=Path)
    parser.add_argument("--jar", type=Path, default=Path("/usr/share/java/weka.jar"))
    options = parser.parse_args()
    datasets = load_datasets(options.data, Reading())
    with tempfile.TemporaryDirectory() as folder:
        weka = Weka(options.jar, Path(folder), datasets)
        if options.job == "agree":
            agree(weka, datasets)
        else:
            time_grid(weka, datasets, options.data)


if __name__ == "__main__":
    main()
