// What the calls that go beyond Canvas have in common.

import { Part } from "../../canvas/src/state";
import { WebContext } from "./context";
import { type EmberloopContext, createContext } from "./create";
import { engine } from "./engine";
import { newCanvas } from "./native";
import type { Surface } from "./surface";

/** Any 2D context: ours, or the browser's. */
export type AnyContext = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export function checkContext(caller: string, context: AnyContext): void {
  if (typeof (context as AnyContext | undefined)?.getTransform !== "function") throw new TypeError(`${caller} needs a 2D context, not ${String(context)}`);
}

/** The surface of a context, with these parts of its state sent, if the engine is to draw on it. */
export function recordOn(context: AnyContext, parts: number): Surface | undefined {
  const surface = WebContext.surfaceOf(context);
  engine.tidy();
  return surface?.record(parts) ? surface : undefined;
}

let side: EmberloopContext | undefined;

/** Has the engine draw on a blank canvas of the size of `context`'s, and then the browser copy that. */
export function drawAside(context: AnyContext, operator: string, draw: (surface: Surface, side: EmberloopContext) => void): void {
  const { width, height } = context.canvas;
  if (engine.player === null || width * height === 0) return;
  if (side === undefined || side.renderer === "browser") side = createContext(newCanvas(width, height), { renderer: "cpu" });
  if (side.canvas.width === width && side.canvas.height === height) side.reset();
  else Object.assign(side.canvas, { width, height });
  const surface = recordOn(side, Part.ForImages);
  if (surface === undefined) return;
  draw(surface, side);
  context.save();
  context.resetTransform();
  Object.assign(context, { globalAlpha: 1, globalCompositeOperation: operator, shadowColor: "transparent", filter: "none" });
  context.drawImage(side.canvas, 0, 0);
  context.restore();
}
