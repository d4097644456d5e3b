"""Reading and working the page as a visitor does, and plain NumPy to check its numbers against."""

import re
import time

import numpy as np
from playwright.sync_api import expect
from sklearn.linear_model import LogisticRegression

PATIENCE = 30_000  # ms, for a busy machine; nothing waits this long unless it fails
TALL = (1366, 1000)  # room for a tab under the plots
NUMBER = re.compile(r"[−+]?\s?\d[\d,]*(?:\.\d+)?(?:e−?\d+)?")

expect.set_options(timeout=PATIENCE)


def view(page, name):
    return page.locator(f'[data-view="{name}"]')


def at_epoch(page, name, epoch):
    """The view, once it has drawn that epoch."""
    expect(view(page, name)).to_have_attribute("data-epoch", str(epoch))
    return view(page, name)


def numbers(text):
    return [float(re.sub(r"[\s,]", "", each).replace("−", "-")) for each in NUMBER.findall(text)]


def column(box, heading):
    """The first number in each cell under `heading`; NaN for a dash."""
    cells = box.evaluate(
        """(box, heading) => {
            const head = [...box.querySelectorAll("thead th")].find((each) => each.textContent === heading);
            const rows = head?.closest("table").tBodies[0].rows ?? [];
            return [...rows].map((row) => row.cells[head.cellIndex].textContent);
        }""",
        heading,
    )
    return [(numbers(cell) or [np.nan])[0] for cell in cells]


def eventually(read, wanted):
    """Waits until `read()` equals `wanted`, which may be a pytest.approx."""
    deadline = time.monotonic() + PATIENCE / 1000
    while read() != wanted and time.monotonic() < deadline:
        time.sleep(0.05)
    assert read() == wanted


def pixel(page, name, x, y):
    """Where (x, y) of a view's chart is on the screen."""
    view(page, name).scroll_into_view_if_needed()
    return view(page, name).evaluate(
        """(box, [x, y]) => {
            const plot = box.querySelector(".js-plotly-plot");
            const [{ xaxis, yaxis }, { left, top }] = [plot._fullLayout, plot.getBoundingClientRect()];
            return [left + xaxis._offset + xaxis.l2p(x), top + yaxis._offset + yaxis.l2p(y)];
        }""",
        [float(x), float(y)],
    )


def traces(page, name, trace):
    """The x and y of each of a view's traces called `trace`."""
    return view(page, name).evaluate(
        """(box, name) => [...box.querySelectorAll(".js-plotly-plot")].flatMap((plot) => plot.data)
            .filter((each) => each.name === name).map((each) => [Array.from(each.x), Array.from(each.y)])""",
        trace,
    )


def choose(page, label, option):
    """Picks from one of the sidebar's lists."""
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()


def upload(page, content, name="data.csv"):
    if not page.get_by_text("A table with a label column").count():
        choose(page, "Data", "Your own file")
    file = {"name": name, "mimeType": "text/csv", "buffer": content}
    page.get_by_test_id("stSidebar").locator("input[type=file]").set_input_files(file)


def sigma(z):
    return 1 / (1 + np.exp(-z))


def with_ones(X):
    return np.column_stack([np.ones(len(X)), X])


def standardised(X):
    return (X - X.mean(axis=0)) / X.std(axis=0)


def descended(X, y, epochs, rate=0.5):
    """Gradient descent from zeros on standardised features, given back in the data's units."""
    U, W = with_ones(standardised(X)), np.zeros(1 + X.shape[1])
    for _ in range(epochs):
        W -= rate * U.T @ (sigma(U @ W) - y) / len(y)
    slopes = W[1:] / X.std(axis=0)
    return np.append(W[0] - slopes @ X.mean(axis=0), slopes)


def fitted(X, y):
    model = LogisticRegression(C=np.inf, solver="newton-cg", tol=1e-12).fit(X, y)
    return np.append(model.intercept_, model.coef_)
