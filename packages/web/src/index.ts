import { recordPaths } from "./path2d";

export { type DiscOptions, type SpriteOptions, drawSprites, fillDiscs } from "./batches";
export type { Renderer } from "./choice";
export { type ContextOptions, type EmberloopContext, type InitOptions, createContext, init } from "./create";
export type * from "./effects/description";
export type { Effect, EffectSource, Particles, PlayOptions, Preset } from "./effects/effect";
export { loadEffect, playEffect } from "./effects/lazy";
export type { PageEffect, PageOptions } from "./effects/overlay";
export type { AnyContext } from "./extras";
export { type BloomOptions, type WaveOptions, bloom, wave } from "./filters";
export { Layer } from "./layer";
export { type FrameStats, type Loop, type LoopOptions, startLoop } from "./loop";

// Now, and not in `init`, since paths are often made at the top of a module.
recordPaths();
