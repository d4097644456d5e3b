"""Every setting of the playground, once."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

from playground.data.bundled import BUNDLED, check_bundled
from playground.data.generated import MAX_CLOUDS, MAX_POINTS, MAX_SEED, MAX_USELESS, MIN_POINTS, SHAPES
from playground.data.limits import MAX_ROWS, ON_PAGE
from playground.data.moves import MAX_MOVES, Move
from playground.errors import InputError
from playground.learning.inputs import LARGEST, MAX_DEGREE
from playground.learning.optimizers import OPTIMIZERS
from playground.learning.training import Recipe
from playground.settings.kinds import Flag, Logarithmic, Number, OneOf, Several, Stops, Word, round_numbers
from playground.settings.spec import Declared, Scope, setting

MAX_PINS = 3
MAX_EPOCHS = 10_000
MAX_WEIGHTS = ON_PAGE.terms
ANY_WEIGHT = Number(-LARGEST, LARGEST)
COORDINATE = Number(-1e20, 1e20)  # of the "?" case: any timestamp fits, and its sixth power is still a number
OWN_SOURCES = {"hand": "Place points", "upload": "Your own file"}
COURSE_DATA = "course"  # the source that stands for any of a course's own data. It has no tile.
SOURCES = {
    "classification": "Clouds",
    "moons": "Moons",
    "circles": "Circles",
    "xor": "XOR",
    **{name: bundled.label for name, bundled in BUNDLED.items()},
    **OWN_SOURCES,
    COURSE_DATA: "Course data",
}
TOOLS = {**{str(label): f"Add class {label}" for label in range(ON_PAGE.classes)}, "remove": "Remove"}
START_NAMES = {"tilted": "Tilted", "zeros": "Zeros", "random": "Random", "hand": "Set by hand"}
TABS = {
    "guide": "Plane",
    "point": "One point",
    "step": "One step",
    "landscape": "Landscape",
    "scores": "Scores",
    "coefficients": "Coefficients",
    "choose": "Choose",
    "table": "Table",
}
# The settings that mean nothing on other columns, and that would tell of the values in a file.
IN_DATA_UNITS = ("weights", "case", "held", "moved")
# The settings that `train` knows by another name.
ARGUMENTS = {"lr": "learning_rate", "batch": "batch_size"}
DATA, TRAINING, LOOKING = Scope.DATA, Scope.TRAINING, Scope.LOOKING
MORE_DATA, MORE_TRAINING, MODEL = "More data settings", "More training settings", "Model"

Pin = tuple[tuple[str, Any], ...]  # a pinned run's own settings, as pairs of a name and a value


class PinKind:
    """Written by name, as `lr:0.1,optimizer:adam`, so that a new setting leaves older pins their meaning."""

    def read(self, name: str, text: str) -> Pin:
        texts = dict(part.partition(":")[::2] for part in text.split(","))
        if not texts.keys() <= dict(DEFAULTS.pin).keys():
            raise InputError(f"{name} can give each run's {', '.join(dict(DEFAULTS.pin))}.")
        values, faults = Settings.read(texts)
        if faults:
            raise InputError(f"A pinned run's {faults[0]}")
        return replace(DEFAULTS, **values).pin

    def write(self, value: Pin) -> str:
        written = [(name, own) for name, own in value if name == "lr" or own != getattr(DEFAULTS, name)]
        return ",".join(f"{name}:{SPECS[name].kind.write(own)}" for name, own in written)


class MoveKind:
    """A point's number, then how far it is moved along each feature: `17:0.5:-1.25`."""

    ID, OFFSET = Number(1, 999_999, whole=True), Several(Number(-1e6, 1e6), MAX_WEIGHTS, ":")

    def read(self, name: str, text: str) -> Move:
        id_, _, offset = text.partition(":")
        if not offset:
            raise InputError(f"{name} must give each point's number and offsets, as in 17:0.5:-1.")
        return Move(int(self.ID.read(f"A point's number in {name}", id_)), self.OFFSET.read(name, offset))

    def write(self, value: Move) -> str:
        return ":".join([str(value[0]), *(f"{each:.6g}" for each in value[1])])


