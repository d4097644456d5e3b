"""Every setting, once. The name is its URL parameter; the rest drives its widget and its validation."""

from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

from playground.data.bundled import BUNDLED
from playground.data.generated import MAX_POINTS, MAX_SEED, MIN_POINTS, SHAPES
from playground.errors import InputError
from playground.learning.inputs import MAX_DEGREE
from playground.learning.optimizers import OPTIMIZERS
from playground.settings.kinds import Choice, Flag, Kind, Number, Place, Several, Word

MAX_PINS = 3
MAX_WEIGHTS = 28  # two features at degree 6
OWN_SOURCES = {"hand": "Place points by hand", "upload": "Your own file"}
SOURCES = {
    "classification": "Two clouds",
    "moons": "Moons",
    "circles": "Circles",
    "xor": "XOR",
    **{name: bundled.label for name, bundled in BUNDLED.items()},
    **OWN_SOURCES,
}
STARTS = {"tilted": "Tilted", "zeros": "Zeros", "random": "Random", "hand": "Set by hand"}
TABS = {
    "guide": "How to read this",
    "point": "One point",
    "step": "One step",
    "landscape": "Loss landscape",
    "scores": "Scores",
    "coefficients": "Coefficients",
}


class Spec(NamedTuple):
    label: str
    kind: Kind
    help: str


def setting(default: Any, label: str, kind: Kind, help: str = "") -> Any:
    return field(default=default, metadata={"spec": Spec(label, kind, help)})


class Pin(NamedTuple):
    """The settings that a pinned run keeps. It shares the data, the start and the epochs with the live run."""

    optimizer: str
    lr: float
    batch: int
    l2: float
    degree: int
    standardize: bool


class PinKind:
    def read(self, name: str, text: str) -> Pin:
        parts = text.split("_")
        if len(parts) != len(Pin._fields):
            raise InputError(f"{name} must give each run's {', '.join(Pin._fields)}.")
        pairs = zip(Pin._fields, parts, strict=True)
        return Pin(*(SPECS[key].kind.read(f"A pinned run's {key}", part) for key, part in pairs))

    def write(self, value: Pin) -> str:
        return "_".join(SPECS[key].kind.write(part) for key, part in value._asdict().items())


