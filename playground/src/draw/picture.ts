import { create } from "../page/elements";
import type { Pen } from "../stage/pen";

/** A larger picture is scaled down to this many pixels, so that the browser can keep it. */
const LONGEST_SIDE = 2048;

/** A picture to trace over. Its corner is the origin and its pixel the unit, as in a game. */
export interface Placed {
  url: string;
  width: number;
  height: number;
}

export async function readPicture(file: File): Promise<Placed> {
  const src = URL.createObjectURL(file.type === "image/svg+xml" ? await sized(file) : file);
  const image = Object.assign(new Image(), { src });
  try {
    await image.decode();
  } catch {
    throw new Error(`${file.name}: this browser cannot read it as a picture`);
  } finally {
    URL.revokeObjectURL(src);
  }
  const { width, height } = image;
  const scale = Math.min(LONGEST_SIDE / Math.max(width, height), 1);
  const copy = create("canvas");
  copy.width = Math.ceil(width * scale);
  copy.height = Math.ceil(height * scale);
  copy.getContext("2d")?.drawImage(image, 0, 0, copy.width, copy.height);
  return { url: copy.toDataURL("image/webp", 0.85), width, height };
}

/** An SVG without a size of its own gets that of its viewBox, where a browser would make one up. */
async function sized(file: File): Promise<Blob> {
  const svg = new DOMParser().parseFromString(await file.text(), "image/svg+xml").documentElement;
  const hasSize = ["width", "height"].some((side) =>
    /^[\d.]+[a-z]*$/.test(svg.getAttribute(side) ?? ""),
  );
  const box = svg instanceof SVGSVGElement ? svg.viewBox.baseVal : undefined;
  if (hasSize || !box?.width) return file;
  svg.setAttribute("width", `${box.width}`);
  svg.setAttribute("height", `${box.height}`);
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: file.type });
}

/** Paints a picture as soon as the browser has decoded it. */
export class Underlay {
  readonly #image = new Image();

  constructor(repaint: () => void) {
    this.#image.onload = repaint;
  }

  paint({ context }: Pen, { url, width, height }: Placed, yUp: boolean): void {
    if (this.#image.src !== url) this.#image.src = url;
    if (!this.#image.complete || this.#image.naturalWidth === 0) return;
    context.save();
    context.globalAlpha = 0.75;
    if (yUp) context.transform(1, 0, 0, -1, 0, height);
    context.drawImage(this.#image, 0, 0, width, height);
    context.restore();
  }
}
