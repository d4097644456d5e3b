"""How long `grade` takes on a class that has answered every built-in step: python -m benchmarks.grade"""

import tempfile
import time
from pathlib import Path

import numpy as np

from playground.courses.grading import grade, read_files
from playground.export.hand_in import Answer, Answered, HandIn, write_hand_in
from playground.lessons.course import BUILT_IN
from playground.lessons.dials import DECLARED
from playground.lessons.lesson import Step
from playground.settings.kinds import Number

STUDENTS = 200


def near_solution(step: Step, rng: np.random.Generator) -> Answer:
    """Sliders land up to ten notches off. No two students drag the line alike."""
    answer, weights = {}, np.array(step.settings.weights)
    for name, value in step.file.solution.items():
        kind = DECLARED[name].kind if name in DECLARED else None
        if name.startswith("weight."):
            weights[int(name[-1])] = value + rng.normal(0, 0.1)
            answer["weights"] = ",".join(map(str, weights.tolist()))
        elif isinstance(kind, Number):
            answer[name] = kind.write(
                kind.value_at(kind.position(value) + rng.integers(-10, 11) * kind.track[2])
            )
        else:
            answer[name] = str(value)
    return answer


def main() -> None:
    rng = np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as folder:
        for student in range(STUDENTS):
            answers = [
                Answered(name, at, near_solution(step, rng), near_solution(step, rng))
                for name, lesson in BUILT_IN.sound_lessons().items()
                for at, step in enumerate(lesson.steps, 1)
            ]
            hand_in = HandIn(course=BUILT_IN.id, name=f"Student {student}", answers=answers)
            Path(folder, f"{student}.json").write_bytes(write_hand_in(hand_in))
        began = time.process_time()
        marks = grade(BUILT_IN, read_files(BUILT_IN, [Path(folder)])[0])
        seconds = time.process_time() - began
    print(f"{len(marks.splitlines()) - 1} files of {len(answers)} steps: {seconds:.1f} s of processor time")


if __name__ == "__main__":
    main()
