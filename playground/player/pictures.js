// Saves a picture of a view, which only the browser can make. It is laid out as a slide, whatever the window.

import { make, save } from "./dom.js";
import { Layer } from "./layer.js";
import { write } from "./readout.js";
import { Space } from "./space.js";

// Laid out small and painted large, so that its words can be read from the back of a room.
const SLIDE = { width: 800, height: 450 };
const SHARPNESS = 2.4;
const MARGIN = 14;
const TEXT_STYLES = ["display", "flex-wrap", "align-items", "justify-content", "gap", "color", "font-size", "font-weight", "overflow-wrap"];
const SWATCH_STYLES = ["width", "height", "margin", "background", "border", "border-radius", "box-sizing", "transform", "vertical-align", "line-height"];

/** Answers the buttons that Python marks with `data-picture` and a view's name. @param {import("./stage.js").Stage} stage */
export function offerPictures(stage) {
  stage.root.addEventListener("click", ({ target }) => {
    const name = /** @type {Element} */ (target).closest("[data-picture]")?.getAttribute("data-picture");
    if (name) savePicture(stage, name);
  });
}

/** A view's title, the caption that Python marks with `data-caption`, its layers and its legend. @param {import("./stage.js").Stage} stage @param {string} name */
async function savePicture(stage, name) {
  const view = stage.views.get(name);
  if (!view || !stage.scene) return;
  const caption = stage.root.querySelector("[data-caption]");
  // The caption's epoch, since a costly chart may be a frame behind it.
  const epoch = Number(caption?.closest("[data-epoch]")?.getAttribute("data-epoch"));
  const [{ spec }, { card, accent }] = [view, stage.scene.palette];
  const width = SLIDE.width - 2 * MARGIN;
  const heading = make("div", { class: "lp-slide" }, make("b", {}, spec.title), make("span", {}, caption?.textContent ?? ""));
  const keys = make("div", { class: "lp-legend" });
  write(keys, spec.legend, epoch);
  const [head, legend] = await Promise.all([heading, keys].map((part) => pictureOf(part, stage.root, width)));
  const size = { width, height: SLIDE.height - 2 * MARGIN - head.height - legend.height };

  const canvas = make("canvas", { width: String(SLIDE.width * SHARPNESS), height: String(SLIDE.height * SHARPNESS) });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = card;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(SHARPNESS, SHARPNESS);
  pen.translate(MARGIN, MARGIN + head.height);
  pen.drawImage(head, 0, -head.height);
  pen.drawImage(legend, 0, size.height + MARGIN / 2);
  const layers = view.layers.map((layer) =>
    layer instanceof Space ? layer.paint(make("canvas"), epoch, size, SHARPNESS).canvas : redrawn(layer.spec, epoch, size),
  );
  for (const image of await Promise.all(layers)) pen.drawImage(image, 0, 0, size.width, size.height);
  if (spec.playhead) {
    const { margin, xaxis } = spec.layers[0].layout;
    pen.fillStyle = accent;
    pen.fillRect(margin.l + ((width - margin.l - margin.r) * epoch) / xaxis.range[1] - 1, margin.t, 2, size.height - margin.t - margin.b);
  }
  canvas.toBlob((png) => png && save(png, `${spec.name}-epoch-${epoch}.png`));
}

/** @param {LayerSpec} spec @param {number} epoch @param {Size} size */
async function redrawn(spec, epoch, size) {
  const layer = new Layer();
  layer.update(spec);
  layer.draw(epoch, size, false);
  const image = await decoded(await Plotly.toImage(layer.plot, { ...size, scale: SHARPNESS }));
  layer.purge();
  return image;
}

/** @param {string} src */
async function decoded(src) {
  const image = make("img", { src });
  await image.decode();
  return image;
}

/**
 * An image cannot reach the page's styles or fonts, so it is made from a copy that carries its own.
 * @param {HTMLElement} element @param {HTMLElement} styler where it stands for a moment, to be styled @param {number} width
 */
function pictureOf(element, styler, width) {
  const copy = styledCopy(styler.appendChild(element));
  element.remove();
  const box = make("div", { style: `display: flow-root; width: ${width}px; font: 15px/1.3 system-ui, sans-serif` }, copy);
  const height = document.body.appendChild(box).offsetHeight + 4;
  box.remove();
  const content = `<foreignObject width="100%" height="100%">${new XMLSerializer().serializeToString(box)}</foreignObject>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${content}</svg>`;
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