# fmt: off
@dataclass(frozen=True)
class Settings:
    # Data
    source: str = setting("classification", "Data", Choice(SOURCES))
    n: int = setting(300, "Points", Number(
        MIN_POINTS, MAX_POINTS, whole=True, stops=(20, 30, 50, 100, 200, 300, 500, 1000, 2000, 5000)))
    noise: float = setting(1.0, "Noise", Number(0, 2, 0.01), "How far each point is shaken from its place.")
    separation: float = setting(1.5, "Class separation", Number(0, 5, 0.1), "How far apart the clouds are.")
    balance: float = setting(0.5, "Share in class 1", Number(0.02, 0.98, 0.01))
    informative: int = setting(2, "Informative features", Number(1, 2, whole=True, stops=(1, 2)),
                               "With one, only x₁ tells the classes apart.")
    clusters: int = setting(1, "Clusters per class", Number(1, 2, whole=True, stops=(1, 2)))
    flip: float = setting(0.0, "Flipped labels", Number(0, 0.5, 0.01), "The share of labels that are wrong.")
    seed: int = setting(4, "Seed", Number(0, MAX_SEED, whole=True), "Fixes the sample and the order of batches.")
    test: float = setting(0.2, "Test share", Number(0, 0.9, 0.05),
                          "Points held out of training, drawn hollow, to check the fit on unseen data.")
    columns: tuple[int, ...] = setting((), "Features", Several(Number(0, 99, whole=True), 2))
    classes: tuple[int, ...] = setting((), "Classes", Several(Number(0, 9, whole=True), 2))

    # Training
    lr: float = setting(0.5, "Learning rate", Number(0.001, 100, 0.05, log=True), "The size of each step, α.")
    epochs: int = setting(300, "Epochs", Number(
        1, 10_000, whole=True, stops=(10, 20, 50, 100, 200, 300, 500, 1000, 2000, 5000, 10_000)),
        "An epoch is one pass through all the training points.")
    batch: int = setting(0, "Batch size", Number(
        0, 250_000, whole=True, stops=(1, 2, 5, 10, 20, 50, 100, 0), zero="full"),
        "How many points each step looks at. Full uses them all.")
    start: str = setting("tilted", "Start", Choice(STARTS),
                         "The weights at epoch 0. Tilted is wrong on purpose, so there is something to watch.")
    weights: tuple[float, ...] = setting((), "Weights", Several(Number(-1e100, 1e100), MAX_WEIGHTS))
    optimizer: str = setting("gd", "Optimizer", Choice({name: one.label for name, one in OPTIMIZERS.items()}))
    l2: float = setting(0.0, "L2 penalty", Number(
        0, 100, stops=(0, 0.0001, 0.001, 0.003, 0.01, 0.03, 0.05, 0.1, 0.3, 1, 3, 10)),
        "λ. Adds (λ/2)‖w‖² to the loss, which holds the weights small.")
    degree: int = setting(1, "Polynomial degree", Number(1, MAX_DEGREE, whole=True),
                          "Above 1, powers and products of the features let the boundary curve.")
    standardize: bool = setting(True, "Standardise features", Flag(),
                                "Train on features with mean 0 and deviation 1.")
    pins: tuple[Pin, ...] = setting((), "Pinned runs", Several(PinKind(), MAX_PINS, "~"))

    # Looking: none of these retrains
    threshold: float = setting(0.5, "Threshold", Number(0.01, 0.99, 0.01), "Call a point class 1 from this p up.")
    point: int = setting(0, "Point", Number(0, 10**9, whole=True))
    split: str = setting("train", "Score on", Choice({"train": "Train", "test": "Test"}))
    sigmoid: bool = setting(False, "Bend into σ(z)", Flag())
    log: bool = setting(False, "Log scale", Flag())
    tab: str = setting("guide", "Tab", Choice(TABS))
    across: int = setting(1, "Across", Number(0, MAX_WEIGHTS - 1, whole=True))
    up: int = setting(2, "Up", Number(0, MAX_WEIGHTS - 1, whole=True))
    tool: str = setting("1", "Click to", Choice({"0": "Add class 0", "1": "Add class 1", "remove": "Remove"}))
    present: bool = setting(False, "Present", Flag())
    focus: str = setting("", "Show", Word())

    # Lessons
    lesson: str = setting("", "Lesson", Word())
    step: int = setting(1, "Step", Number(1, 99, whole=True))
    answer: int = setting(0, "Answer", Number(0, 9, whole=True))  # the prediction chosen, counted from 1
    checked: bool = setting(False, "Checked", Flag())
    outlier: float = setting(20.0, "Outlier", Place(10, 60, 0.5), "Where one extra point of class 1 stands.")
    k: float = setting(1.0, "Steepness k", Number(0, 10, 0.1))
    z: float = setting(0.0, "Score z", Place(-6, 6, 0.05))
    p: float = setting(0.5, "Probability p", Place(0.01, 0.99, 0.01))
    draws: int = setting(10, "Labels drawn", Number(10, 2000, 10, whole=True))
    lines: int = setting(1, "Lines shown", Number(1, 6, whole=True))
    scale: float = setting(1.0, "Multiply W by", Place(0.1, 4, 0.1))
    sign: str = setting("minus", "Step", Choice({"minus": "W − α·g", "plus": "W + α·g"}))
    error: str = setting("p-y", "with g built from", Choice({"p-y": "p − y", "y-p": "y − p"}))
    # fmt: on

    @property
    def generated(self) -> bool:
        return self.source in SHAPES

    @property
    def pin(self) -> Pin:
        return Pin(*(getattr(self, name) for name in Pin._fields))

    def changed(self, **changes: Any) -> "Settings":
        """A copy with `changes`, each checked as a link's value would be, and with what follows from them."""
        for name, value in changes.items():
            if name not in SPECS:
                raise InputError(f"There is no setting called {name}.")
            kind = SPECS[name].kind
            changes[name] = kind.read(name, kind.write(value))
        new = replace(self, **(self._following(changes) | changes))
        return replace(new, clusters=min(new.clusters, new.informative))

    def _following(self, changes: dict[str, Any]) -> dict[str, Any]:
        """What no longer makes sense after `changes`."""
        follows: dict[str, Any] = {}
        source = changes.get("source", self.source)
        if source != self.source:
            follows |= {"columns": (), "classes": (), "point": 0}
            if source in OWN_SOURCES or self.source in OWN_SOURCES:
                # A textbook's file should give the textbook's numbers, so nothing of it is held out.
                follows["test"] = 0.0 if source in OWN_SOURCES else DEFAULTS.test
        units = ["source", "columns", "degree"] + ["standardize"] * (self.degree > 1)
        if any(changes.get(name, getattr(self, name)) != getattr(self, name) for name in units):
            follows["weights"] = ()
        return follows

    def why_disabled(self, name: str) -> str:
        """Why a setting does not apply just now, or nothing if it does."""
        optimizer = OPTIMIZERS[self.optimizer]
        if {"lr": "learning_rate", "batch": "batch_size"}.get(name, name) in optimizer.ignores:
            return f"{optimizer.label} does not use it."
        if name == "noise" and not self.generated:
            return "Generated data only."
        if name == "clusters" and self.informative == 1:
            return "Two clusters need two informative features."
        return ""


SPECS: dict[str, Spec] = {each.name: each.metadata["spec"] for each in fields(Settings)}
DEFAULTS = Settings()

PRESETS: dict[str, dict[str, Any]] = {
    "Too slow": {"lr": 0.01},
    "Too fast": {"lr": 100},
    "Separable": {"noise": 0.2, "separation": 3},
    "Textbook": {"n": 200, "informative": 1, "start": "zeros", "batch": 10, "lr": 0.01, "epochs": 10},
}
