"""What visitors with large files cost the server and its other visitors. benchmarks.load runs these."""

import asyncio
import itertools
import time
from collections.abc import Awaitable

import psutil

from benchmarks.common import head, row, spread, table
from benchmarks.robot import Robot
from playground.hosts.streamlit.memory import INTERVAL
from tests.browser.driver import Server

ROWS, COLUMNS = 250_000, 7  # 15 MB
EXPORT = "export", "predictions.csv"
PATIENCE = 600  # seconds, as large files queue


def megabytes(server: Server) -> float:
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


async def arrivals(server: Server, count: int) -> list[Robot]:
    robots = [Robot(server.url, patience=PATIENCE) for _ in range(count)]
    await asyncio.gather(*(robot.arrive() for robot in robots))
    return robots


async def upload(robots: list[Robot], content: bytes) -> None:
    await asyncio.gather(*(robot.upload(content) for robot in robots))
    assert all("source=upload" in robot.scene["link"] for robot in robots)


async def memory(server: Server, visitors: int) -> None:
    content = table(ROWS, COLUMNS)
    await (await arrivals(server, 1))[0].leave()  # the first visit loads the rest of Streamlit
    before, robots = megabytes(server), await arrivals(server, visitors)
    await upload(robots, content)
    during = megabytes(server)
    await asyncio.gather(*(robot.leave() for robot in robots))
    await asyncio.sleep(INTERVAL + 5)
    after = megabytes(server)
    head("Uploads", "Before, MB", "With all of them, MB", f"{INTERVAL + 5} s after they left, MB", "Kept, MB")
    row(f"{visitors} of {len(content) / 1e6:.0f} MB", *map(round, (before, during, after, after - before)))


async def waits_during(work: Awaitable[object], bystander: Robot) -> list[float]:
    """In milliseconds, for a movement of Noise every tenth of a second."""
    working, waits = asyncio.ensure_future(work), []
    for noise in itertools.cycle(range(50, 150)):
        began = time.perf_counter()
        await bystander.slide("noise", noise / 100)
        waits.append(1000 * (time.perf_counter() - began))
        if (await asyncio.wait([working], timeout=0.1))[0]:
            break
    working.result()
    return waits


async def fairness(server: Server) -> None:
    content, (bystander,) = table(ROWS, COLUMNS), await arrivals(server, 1)

    async def report(name: str, work: Awaitable[object]) -> None:
        began = time.perf_counter()
        waits = await waits_during(work, bystander)
        row(name, f"{time.perf_counter() - began:.1f}", len(waits), spread(waits), f"{max(waits):.0f}")

    head("Meanwhile", "Takes, s", "Bystander's changes", "Wait, p50 / p95 ms", "Longest, ms")
    await report("Nothing", asyncio.sleep(3))
    for count in (1, 8):
        robots = await arrivals(server, count)
        await report(f"{count} × upload of {ROWS:,} rows", upload(robots, content))
        await report(
            f"{count} × best fit at degree 6", asyncio.gather(*(each.use("degree", 6) for each in robots))
        )
        assert all("degree=6" in robot.scene["link"] for robot in robots)
        await report(f"{count} × export of them", asyncio.gather(*(each.use(*EXPORT) for each in robots)))
        await report(f"{count} × training on them", asyncio.sleep(3))
        await asyncio.gather(*(robot.leave() for robot in robots))
    await bystander.leave()
