// An effect as an object. Its keys are those of the file format in camel case.
// Written by `cargo xtask schema` from crates/emberloop-particles/schema. Edit that.

import type { Curve, NumberRange, OneOrMany, ParticleColor, Point } from "./values";

/** Particles that are born at once. */
export interface Burst {
  /** Particles in each firing. 0–1.6e7. */
  count: NumberRange;
  /** Its time in the cycle. 0–3600 s. Default: 0. */
  at?: number;
  /** Between repeats. Without it, it fires once. 0.001–3600 s. */
  every?: number;
  /** The most firings in a cycle. 0–1e7. */
  times?: number;
  /** From each particle's direction to the next one's, starting from `direction` or 0. ±1e6°. Default: 0. */
  spacing?: number;
}

/** It looks at the effect's position. */
export interface ParticleCamera {
  /** Particles this far away keep their size, and those within a tenth of it are not drawn. 0.001–1e6 px. Default: 600. */
  distance?: number;
  /** How far it has circled to the right. ±1e6°. Default: 0. */
  yaw?: number;
  /** How far it has risen to look down. ±1e6°. Default: 0. */
  pitch?: number;
}

/** A shape for particles to hit, measured from the effect's position. */
export type ColliderDescription = ({
  /** Two or more points. It stops particles from both sides. ±1e7 px. */
  line: Point[];
} | {
  /** A solid. px. */
  rect: [x: number, y: number, width: number, height: number];
} | {
  /** A solid. px. */
  circle: [x: number, y: number, radius: number];
} | {
  /** A solid of three or more points. ±1e7 px. */
  polygon: Point[];
}) & {
  /** Added all round. 0–1e6 px. Default: 0. */
  rounded?: number;
  /** Reported to the game with each impact. Default: 0. */
  tag?: number;
};

/** What a particle does when it hits a collider. */
export interface Collision {
  /** The share of its speed into the surface that it rebounds with. 0–1. Default: 0. */
  bounce?: number;
  /** The coefficient: 1 holds on a slope of 45°. 0–10000. Default: 0. */
  friction?: number;
  /** It dies where it hits. Default: false. */
  die?: boolean;
  /** How far its centre stays from surfaces. 0–1e6 px. Default: 0. */
  radius?: number;
}

/** The settings of a drag force. */
export interface DragForce extends ForceReach {
  /** Speed falls by a factor of e every 1/`rate` seconds. 0–1000 /s. */
  rate: number;
}

/** A whole effect. */
export interface EffectDescription {
  /** Time already simulated when it starts. 0–600 s. Default: 0. */
  prewarm?: number;
  /** A Rust game simulates it in compute shaders. Default: false. */
  gpu?: boolean;
  /** Gives particles a depth, and draws them in perspective. */
  camera?: ParticleCamera;
  /** Forces on every emitter. */
  forces?: Forces;
  /** Shapes for particles to hit. */
  collider?: OneOrMany<ColliderDescription>;
  /** Drawn in order, the last on top. */
  emitter: OneOrMany<EmitterDescription>;
}

