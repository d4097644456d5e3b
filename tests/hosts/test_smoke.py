"""Each library at work once, on a real server. CI also runs this on the lowest versions and the newest Python."""

import io

import openpyxl

from benchmarks.common import table
from benchmarks.robot import Robot
from playground.engine.actions.menus import EXPORTS
from playground.lessons.course import BUILT_IN
from playground.settings.settings import COURSE_DATA, OWN_SOURCES, SOURCES, TABS


def workbook(content):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for line in content.decode().splitlines():
        book.active.append(line.split(","))
    book.save(saved)
    return saved.getvalue()


def test_a_visit_that_uses_everything(server, run):
    async def visit():
        await (robot := Robot(server.url, patience=60)).arrive()
        for source in sorted(SOURCES.keys() - OWN_SOURCES.keys() - {"classification", COURSE_DATA}):
            await robot.use("source", source)
            assert f"source={source}" in robot.scene["link"]
        # Of more than one piece; then with a note, a gap and decimal commas; then a workbook.
        awkward = b"Exams\n\n" + table(80).replace(b",", b";").replace(b".", b",") + b";1;yes\n"
        for content, rows in (
            (table(30_000), "30,000"),
            (awkward, "80 of the 81"),
            (workbook(table(60)), 60),
        ):
            await robot.upload(content, "exams")
            assert f"Using {rows} rows of exams".encode() in robot.message
        for tab in reversed(TABS):
            await robot.use("tab", tab)
        for name, export in EXPORTS.items():
            await robot.use("export", name)
            assert f'"name":"{name}","mime":"{export.mime}"'.encode() in robot.message
        lessons, faults = BUILT_IN.catalogue()
        assert not faults
        for lesson in lessons:
            await robot.use("lesson", lesson)
            assert f"lesson={lesson}" in robot.scene["link"]
        assert not robot.errors
        await robot.leave()

    run(visit())
