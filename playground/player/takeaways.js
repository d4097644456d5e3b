// The two things to take away that only the browser can make: a link on the clipboard, and a picture of a view.

import { make } from "./dom.js";

/** Answers buttons that Python marks `data-copy` (a query string) or `data-picture` (a view). @param {import("./stage.js").Stage} stage */
export function takeaways(stage) {
  // Opening Share copies at once: its button is pressed as soon as it holds a new link.
  const share = stage.panel("share");
  new MutationObserver(() => {
    if (!stage.clock.playing && !share.querySelector("input")) share.querySelector("button")?.click();
  }).observe(share, { childList: true, subtree: true });

  addEventListener("click", async (event) => {
    const button = /** @type {Element} */ (event.target).closest?.(".lp [data-copy], .lp [data-picture]");
    if (!(button instanceof HTMLElement) || !stage.scene) return;
    if (button.dataset.picture) return savePicture(stage, button.dataset.picture);
    const link = `${location.origin}${location.pathname}?${button.dataset.copy}`;
    const field = make("input", { readonly: "", value: link, "aria-label": stage.scene.words.link });
    button.parentElement?.querySelector("input")?.remove();
    button.after(field);
    // The clipboard is closed to pages served over plain HTTP, so the link is also left selected.
    field.select();
    await navigator.clipboard?.writeText(link).then(() => (button.textContent = stage.scene?.words.copied ?? ""), () => {});
  });
}

/** @param {import("./stage.js").Stage} stage @param {string} name the panel and the view */
async function savePicture(stage, name) {
  const view = stage.views.get(name);
  if (!view || !stage.scene) return;
  const { clientWidth: width, clientHeight: height } = view.chart;
  const canvas = make("canvas", { width: String(2 * width), height: String(2 * height) });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = stage.scene.palette.card;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  for (const { plot } of view.layers.filter((layer) => !layer.broken)) {
    const image = make("img", { src: await Plotly.toImage(plot, { width, height, scale: 2 }) });
    await image.decode();
    pen.drawImage(image, 0, 0);
  }
  make("a", { href: canvas.toDataURL(), download: `${view.spec.name}-epoch-${view.box.dataset.epoch}.png` }).click();
}
