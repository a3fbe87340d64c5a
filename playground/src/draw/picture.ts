import { button, create } from "../page/elements";
import { keep, recall } from "../page/storage";
import type { Pen } from "../stage/pen";
import type { Stage } from "../stage/stage";

/** A larger picture is scaled down to this many pixels, so that the browser can keep it. */
const LONGEST_SIDE = 2048;

interface Placed {
  url: string;
  width: number;
  height: number;
}

/** A picture to trace over. Its corner is the origin and its pixel the unit, as in a game. */
export class Picture {
  #shown: (Placed & { image: HTMLImageElement }) | undefined;

  constructor(private readonly stage: Stage) {
    button("picture-remove").onclick = () => {
      keep("picture", undefined);
      return this.#show(undefined);
    };
    this.#show(recall<Placed>("picture", ({ url, width, height }) => ({ url, width, height })));
  }

  get bounds(): number[] | undefined {
    return this.#shown && [0, 0, this.#shown.width, this.#shown.height];
  }

  async open(file: File): Promise<void> {
    const source = URL.createObjectURL(file);
    const image = await decoded(source, file.name).finally(() => URL.revokeObjectURL(source));
    const { width, height } = image;
    const scale = Math.min(LONGEST_SIDE / Math.max(width, height), 1);
    const copy = create("canvas");
    copy.width = Math.ceil(width * scale);
    copy.height = Math.ceil(height * scale);
    copy.getContext("2d")?.drawImage(image, 0, 0, copy.width, copy.height);
    const placed = { url: copy.toDataURL("image/webp", 0.85), width, height };
    keep("picture", placed);
    await this.#show(placed);
  }

  paint({ context }: Pen): void {
    if (!this.#shown) return;
    context.globalAlpha = 0.75;
    context.drawImage(this.#shown.image, 0, 0, this.#shown.width, this.#shown.height);
    context.globalAlpha = 1;
  }

  async #show(placed: Placed | undefined): Promise<void> {
    button("picture-remove").disabled = !placed;
    this.#shown = placed && { ...placed, image: await decoded(placed.url, "The kept picture") };
    this.stage.fit();
  }
}

async function decoded(url: string, name: string): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { src: url });
  await image.decode().catch(() => {
    throw new Error(`${name}: this browser cannot read it as a picture`);
  });
  return image;
}