def _clouds(settings: "Settings") -> bool:
    return settings.source == "classification"


def _only_for_two(settings: "Settings") -> str:
    return "For two classes only." * (settings.class_count > 2)


def _generated(settings: "Settings") -> bool:
    return settings.generated


def _ignored(argument: str) -> Callable[["Settings"], str]:
    def why_not(settings: "Settings") -> str:
        optimizer = OPTIMIZERS[settings.optimizer]
        return f"{optimizer.label} does not use it." * (argument in optimizer.ignores)

    return why_not


# fmt: off
@dataclass(frozen=True)
class Settings(Declared):
    source: str = setting("classification", DATA, "Data", OneOf(SOURCES))
    data: str = setting("", DATA, "Course data", Word())
    n: int = setting(
        300, DATA, "Points", Stops(MIN_POINTS, MAX_POINTS, whole=True, stops=round_numbers(MIN_POINTS, MAX_POINTS)),
        "How many cases there are. More points keep the earlier ones.", group="Data", applies=_generated)
    noise: float = setting(
        1.0, DATA, "Noise", Number(0, 2, 0.01), "How far each point is shaken from its place.",
        why_not=lambda s: "Generated data only." * (not s.generated))
    class_count: int = setting(
        2, DATA, "Classes", Number(2, MAX_CLOUDS, whole=True), "Above two, softmax takes the sigmoid's place.",
        group=MORE_DATA, applies=_clouds)
    separation: float = setting(
        1.5, DATA, "Class separation", Number(0, 5, 0.1), "How far apart the clouds are.",
        group=MORE_DATA, applies=_clouds)
    informative: int = setting(
        2, DATA, "Two informative features", Number(1, 2, whole=True), "When off, only x₁ tells the classes apart.",
        group=MORE_DATA, applies=_clouds, why_not=_only_for_two)
    clusters: int = setting(
        1, DATA, "Two clusters per class", Number(1, 2, whole=True), "When on, each class is a pair of clouds.",
        group=MORE_DATA, applies=_clouds,
        why_not=lambda s: _only_for_two(s) or "Needs two informative features." * (s.informative == 1))
    balance: float = setting(
        0.5, DATA, "Share in class 1", Number(0.02, 0.98, 0.01),
        "Make it small to see what a rare class does. Among more than two, it is the share against any one other.",
        group=MORE_DATA, applies=_generated)
    flip: float = setting(
        0.0, DATA, "Flipped labels", Number(0, 0.5, 0.01), "The share of labels that are wrong.",
        group=MORE_DATA, applies=_generated)
    useless: int = setting(
        0, DATA, "Useless features", Number(0, MAX_USELESS, whole=True),
        "More features, after x₁ and x₂, that are pure noise.", group=MORE_DATA, applies=_generated)
    test: float = setting(
        0.2, DATA, "Test share", Number(0, 0.9, 0.05),
        "Points held out of training, drawn hollow, to check the fit on unseen data.", group=MORE_DATA)
    seed: int = setting(
        4, DATA, "Seed", Number(0, MAX_SEED, whole=True), "Fixes the sample, a random start and the order of batches.",
        group=MORE_DATA)
    columns: tuple[int, ...] = setting((), DATA, "Features", Several(Number(0, 99, whole=True), 100))
    classes: tuple[int, ...] = setting((), DATA, "Classes kept", Several(Number(0, 9, whole=True), ON_PAGE.classes))
    moved: tuple[Move, ...] = setting((), DATA, "Moved points", Several(MoveKind(), MAX_MOVES, "~"))

    lr: float = setting(
        0.5, TRAINING, "Learning rate", Logarithmic(0.001, 100, 0.05), "The size of each step, α.",
        why_not=_ignored("learning_rate"))
    epochs: int = setting(
        300, TRAINING, "Epochs", Stops(1, MAX_EPOCHS, whole=True, stops=round_numbers(1, MAX_EPOCHS)),
        "An epoch is one pass through all the training points.", group="Training", shared=True)
    batch: int = setting(
        0, TRAINING, "Batch size", Stops(0, MAX_ROWS, whole=True, zero="full", stops=(*round_numbers(1, 200), 0)),
        "How many points each step looks at. Full uses them all.", group=MORE_TRAINING, why_not=_ignored("batch_size"))
    optimizer: str = setting(
        "gd", TRAINING, "Optimizer", OneOf({name: one.label for name, one in OPTIMIZERS.items()}),
        "The rule that turns the gradient into a step.", group=MORE_TRAINING)
    standardize: bool = setting(
        True, TRAINING, "Standardise features", Flag(), "Train on features with mean 0 and deviation 1.",
        group=MORE_TRAINING)
    start: str = setting(
        "tilted", TRAINING, "Start", OneOf(START_NAMES),
        "The weights at epoch 0. Tilted is wrong on purpose, so there is something to watch.",
        group=MORE_TRAINING, shared=True)
    weights: tuple[float, ...] = setting(
        (), TRAINING, "Weights", Several(ANY_WEIGHT, MAX_WEIGHTS), shared=True)
    degree: int = setting(
        1, TRAINING, "Polynomial degree", Number(1, MAX_DEGREE, whole=True),
        "Above 1, powers and products of the features let the boundary curve.", group=MODEL)
    l2: float = setting(
        0.0, TRAINING, "L2 penalty", Logarithmic(0, 100, 0.05),
        "λ. Adds (λ/2)‖w‖² to the loss, which holds the weights small.", group=MODEL, why_not=_ignored("l2"))
    l1: float = setting(
        0.0, TRAINING, "L1 penalty", Logarithmic(0, 10, 0.05),
        "λ₁. Adds λ₁‖w‖₁ to the loss, which sets weak weights to exactly 0.", group=MODEL, why_not=_ignored("l1"))
    pins: tuple[Pin, ...] = setting((), TRAINING, "Pinned runs", Several(PinKind(), MAX_PINS, "~"), shared=True)

    threshold: float = setting(
        0.5, LOOKING, "Threshold", Number(0.01, 0.99, 0.01), "Call a point class 1 from this p up.")
    point: int = setting(
        0, LOOKING, "Point", Number(0, 10**9, whole=True), "Type a number, or click a point in the decision boundary.")
    uncertainty: bool = setting(
        False, LOOKING, "Uncertainty", Flag(), "Draw the best fit’s 95% band in the decision boundary.", group=MODEL)
    case: tuple[float, ...] = setting((), LOOKING, "The ? case", Several(COORDINATE, MAX_WEIGHTS))
    drawn: tuple[int, ...] = setting((), LOOKING, "Features drawn", Several(Number(0, MAX_WEIGHTS, whole=True), 2))
    held: tuple[float, ...] = setting((), LOOKING, "Features held at", Several(COORDINATE, MAX_WEIGHTS))
    rows: bool = setting(
        False, LOOKING, "Every row", Flag(), "Each row at its own z, which is exact for any number of features.")
    against: int = setting(0, LOOKING, "Reference class", Number(0, ON_PAGE.classes - 1, whole=True))
    split: str = setting("train", LOOKING, "Score on", OneOf({"train": "Train", "test": "Test"}))
    curve: str = setting(
        "roc", LOOKING, "Curve", OneOf({"roc": "ROC", "precision-recall": "PR", "calibration": "Calibration"}))
    vary: str = setting("l2", LOOKING, "Vary", OneOf({"l2": "L2", "l1": "L1", "degree": "Degree"}))
    sigmoid: bool = setting(False, LOOKING, "Bend into σ(z)", Flag())
    log: bool = setting(False, LOOKING, "Log scale", Flag())
    digits: bool = setting(False, LOOKING, "More digits", Flag())
    camera: tuple[float, ...] = setting((), LOOKING, "Camera", Several(Number(-180, 180), 2))
    tab: str = setting("guide", LOOKING, "Tab", OneOf(TABS))
    across: int = setting(1, LOOKING, "Across", Number(0, MAX_WEIGHTS - 1, whole=True))
    up: int = setting(2, LOOKING, "Up", Number(0, MAX_WEIGHTS - 1, whole=True))
    tool: str = setting("1", LOOKING, "Click to", OneOf(TOOLS))
    present: bool = setting(False, LOOKING, "Present", Flag())
    focus: str = setting("", LOOKING, "Show", Word())
    # fmt: on

    @property
    def generated(self) -> bool:
        return self.source in SHAPES

    @property
    def tabular(self) -> bool:
        """Whether the data comes from a table, with columns that have names."""
        return not self.generated and self.source != "hand"

    @property
    def pin(self) -> Pin:
        """What this run would keep if it were pinned."""
        return tuple((name, value) for name, value in self.of_scope(TRAINING).items() if not SPECS[name].shared)

    def of_pin(self, pin: Pin) -> Self:
        return replace(self, **dict(pin))

    @property
    def recipe(self) -> Recipe:
        arguments = {ARGUMENTS.get(name, name): value for name, value in self.pin}
        arguments["batch_size"] = self.batch or None
        return Recipe(**arguments, epochs=self.epochs, seed=self.seed)

    def changed(self, **changes: Any) -> Self:
        """A copy with `changes` and with what follows from them."""
        new = super().changed(**self._following(changes) | changes)
        if new.source in BUNDLED:
            check_bundled(new.source, new.columns, new.classes)
        if new.class_count > 2:  # two features have four corners, and a class takes one
            new = replace(new, informative=2, clusters=1)
        return replace(new, clusters=min(new.clusters, new.informative))

    def moves_on(self, later: Self) -> tuple[Move, ...]:
        """Its moved points, unless the data of `later` has other points."""
        return self._following(later.of_scope(DATA)).get("moved", self.moved)

    def _following(self, changes: dict[str, Any]) -> dict[str, Any]:
        """What no longer makes sense after `changes`."""
        follows: dict[str, Any] = {}
        source = changes.get("source", COURSE_DATA if changes.get("data") else self.source)
        files = (*OWN_SOURCES, COURSE_DATA)
        if source != self.source:
            follows |= {"source": source, "data": "", "columns": (), "classes": (), "point": 0}
            if source in files or self.source in files:
                # A textbook's file should give the textbook's numbers, so nothing of it is held out.
                follows["test"] = 0.0 if source in files else DEFAULTS.test
        features = ("columns", "data", "useless")
        if source != self.source or any(changes[name] != getattr(self, name) for name in changes.keys() & features):
            follows |= dict.fromkeys((*IN_DATA_UNITS, "drawn"), ())
        elif changes.get("class_count", self.class_count) != self.class_count:
            follows |= {"weights": (), "moved": ()}
        elif (len(changes.get("classes", self.classes)) > 2) != (len(self.classes) > 2):
            follows["weights"] = ()
        if "weights" in follows and self.start == "hand" and not changes.get("weights"):
            follows["start"] = DEFAULTS.start
        if self.generated and changes.get("seed", self.seed) != self.seed:
            follows["moved"] = ()  # the points that were moved are gone
        return follows


SPECS = Settings.specs()
DEFAULTS = Settings()


def as_settings(arguments: dict[str, Any]) -> dict[str, Any]:
    """Arguments of `train`, under the names and in the form of the settings."""
    names = {argument: name for name, argument in ARGUMENTS.items()}
    return {names.get(argument, argument): 0 if value is None else value for argument, value in arguments.items()}
