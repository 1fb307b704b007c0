import { LengthMetricsUnit } from "@kit.ArkUI";
import { decode } from "./decode";
import { Picture } from "./picture";
import { copyOf } from "./pixel-maps";
import { nameOf } from "./resources";
import { scaleOf } from "./units";

/** An image that never changes, which is the quickest kind to draw. */
export class ImageBitmap {
  /** @internal */
  picture: Picture | null = null;
  private readonly unitScale: number;

  /**
   * Reads it at once, from a path that the system's `ImageBitmap` takes, a `$rawfile`, an `app.media`
   * resource or a `PixelMap`. If that fails, the log says why, and it is empty.
   */
  constructor(source: string | Resource | PixelMap | Picture | null, unit?: LengthMetricsUnit) {
    this.unitScale = scaleOf(unit);
    if (source === null || source instanceof Picture) {
      this.picture = source as Picture | null;
      return;
    }
    const isFile = typeof source === "string" || (source as Resource)?.bundleName !== undefined;
    let decoded: PixelMap | undefined = undefined;
    try {
      decoded = isFile ? decode(source as string | Resource) : undefined;
      this.picture = copyOf(decoded ?? source as PixelMap);
    } catch (error) {
      const name = isFile ? nameOf(source as string | Resource).slice(0, 200) : "a PixelMap";
      console.error(`Emberloop: cannot make an ImageBitmap of ${name}: ${(error as Error).message}`);
    } finally {
      decoded?.release();
    }
  }

  /** In its unit. */
  get width(): number {
    return (this.picture?.pixels.width ?? 0) / this.unitScale;
  }

  /** In its unit. */
  get height(): number {
    return (this.picture?.pixels.height ?? 0) / this.unitScale;
  }

  /** Frees its pixels now, unless a pattern has them, and leaves it empty. */
  close(): void {
    if (this.picture?.isShared === false) this.picture.pixels.free();
    this.picture = null;
  }

  /** @internal As for `CanvasPath`. */
  toJSON(): object {
    return new Object();
  }
}