/** One kind of particle. */
export interface EmitterDescription {
  /** What sub-emitters and the game call it. */
  name?: string;
  /** Births past this are dropped and counted. Memory is taken only as needed. 0–1.6e7. Default: 100000. */
  maxParticles?: number;
  /** Local particles move, turn and scale with the effect, as do its forces and colliders for them. Default: "world". */
  space?: "world" | "local";
  /** Gives each particle an id that the game can follow. Default: false. */
  ids?: boolean;
  /** Steady births. The first comes after one interval. 0–1e7 /s. Default: 0. */
  rate?: number;
  /** Births as the effect moves. 0–1000 /px. Default: 0. */
  rateByDistance?: number;
  /** Particles that are born at once. */
  burst?: NumberRange | OneOrMany<Burst>;
  /** Emits whatever it takes to stay at `maxParticles`. Default: false. */
  refill?: boolean;
  /** The share of births that happen. 0–1. Default: 1. */
  chance?: number;
  /** Before the first cycle. 0–3600 s. Default: 0. */
  delay?: number;
  /** Of a cycle. Without it, emission never ends. 0.001–3600 s. */
  duration?: number;
  /** Repeats the cycle. Default: false. */
  loop?: boolean;
  /** Between cycles. 0–3600 s. Default: 0. */
  pause?: number;
  /** A draw below 0 uses up a birth and shows nothing. ±3600 s. Default: 1. */
  lifetime?: NumberRange;
  /** A negative one flies backward. ±1e6 px/s. Default: 0. */
  speed?: NumberRange;
  /** The angle, or its spread: -90 is up. Without it, they fly every way. ±1e6°. */
  direction?: NumberRange;
  /** The width. 0–1e6 px. Default: 8. */
  size?: NumberRange;
  /** Each particle picks one. Default: "white". */
  color?: OneOrMany<ParticleColor>;
  /** Where particles are born. Default: "point". */
  shape?: EmitterShape;
  /** The emitter's place, from the effect's position. ±1e7 px. Default: [0, 0]. */
  offset?: Point;
  /** Makes every radius equally likely, which crowds the centre. Default: false. */
  denseCenter?: boolean;
  /** Flies away from the shape's centre, turned by any `direction`. On a ring, a burst with a `spacing` is set round it in order. Default: false. */
  outward?: boolean;
  /** In 3D, the angle into the screen. ±1e6°. */
  elevation?: NumberRange;
  /** The share of the effect's own velocity that is added. ±10000. Default: 0. */
  inheritVelocity?: number;
  /** 0 is clear. 0–1. Default: 1. */
  alpha?: NumberRange;
  /** Clockwise. ±1e6°. Default: 0. */
  rotation?: NumberRange;
  /** It does not steer. ±1e6°/s. Default: 0. */
  spin?: NumberRange;
  /** How fast the spin changes. ±1e6°/s². Default: 0. */
  spinAcceleration?: number;
  /** The born phase, in which opacity rises. 0–3600 s. Default: 0. */
  fadeIn?: number;
  /** The dying phase, in which opacity falls. 0–3600 s. Default: 0. */
  fadeOut?: number;
  /** Multiplies the size. 0–10000. */
  sizeOverLife?: Curve;
  /** Multiplies the colour. */
  colorOverLife?: Curve<ParticleColor>;
  /** Multiplies the opacity. 0–10000. */
  alphaOverLife?: Curve;
  /** Multiplies the speed. ±10000. */
  speedOverLife?: Curve;
  /** Multiplies the spin. ±10000. */
  spinOverLife?: Curve;
  /** Added to the rotation. ±1e6°. */
  rotationOverLife?: Curve;
  /** Clamps the gradient's channels as they are shown, so one that starts past 1 stays full for a while. Default: false. */
  overshootColors?: boolean;
  /** Sways from side to side in flight. */
  weave?: Weave;
  /** Hidden particles only leave trails or spawn others. Default: "disc". */
  look?: "disc" | "glow" | "quad" | "hidden";
  /** Pictures, of which each particle picks one. */
  sprite?: OneOrMany<string | ParticleSprite>;
  /** Particles take them one after another, and not at random. Default: false. */
  spritesInTurn?: boolean;
  /** Additive suits light and fire. Default: "normal". */
  blend?: "normal" | "additive" | "multiply" | "screen";
  /** By y the lowest is on top, and by depth the nearest; neighbouring emitters that share either are sorted together. With none, the order changes as particles die. Default: "none". */
  sort?: "none" | "y" | "depth" | "oldest" | "youngest";
  /** Turns the right side that way, before `rotation`. Default: "none". */
  align?: "none" | "launch" | "velocity";
  /** Aligns to the velocity, and adds a streak of this much flight. 0–3600 s. Default: 0. */
  stretch?: number;
  /** Multiplies the height. 0–10000. Default: 1. */
  aspect?: number;
  /** Flips over like paper. ±1e6°/s. Default: 0. */
  tumble?: NumberRange;
  /** On this emitter's particles alone. */
  forces?: Forces;
  /** A ribbon behind each particle. */
  trail?: number | Trail;
  /** Without it, particles hit nothing. */
  collision?: Collision;
  /** Lets particles set off another emitter. */
  spawn?: OneOrMany<Spawn>;
}

