"""Reading what the charts have drawn, and the numbers to compare it with."""

import numpy as np
from playwright.sync_api import expect

from playground import generate
from playground.learning.starts import tilted
from playground.settings.settings import DEFAULTS

# From the SVG itself, not from the data that Plotly was handed.
DRAWN = """([view, name]) => {
  const found = [];
  for (const plot of document.querySelectorAll(`[data-view="${view}"] .js-plotly-plot`)) {
    const { xaxis, yaxis } = plot._fullLayout;
    for (const group of plot.querySelectorAll(".scatterlayer > .trace")) {
      if (group.__data__[0].trace.name !== name) continue;
      const pixels = [...group.querySelectorAll(".js-line, .js-fill, .point")]
        .map((path) => path.getAttribute("transform") ?? path.getAttribute("d") ?? "")
        .flatMap((text) => text.match(/-?[\\d.]+(e-?\\d+)?/g) ?? []).map(Number);
      for (let at = 0; at < pixels.length; at += 2) found.push([xaxis.p2d(pixels[at]), yaxis.p2d(pixels[at + 1])]);
    }
  }
  return found;
}"""


def drawn(page, name, view="boundary"):
    """The vertices or markers of the traces called `name`, in the chart's units."""
    return np.array(page.evaluate(DRAWN, [view, name])).reshape(-1, 2)


def epoch_of(page, view="boundary"):
    return int(page.locator(f'[data-view="{view}"]').get_attribute("data-epoch"))


def rests_at(page, epoch):
    for view in ("boundary", "plane", "loss"):
        expect(page.locator(f'[data-view="{view}"]')).to_have_attribute(
            "data-epoch", str(epoch), timeout=30_000
        )


def passes(page, epoch, view="boundary"):
    page.wait_for_function(f"+document.querySelector('[data-view={view}]').dataset.epoch > {epoch}")


def by_the_book(epochs, rate=0.5, noise=1.0):
    """The default data, and its weights and training loss by a plain loop that shares no code with the page."""
    data = generate(noise=noise, seed=DEFAULTS.seed)
    X, y = data.training_rows
    mean, deviation = X.mean(axis=0), X.std(axis=0)
    U = np.c_[np.ones(len(y)), (X - mean) / deviation]
    start = tilted(X, y, 0)
    W = np.r_[start[0] + start[1:] @ mean, start[1:] * deviation]
    for _ in range(epochs):
        W = W - rate * U.T @ (1 / (1 + np.exp(-U @ W)) - y) / len(y)
    loss = np.mean(np.logaddexp(0, U @ W) - y * (U @ W))
    return data, np.r_[W[0] - W[1:] / deviation @ mean, W[1:] / deviation], loss


def distance_from_line(points, weights):
    return np.abs(weights[0] + points @ weights[1:]) / np.hypot(*weights[1:])
