// An effect as an object. Its keys are those of the file format in camel case, with the same meanings:
// pixels, seconds and degrees, with y down and angles clockwise from +x.

/** One value, or two for each particle to draw its own between. */
export type NumberRange = number | [least: number, most: number];
/** In a 3D effect it may have a z. */
export type Point = [x: number, y: number, z?: number];
/** Any CSS colour, or channels from 0 to 1, each of which is 1 if it is left out. */
export type ParticleColor = string | { r?: NumberRange; g?: NumberRange; b?: NumberRange; a?: NumberRange };
/** How a curve goes from one value to the next. */
export type Ease = "linear" | "step" | `${"sine" | "quad" | "cubic" | "quart" | "expo" | "circ" | "back" | "elastic" | "bounce"}-${"in" | "out" | "in-out"}`;
/** Values from birth to death, evenly spaced unless `at` gives each its place from 0 to 1. */
export type Curve<Value = NumberRange> = Value[] | { values: Value[]; at?: number[]; ease?: Ease | Ease[] };
/** Where a list is taken, one alone will do. */
export type OneOrMany<Item> = Item | Item[];
/** A rectangle. */
export type Box = [x: number, y: number, width: number, height: number];
/** A circle. */
export type Circle = [x: number, y: number, radius: number];

/** Where particles are born. */
export type EmitterShape =
  | "point"
  | { circle: number }
  | { ring: NumberRange }
  | { rect: [width: number, height: number] }
  | { line: Point[] }
  | { lines: Point[][] }
  | { cone: number; length?: number }
  | { sphere: NumberRange }
  | { box: [width: number, height: number, depth: number] };

/** Particles that are born at once. */
export interface Burst {
  count: NumberRange;
  /** Seconds into the cycle. */
  at?: number;
  /** Seconds between repeats, and the most firings in a cycle. */
  every?: number;
  times?: number;
  /** Degrees from each particle's direction to the next one's. */
  spacing?: number;
}

/** What any force can have. */
export interface ForceReach {
  /** From the effect's position. */
  center?: Point;
  /** It fades from full strength at the centre to nothing here. */
  radius?: number;
  region?: { rect: Box } | { circle: Circle };
  name?: string;
}

/** A force's main value alone, or its settings, or a list of those. */
export type Force<Main, Settings> = Main | OneOrMany<Settings & ForceReach>;

/** Accelerations are in pixels a second squared. */
export interface Forces {
  gravity?: Force<Point, { acceleration: Point }>;
  wind?: Force<Point, { acceleration: Point; gust?: number }>;
  /** Speed falls by a factor of e every 1/`rate` seconds. */
  drag?: Force<number, { rate: number }>;
  vortex?: Force<number, { strength: number; axis?: Point }>;
  attract?: Force<number, { strength: number }>;
  repel?: Force<number, { strength: number }>;
  /** Away from where the emitter was at the particle's birth, and a quarter turn from that. */
  radial?: Force<NumberRange, { strength: NumberRange }>;
  tangential?: Force<NumberRange, { strength: NumberRange; axis?: Point }>;
  /** Degrees a second around the centre. */
  orbit?: Force<NumberRange, { speed: NumberRange; distance?: Curve; leftBehind?: boolean; axis?: Point }>;
  turbulence?: Force<number, { strength: number; size?: number; frequency?: number }>;
  speedLimit?: Force<number, { speed: number }>;
}

/** Lets particles set off another emitter. */
export interface Spawn {
  /** That emitter's name. */
  emitter: string;
  on?: "birth" | "death" | "collision";
  /** In place of `on`: children a second, all through the parent's life. */
  rate?: number;
  count?: NumberRange;
  chance?: number;
  inheritVelocity?: number;
  inheritColor?: boolean;
}

/** A particle's picture. A texture is an image's path from the page, or such as `"builtin:star"`. */
export interface ParticleSprite {
  texture?: string;
  grid?: [columns: number, rows: number];
  frames?: (Box | string | { texture?: string; rect?: Box; rotated?: boolean; trim?: Box })[];
  play?: "life" | "pick" | "loop" | "loop-from-random" | "once";
  fps?: number;
  fit?: "width" | "square" | "scale";
}

/** One kind of particle. */
export interface EmitterDescription {
  name?: string;
  /** Births past this are dropped. It is 100,000 by default. */
  maxParticles?: number;
  /** Local particles move, turn and scale with the effect. */
  space?: "world" | "local";
  ids?: boolean;

  /** Particles a second, and for each pixel that the effect moves. */
  rate?: number;
  rateByDistance?: number;
  burst?: NumberRange | OneOrMany<Burst>;
  /** Emits whatever it takes to stay at `maxParticles`. */
  refill?: boolean;
  chance?: number;
  /** Seconds before the first cycle, in a cycle, and between cycles. */
  delay?: number;
  duration?: number;
  pause?: number;
  loop?: boolean;

  shape?: EmitterShape;
  offset?: Point;
  denseCenter?: boolean;

  /** Seconds. */
  lifetime?: NumberRange;
  /** Pixels a second. */
  speed?: NumberRange;
  /** Degrees: -90 is up. It is every way by default. */
  direction?: NumberRange;
  outward?: boolean;
  elevation?: NumberRange;
  inheritVelocity?: number;
  /** The width in pixels. */
  size?: NumberRange;
  /** A colour, or a list to pick from. */
  color?: OneOrMany<ParticleColor>;
  alpha?: NumberRange;
  /** Degrees, degrees a second, and degrees a second squared. */
  rotation?: NumberRange;
  spin?: NumberRange;
  spinAcceleration?: number;

  /** Seconds in which opacity rises and falls. */
  fadeIn?: number;
  fadeOut?: number;
  /** Each multiplies that value. */
  sizeOverLife?: Curve;
  alphaOverLife?: Curve;
  speedOverLife?: Curve;
  spinOverLife?: Curve;
  colorOverLife?: Curve<ParticleColor>;
  overshootColors?: boolean;
  /** Degrees added to the rotation. */
  rotationOverLife?: Curve;
  weave?: { length: number; offset: Curve };

  look?: "disc" | "glow" | "quad" | "hidden";
  sprite?: OneOrMany<string | ParticleSprite>;
  spritesInTurn?: boolean;
  blend?: "normal" | "additive" | "multiply" | "screen";
  sort?: "none" | "y" | "depth" | "oldest" | "youngest";
  align?: "none" | "launch" | "velocity";
  /** Adds a streak of this many seconds of flight. */
  stretch?: number;
  aspect?: number;
  /** Degrees a second of flipping over like paper. */
  tumble?: NumberRange;
  /** A ribbon over this many seconds of flight. */
  trail?: number | { length: number; width?: Curve; color?: Curve<ParticleColor> };

  forces?: Forces;
  collision?: { bounce?: number; friction?: number; die?: boolean; radius?: number };
  spawn?: OneOrMany<Spawn>;
}

/** A shape for particles to hit, measured from the effect's position. */
export type ColliderDescription = ({ line: Point[] } | { rect: Box } | { circle: Circle } | { polygon: Point[] }) & { rounded?: number; tag?: number };

/** A whole effect. */
export interface EffectDescription {
  /** They are drawn in order, the last on top. */
  emitter: OneOrMany<EmitterDescription>;
  /** Forces on every emitter. */
  forces?: Forces;
  collider?: OneOrMany<ColliderDescription>;
  /** Seconds already simulated when it starts. */
  prewarm?: number;
  /** Makes it 3D. The angles are degrees. */
  camera?: { distance?: number; yaw?: number; pitch?: number };
}
