// Saves the graph as a file that looks the same without the page's style sheet.

import interFont from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2";
import { assetUrl, download } from "./browser";

const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray", "opacity", "paint-order"];
const TEXT = ["font-family", "font-size", "font-weight", "text-anchor"];
const MARGIN = 16;
const PNG_SCALE = 2;

export async function exportPicture(drawing: SVGGElement, name: string): Promise<void> {
  const svg = standalone(drawing);
  svg.prepend(Object.assign(element("style", {}), { textContent: await fontFace() }));
  const markup = new XMLSerializer().serializeToString(svg);
  if (name.endsWith(".svg")) return download(name, markup);

  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(markup)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  download(name, await canvas.convertToBlob());
}

/** The page's own font, for which the boxes were sized, as a rule that needs no other file. */
async function fontFace(): Promise<string> {
  const font = await (await fetch(assetUrl(interFont))).blob();
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.addEventListener("loadend", resolve);
    reader.readAsDataURL(new Blob([font], { type: "font/woff2" }));
  });
  return `@font-face { font-family: Inter; font-weight: 400 700; src: url("${reader.result as string}") }`;
}

function standalone(drawing: SVGGElement): SVGElement {
  const picture = drawing.cloneNode(true) as SVGGElement;
  picture.removeAttribute("transform");
  const copies = picture.querySelectorAll("*");
  drawing.querySelectorAll("*").forEach((original, index) => {
    const style = getComputedStyle(original);
    for (const property of original.matches("text") ? [...PAINT, ...TEXT] : PAINT) {
      copies[index]?.setAttribute(property, style.getPropertyValue(property));
    }
  });

  const bounds = drawing.getBBox();
  const [x, y] = [bounds.x - MARGIN, bounds.y - MARGIN];
  const [width, height] = [bounds.width + 2 * MARGIN, bounds.height + 2 * MARGIN];
  const fill = getComputedStyle(drawing.ownerSVGElement ?? drawing).backgroundColor;
  const svg = element("svg", { width, height, viewBox: `${x} ${y} ${width} ${height}` });
  svg.append(element("rect", { x, y, width, height, fill }), picture);
  return svg;
}

function element(name: string, attributes: Record<string, string | number>): SVGElement {
  const created = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) created.setAttribute(key, `${value}`);
  return created;
}