/** Each kind is its main value alone, its settings, or a list of those. */
export interface Forces {
  /** Accelerates. */
  gravity?: Point | OneOrMany<GravityForce>;
  /** Accelerates, in gusts. */
  wind?: Point | OneOrMany<WindForce>;
  /** Slows. */
  drag?: number | OneOrMany<DragForce>;
  /** Accelerates clockwise around the centre. */
  vortex?: number | OneOrMany<VortexForce>;
  /** Accelerates toward the centre. */
  attract?: number | OneOrMany<PullForce>;
  /** Accelerates away from the centre. */
  repel?: number | OneOrMany<PullForce>;
  /** Accelerates away from where the emitter was at the particle's birth. */
  radial?: NumberRange | OneOrMany<RadialForce>;
  /** The same as `radial`, a quarter turn clockwise. */
  tangential?: NumberRange | OneOrMany<TangentialForce>;
  /** Carries particles and their velocity clockwise around the centre. */
  orbit?: NumberRange | OneOrMany<OrbitForce>;
  /** Swirling noise. */
  turbulence?: number | OneOrMany<TurbulenceForce>;
  /** Caps the speed. */
  speedLimit?: number | OneOrMany<SpeedLimitForce>;
}

/** One picture of a sprite. */
export interface ParticleFrame {
  /** In place of the sprite's. */
  texture?: string;
  /** The area as it lies in the atlas. Without it, the whole texture. px. */
  rect?: [x: number, y: number, width: number, height: number];
  /** The atlas holds it a quarter turn clockwise. Default: false. */
  rotated?: boolean;
  /** Where the upright piece's top left corner goes, and the size of the untrimmed frame. px. */
  trim?: [x: number, y: number, width: number, height: number];
}

/** The settings of a gravity force. */
export interface GravityForce extends ForceReach {
  /** y points down. ±1e6 px/s². */
  acceleration: Point;
}

/** The settings of an orbit force. */
export interface OrbitForce extends ForceReach {
  /** Clockwise. ±1e6°/s. */
  speed: NumberRange;
  /** The orbit alone then places each particle: this far from the centre, starting on the side of its `direction`. ±1e6 px. */
  distance?: Curve;
  /** Each circles where its emitter was at its birth. Default: false. */
  leftBehind?: boolean;
  /** In 3D, the line that it turns about. Default: [0, 0, 1]. */
  axis?: Point;
}

/** A force toward or away from a centre. */
export interface PullForce extends ForceReach {
  /** A negative one reverses it. ±1e6 px/s². */
  strength: number;
}

/** The settings of a radial force. */
export interface RadialForce extends ForceReach {
  /** A negative one reverses it. ±1e6 px/s². */
  strength: NumberRange;
}

/** What any force can have. */
export interface ForceReach {
  /** From the effect's position. ±1e7 px. Default: [0, 0]. */
  center?: Point;
  /** It fades evenly from full strength at the centre to nothing here. 0.001–1e6 px. */
  radius?: number;
  /** It acts only within this. */
  region?: ForceRegion;
  /** For the game to replace or remove it. Without it, its kind. */
  name?: string;
}

/** Where a force acts. */
export type ForceRegion = ({
  /** From the effect's position. px. */
  rect: [x: number, y: number, width: number, height: number];
} | {
  /** From the effect's position. px. */
  circle: [x: number, y: number, radius: number];
});

