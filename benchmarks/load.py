"""Many visitors on one server process, on loopback: waiting, errors and memory.

python -m benchmarks.load [crowd] [memory] [bystander] [--visitors 60] [--seconds 30] [--most 380] [--uploads 30]
"""

import argparse
import asyncio
import random
import time
from dataclasses import dataclass, field

import numpy as np
import psutil
from websockets.exceptions import WebSocketException

from benchmarks.common import head, row, spread
from benchmarks.large_files import fairness, megabytes, memory
from benchmarks.robot import Robot
from playground.hosts.streamlit.memory import INTERVAL
from tests.browser.driver import HEAVIEST, Server

PERIOD = 3  # seconds between one visitor's changes
SIDEBAR_SHARE = 1 / 3
TARGET = 250  # ms, for 95% of answers
RAMP_STEP, RAMP_SECONDS = 40, 12


@dataclass
class Spell:
    """What was measured while one crowd made its changes. Waits are in milliseconds."""

    slider: list[float] = field(default_factory=list)
    sidebar: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    peak: float = 0
    busy: float = 0  # the server's processor time, as a share of one core

    def wait(self, quantile: float) -> float:
        return float(np.quantile(self.slider + self.sidebar or [np.inf], quantile))

    @property
    def holds(self) -> bool:
        return not self.errors and self.wait(0.95) <= TARGET


class Crowd:
    def __init__(self, server: Server) -> None:
        self.server, self.process = server, psutil.Process(server.process.pid)
        self.robots: list[Robot] = []
        self.chance = random.Random(0)

    @property
    def megabytes(self) -> float:
        return megabytes(self.server)

    async def grow_to(self, count: int) -> None:
        """The newcomers all open the page at once, as a class does."""
        new = [Robot(self.server.url, f"seed={1000 * at}") for at in range(len(self.robots), count)]
        self.robots += new
        await asyncio.gather(*(robot.arrive() for robot in new))

    async def leave(self) -> None:
        await asyncio.gather(*(robot.leave() for robot in self.robots))
        self.robots = []

    async def measure(self, seconds: float) -> Spell:
        spell, logged, began = Spell(), len(self.server.log), time.perf_counter()
        worked = sum(self.process.cpu_times()[:2])
        changing = asyncio.gather(*(self._change(robot, began + seconds, spell) for robot in self.robots))
        while not changing.done():
            spell.peak = max(spell.peak, self.megabytes)
            await asyncio.wait([changing], timeout=0.1)
        changing.result()
        spell.busy = (sum(self.process.cpu_times()[:2]) - worked) / (time.perf_counter() - began)
        spell.errors += ["a traceback in the log"] * self.server.log[logged:].count("Traceback")
        return spell

    async def _change(self, robot: Robot, end: float, spell: Spell) -> None:
        """One change in every period, at a random moment of it, so that visitors collide as real ones do."""
        chance = self.chance
        for period in np.arange(time.perf_counter(), end, PERIOD):
            await asyncio.sleep(period + chance.uniform(0, PERIOD) - time.perf_counter())
            if (began := time.perf_counter()) > end:
                break
            if chance.random() < SIDEBAR_SHARE:
                waits, change = spell.sidebar, robot.use("resample")
            elif chance.random() < 0.5:
                waits, change = spell.slider, robot.slide("noise", round(chance.uniform(0, 2), 2))
            else:
                waits, change = spell.slider, robot.slide("lr", chance.uniform(-2, 1))
            try:
                await change
                waits.append(1000 * (time.perf_counter() - began))
            except (TimeoutError, WebSocketException) as fault:
                spell.errors.append(repr(fault))
        spell.errors += robot.errors
        robot.errors.clear()


def report(name: str, spell: Spell) -> None:
    changes = spell.slider + spell.sidebar
    waits = map(spread, (changes, spell.slider, spell.sidebar))
    row(
        name,
        len(changes),
        *waits,
        len(spell.errors),
        f"{spell.busy:.0%}",
        f"{spell.peak:.0f}",
        *set(spell.errors),
    )


async def many_visitors(server: Server, visitors: int, seconds: float, most: int) -> None:
    crowd = Crowd(server)
    await crowd.grow_to(1)  # the first visit loads the rest of Streamlit
    await crowd.leave()
    before, began = crowd.megabytes, time.perf_counter()
    await crowd.grow_to(visitors)
    arrival = time.perf_counter() - began
    head(
        "Visitors",
        "Changes",
        "All, p50 / p95 ms",
        "Live slider",
        "Sidebar",
        "Errors",
        "Processor",
        "Peak, MB",
    )
    report(str(visitors), alone := await crowd.measure(seconds))

    await (heavy := Robot(server.url, HEAVIEST)).arrive()
    report(f"{visitors} and the heaviest", beside := await crowd.measure(seconds))
    await heavy.leave()
    await crowd.leave()
    await asyncio.sleep(INTERVAL + 2)
    after = crowd.megabytes

    limit = "" if alone.holds else f"does not hold at {visitors} visitors"
    held = visitors
    while not limit and held + RAMP_STEP <= most:
        await crowd.grow_to(count := held + RAMP_STEP)
        report(str(count), spell := await crowd.measure(RAMP_SECONDS))
        limit, held = "" if spell.holds else f"holds at {held} visitors and not at {count}", count
    await crowd.leave()

    print(f"\n{visitors} visitors arriving at once all have a scene after {arrival:.1f} s.")
    print(
        f"Memory: {before:.0f} MB before, {beside.peak:.0f} MB at the peak, {after:.0f} MB after they left."
    )
    print(
        f"The heaviest visitor multiplies the others' waiting by {beside.wait(0.5) / alone.wait(0.5):.2f} (p50) "
        f"and {beside.wait(0.95) / alone.wait(0.95):.2f} (p95), and trained {heavy.scene['ready']} epochs."
    )
    print(f"95% within {TARGET} ms {limit or f'still holds at {held} visitors, the most tried'}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=60, choices=range(1, 401), metavar="1..400")
    parser.add_argument("--seconds", type=int, default=30, choices=range(PERIOD, 601), metavar="3..600")
    parser.add_argument(
        "--most", type=int, default=380, choices=range(401), metavar="0..400", help="ends the ramp"
    )
    parser.add_argument("--uploads", type=int, default=30, choices=range(1, 61), metavar="1..60")
    parser.add_argument("cases", nargs="*", help="all of them by default")
    options = parser.parse_args()
    cases = {
        "crowd": lambda server: many_visitors(server, options.visitors, options.seconds, options.most),
        "memory": lambda server: memory(server, options.uploads),
        "bystander": fairness,
    }
    if unknown := set(options.cases) - cases.keys():
        parser.error(f"no such case: {', '.join(unknown)}")
    for name in options.cases or cases:
        with Server() as server:
            asyncio.run(cases[name](server))


if __name__ == "__main__":
    main()
