// Saves a picture of a view, which only the browser can make.

import { make, save } from "./dom.js";
import { Space } from "./space.js";

const SHARPNESS = 2;
const MARGIN = 10;
const TEXT_STYLES = ["display", "flex-wrap", "gap", "color", "font-size", "font-weight", "overflow-wrap"];
const SWATCH_STYLES = ["width", "height", "margin", "background", "border", "border-radius", "box-sizing", "transform", "vertical-align", "line-height"];

/** Answers the buttons that Python marks with `data-picture` and a view's name. @param {import("./stage.js").Stage} stage */
export function offerPictures(stage) {
  stage.root.addEventListener("click", ({ target }) => {
    const name = /** @type {Element} */ (target).closest("[data-picture]")?.getAttribute("data-picture");
    if (name) savePicture(stage, name);
  });
}

/** A view as it is on screen: its title, its layers with any playhead, and its legend. @param {import("./stage.js").Stage} stage @param {string} name */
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
  for (const layer of view.layers) {
    const image =
      layer instanceof Space
        ? layer.paint(make("canvas"), Number(view.box.dataset.epoch), { width, height }, SHARPNESS).canvas
        : await decoded(await Plotly.toImage(layer.plot, { width, height, scale: SHARPNESS }));
    pen.drawImage(image, 0, 0, width, height);
  }
  const playhead = view.chart.querySelector(".lp-playhead i")?.getBoundingClientRect();
  if (playhead?.height) {
    pen.fillStyle = accent;
    pen.fillRect(playhead.left - left, playhead.top - view.chart.getBoundingClientRect().top, 2, playhead.height);
  }
  canvas.toBlob((png) => png && save(png, `${view.spec.name}-epoch-${view.box.dataset.epoch}.png`));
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
