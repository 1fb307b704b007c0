import { recordPaths } from "./path2d";

export type { DiscOptions, SpriteOptions } from "../../canvas/src/batches";
export type { FrameStats, Loop, LoopOptions } from "../../canvas/src/loop";
export type { BloomOptions, WaveOptions } from "../../canvas/src/passes";
export type { PlayOptions } from "../../canvas/src/playback";
export { drawSprites, fillDiscs, fillGlows } from "./batches";
export type { Renderer } from "./choice";
export { type ContextOptions, type EmberloopContext, type InitOptions, createContext, init } from "./create";
export type { ConvertedEffect } from "./effects/convert";
export type * from "./effects/description";
export type { Effect, EffectSource, ParticleSystem, Preset } from "./effects/effect";
export type { LoadOptions } from "./effects/files";
export { type PageEffect, type PageOptions, convertEffect, loadEffect, loadPresets, playEffect } from "./effects/lazy";
export { Particles } from "./effects/particles";
export type * from "./effects/values";
export type { AnyContext } from "./extras";
export { bloom, wave } from "./filters";
export { Layer } from "./layer";
export { startLoop } from "./loop";

// Now, and not in `init`, since paths are often made at the top of a module.
recordPaths();
