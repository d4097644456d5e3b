"""What only lessons set: the dials of their own views, and where the student stands."""

from dataclasses import dataclass

from playground.scene.study import Study
from playground.settings.kinds import Flag, Number, OneOf, Word
from playground.settings.settings import LOOKING, SPECS
from playground.settings.spec import Declared, setting

MAX_STEPS, MAX_CHOICES = 99, 9


@dataclass(frozen=True)
class Dials(Declared):
    outlier: float = setting(
        20.0, LOOKING, "Outlier", Number(10, 60, 0.5), "Where one extra point of class 1 stands."
    )
    hours: float = setting(5.0, LOOKING, "Hours", Number(0, 10, 0.1))
    k: float = setting(1.0, LOOKING, "Steepness k", Number(0, 10, 0.1))
    z: float = setting(0.0, LOOKING, "Score z", Number(-6, 6, 0.05))
    score0: float = setting(0.0, LOOKING, "Class 0's score", Number(-6, 6, 0.05))
    score1: float = setting(0.0, LOOKING, "Class 1's score", Number(-6, 6, 0.05))
    score2: float = setting(0.0, LOOKING, "Class 2's score", Number(-6, 6, 0.05))
    shift: float = setting(0.0, LOOKING, "Add to every score", Number(-6, 6, 0.05))
    p: float = setting(0.5, LOOKING, "Probability p", Number(0.01, 0.99, 0.01))
    draws: int = setting(10, LOOKING, "Labels drawn", Number(10, 2000, 10, whole=True))
    lines: int = setting(1, LOOKING, "Lines shown", Number(1, 6, whole=True))
    scale: float = setting(1.0, LOOKING, "Multiply W by", Number(0.1, 4, 0.1))
    sign: str = setting("minus", LOOKING, "Step", OneOf({"minus": "W − α·g", "plus": "W + α·g"}))
    error: str = setting("p-y", LOOKING, "with g built from", OneOf({"p-y": "p − y", "y-p": "y − p"}))


DECLARED = SPECS | Dials.specs()  # all that a control or a lesson can set


@dataclass(frozen=True)
class Progress(Declared):
    lesson: str = setting("", LOOKING, "Lesson", Word())
    step: int = setting(1, LOOKING, "Step", Number(1, MAX_STEPS, whole=True))
    answer: int = setting(0, LOOKING, "Answer", Number(0, MAX_CHOICES, whole=True))  # the choice, from 1
    checked: bool = setting(False, LOOKING, "Checked", Flag())
    recap: bool = setting(False, LOOKING, "Recap", Flag())  # the card sums the lesson up

    @property
    def place(self) -> str:
        return f"{self.lesson}/{self.step}"


@dataclass(kw_only=True)
class LessonStudy(Study):
    dials: Dials