/** Where particles are born. */
export type EmitterShape = "point" | ({
  /** The radius of a disc, filled evenly. 0–1e6 px. */
  circle: number;
} | {
  /** A circle's edge, or the band between two. 0–1e6 px. */
  ring: NumberRange;
} | {
  /** It is centred. 0–1e6 px. */
  rect: [width: number, height: number];
} | {
  /** Through two or more points, evenly by length. ±1e7 px. */
  line: Point[];
} | {
  /** Several such lines. ±1e7 px. */
  lines: Point[][];
} | {
  /** Its opening. Particles fly away from its tip. It points along `direction`, or up. 0–360°. */
  cone: number;
} | {
  /** In 3D, a ball, or the shell between two spheres, evenly by volume. 0–1e6 px. */
  sphere: NumberRange;
} | {
  /** In 3D. It is centred. 0–1e6 px. */
  box: [width: number, height: number, depth: number];
}) & {
  /** How far from the tip particles are born. 0–1e6 px. Default: 0. */
  length?: number;
};

/** Lets particles set off another emitter. */
export type Spawn = ({
  /** At a collision, the child's up points away from the surface. */
  on: "birth" | "death" | "collision";
} | {
  /** In place of `on`: children all through the parent's life. 0–1e7 /s. */
  rate: number;
}) & {
  /** The name of the one whose particles are born. */
  emitter: string;
  /** Children at each event. 0–1.6e7. Default: 1. */
  count?: NumberRange;
  /** The share of parents that set it off. 0–1. Default: 1. */
  chance?: number;
  /** The share of the parent's velocity that is added. ±10000. Default: 0. */
  inheritVelocity?: number;
  /** Multiplies the child's colour, but not its alpha, by the parent's. Default: false. */
  inheritColor?: boolean;
};

/** A cap on speed. */
export interface SpeedLimitForce extends ForceReach {
  /** The most. 0–1e6 px/s. */
  speed: number;
}

/** A particle's picture. */
export interface ParticleSprite {
  /** An image file, or a built-in one. It is required unless every frame names its own. */
  texture?: string;
  /** Cuts it into equal frames. */
  grid?: [columns: number, rows: number];
  /** Pieces of an atlas, or several images. */
  frames?: (string | [x: number, y: number, width: number, height: number] | ParticleFrame)[];
  /** Once from birth to death, one random frame, or at `fps`. Default: "life". */
  play?: "life" | "pick" | "loop" | "loop-from-random" | "once";
  /** The last three ways to play need it. With no `play`, it loops. 0–1000 /s. */
  fps?: number;
  /** What `size` measures: the width, a square's side, or a scale of the frame's own size. Default: "width". */
  fit?: "width" | "square" | "scale";
}

/** The settings of a tangential force. */
export interface TangentialForce extends ForceReach {
  /** A negative one reverses it. ±1e6 px/s². */
  strength: NumberRange;
  /** In 3D, the line that it turns about. Default: [0, 0, 1]. */
  axis?: Point;
}

/** A ribbon behind a particle. */
export interface Trail {
  /** The flight that it covers. 0.001–3600 s. */
  length: number;
  /** From head to tail. It multiplies the particle's size. 0–10000. Default: [1, 0]. */
  width?: Curve;
  /** From head to tail. It multiplies the particle's colour. Default: ["white", "#ffffff00"]. */
  color?: Curve<ParticleColor>;
}

/** The settings of a turbulence force. */
export interface TurbulenceForce extends ForceReach {
  /** The typical acceleration. ±1e6 px/s². */
  strength: number;
  /** The width of a swirl. 0.001–1e6 px. Default: 60. */
  size?: number;
  /** How often the swirls change. 0–1000 /s. Default: 0.5. */
  frequency?: number;
}

/** The settings of a vortex force. */
export interface VortexForce extends ForceReach {
  /** A negative one reverses it. ±1e6 px/s². */
  strength: number;
  /** In 3D, the line that it turns about. Default: [0, 0, 1]. */
  axis?: Point;
}

/** A sway from side to side. */
export interface Weave {
  /** The distance flown before it repeats. 0.001–1e6 px. */
  length: number;
  /** To the right of the launch direction. ±1e6 px. */
  offset: Curve;
}

/** The settings of a wind force. */
export interface WindForce extends ForceReach {
  /** y points down. ±1e6 px/s². */
  acceleration: Point;
  /** It swells and drops by up to this many times its strength. 0–10000. Default: 0. */
  gust?: number;
}
