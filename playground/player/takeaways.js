// The two things to take away that only the browser can make: a link on the clipboard, and a picture of a view.

import { make } from "./dom.js";
import { sceneOf } from "./swap.js";

const SHARPNESS = 2;
const MARGIN = 10;
const TEXT_STYLES = ["display", "flex-wrap", "gap", "color", "font-size", "font-weight", "overflow-wrap"];
const SWATCH_STYLES = ["width", "height", "margin", "background", "border", "border-radius", "box-sizing", "transform", "vertical-align", "line-height"];

/** Answers buttons that Python marks `data-copy` (a query string) or `data-picture` (a view). @param {import("./stage.js").Stage} stage */
export function takeaways(stage) {
  // Opening Share copies at once, as soon as its button holds a new link. The panel may not be in the page yet.
  const share = stage.panel("share");
  new MutationObserver(() => {
    const button = share.querySelector("[data-copy]:only-child");
    if (button instanceof HTMLElement && !stage.clock.playing) copyLink(stage, button);
  }).observe(share, { childList: true, subtree: true });

  addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest?.(".lp [data-copy], .lp [data-picture]");
    if (!(button instanceof HTMLElement)) return;
    if (button.dataset.picture) savePicture(stage, button.dataset.picture);
    else copyLink(stage, button);
  });
}

/** @param {import("./stage.js").Stage} stage @param {HTMLElement} button */
async function copyLink({ scene }, button) {
  if (!scene) return;
  const link = `${location.origin}${location.pathname}?${button.dataset.copy}`;
  const field = make("input", { readonly: "", value: link, "aria-label": scene.words.link });
  button.nextElementSibling?.remove();
  button.after(field);
  // The clipboard is closed to pages served over plain HTTP, so the link is also there to be copied by hand.
  field.onfocus = () => field.select();
  field.select();
  await navigator.clipboard?.writeText(link).then(() => (button.textContent = scene.words.copied), () => {});
}

/** A view as it is on screen: its title, its layers with any playhead, and its legend. @param {import("./stage.js").Stage} stage @param {string} name the panel and the view */
async function savePicture(stage, name) {
  const view = stage.views.get(name);
  if (!view || !stage.scene) return;
  const { left, width, height } = view.chart.getBoundingClientRect();
  const { card, accent } = stage.scene.palette;
  const [title, legend] = await Promise.all(["h2", ".lp-legend"].map((part) => pictureOf(view.box.querySelector(part), width)));
  const size = [width, title.height + height + legend.height].map((side) => String(Math.ceil(SHARPNESS * (side + 2 * MARGIN))));
  const canvas = make("canvas", { width: size[0], height: size[1] });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = card;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(SHARPNESS, SHARPNESS);
  pen.translate(MARGIN, MARGIN + title.height);
  pen.drawImage(title, 0, -title.height);
  pen.drawImage(legend, 0, height);
  for (const { plot } of view.layers.filter((layer) => !layer.broken)) {
    const glplot = sceneOf(plot)?.glplot;
    if (glplot) {
      // From the live canvas: Plotly.toImage would set up WebGL afresh, which takes over a second without a graphics card.
      const usual = glplot.pixelRatio;
      glplot.pixelRatio = SHARPNESS;
      glplot.redraw();
      pen.drawImage(glplot.canvas, 0, 0, width, height);
      glplot.pixelRatio = usual;
    } else pen.drawImage(await decoded(await Plotly.toImage(plot, { width, height, scale: SHARPNESS })), 0, 0, width, height);
  }
  const playhead = view.chart.querySelector(".lp-playhead i")?.getBoundingClientRect();
  if (playhead?.height) {
    pen.fillStyle = accent;
    pen.fillRect(playhead.left - left, playhead.top - view.chart.getBoundingClientRect().top, 2, playhead.height);
  }
  make("a", { href: canvas.toDataURL(), download: `${view.spec.name}-epoch-${view.box.dataset.epoch}.png` }).click();
}

/** @param {string} src */
async function decoded(src) {
  const image = make("img", { src });
  await image.decode();
  return image;
}

/** An image cannot reach the page's styles or fonts, so it is made from a copy that carries its own. @param {Element | null} element @param {number} width */
function pictureOf(element, width) {
  const box = make("div", { style: `display: flow-root; width: ${width}px; font-family: system-ui, sans-serif` }, element ? styledCopy(element) : "");
  const height = document.body.appendChild(box).offsetHeight + 4;
  box.remove();
  const content = `<foreignObject width="100%" height="100%">${new XMLSerializer().serializeToString(box)}</foreignObject>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${Math.ceil(width)}" height="${height}">${content}</svg>`;
  return decoded(`data:image/svg+xml,${encodeURIComponent(svg)}`);
}

/** @param {Node} node @returns {Node | string} */
function styledCopy(node) {
  if (!(node instanceof Element)) return (node.textContent ?? "").replace(/[^\t\n\x20-\ufffd]/g, ""); // all that XML allows
  if (node.matches(".lp-overlay")) return "";
  const style = getComputedStyle(node);
  const names = [...TEXT_STYLES, ...(node.matches("i") ? SWATCH_STYLES : [])];
  const glyph = getComputedStyle(node, "::before").content.match(/^"(.*)"$/)?.[1] ?? "";
  const inline = names.map((name) => `${name}: ${style.getPropertyValue(name)}`).join(";");
  return make("span", { style: inline }, glyph, ...[...node.childNodes].map(styledCopy));
}
