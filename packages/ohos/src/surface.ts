// One context's pixels and state, behind the methods that scripts see.

import { Context } from "../../canvas/src/context";
import { Matrix } from "../../canvas/src/matrix";
import { Path } from "../../canvas/src/path";
import { Clip, DEFAULT_SETTINGS, Part, Setting } from "../../canvas/src/state";
import { PLATFORM } from "./color";
import { FrameMember, engine } from "./engine";
import { DEFAULT_FONT } from "./font";
import { Picture, Pixels, checkSize } from "./picture";
import { ScaledRecorder } from "./recorder";

/** Each has the pixels of a whole canvas. Further ones are counted, so that they still pair up. */
const MOST_LAYERS: number = 16;

const SETTINGS: string[] = DEFAULT_SETTINGS.slice();
SETTINGS[Setting.Font] = DEFAULT_FONT;
SETTINGS[Setting.TextAlign] = "left";

/** What `saveLayer` began, and what it is to be drawn with. */
class OpenLayer {
  readonly picture: Picture;
  readonly matrix: Matrix = new Matrix();
  readonly operator: number;
  readonly clip: Clip | null;

  constructor(below: Pixels, context: Context) {
    this.picture = new Picture(true, below.width, below.height);
    this.matrix.setTo(context.state);
    this.operator = context.state.operator;
    this.clip = context.state.clip;
  }
}

export class Surface {
  readonly context: Context = new Context(PLATFORM);
  /** ArkUI transforms a path when it is drawn, and not as it is built. */
  readonly path: Path = new Path(true, 64);
  readonly recorder: ScaledRecorder = new ScaledRecorder(this.context, engine.commands);
  /** In pixels. */
  width: number = 0;
  height: number = 0;
  /** No rectangle of less area than this, in its units, covers it. */
  area: number = 0;
  /** Whether upright rectangles and images are put on whole pixels. */
  isHard: boolean;
  /** Whether anything in this frame hides all that came before. */
  isCovered: boolean = false;
  /** The settings of the text that the engine last drew. */
  textSettings: string[] | null = null;
  /** Who shows it, if anyone. */
  member: FrameMember | null = null;
  /** With no size it has one pixel, so that drawing needs no other check. */
  private picture: Picture = new Picture(true, 1, 1);
  private layers: OpenLayer[] = [];
  private droppedLayers: number = 0;
  private generation: number = 0;

  constructor(isHard: boolean, scale: number) {
    this.isHard = isHard;
    this.recorder.scale = scale;
    this.reset();
  }

  /** The pixels under any layers. */
  base(): Pixels {
    return this.picture.pixels;
  }

  /** Clears it, and returns to the default state. `scale` is the pixels in a unit. */
  resize(width: number, height: number, scale: number): void {
    checkSize("a canvas", width, height);
    this.picture.pixels.free();
    this.picture = new Picture(true, Math.max(width, 1), Math.max(height, 1));
    if (this.member === null) this.picture.weighed();
    this.picture.pixels.isPinned = this.member !== null && width * height > 0;
    this.width = width;
    this.height = height;
    this.area = (width - 1) * (height - 1) / (scale * scale);
    this.recorder.scale = scale;
    this.reset();
  }

  /** Returns to the default state, and leaves the pixels. */
  reset(): void {
    for (const layer of this.layers) layer.picture.pixels.free();
    this.layers = [];
    this.droppedLayers = 0;
    this.context.reset();
    this.context.state.settings = SETTINGS;
    this.context.state.lineWidth = 1 / this.recorder.scale;
    this.path.clear();
  }

  /** Throws if it is a deep copy, whose drawing would go to a copy of the commands. */
  checkOriginal(): void {
    if (this.recorder.commands !== engine.commands) throw new TypeError("a context cannot be copied by @Prop: pass it in a member with no decorator");
  }

  /** Makes it the surface that the commands are for. */
  select(): void {
    this.checkOriginal();
    engine.tidy();
    const pixels = this.layers.length === 0 ? this.picture.pixels : this.layers[this.layers.length - 1].picture.pixels;
    engine.write().select(pixels.hold());
    engine.selected = this;
    if (pixels.generation !== this.generation) {
      this.generation = pixels.generation;
      this.recorder.restart();
      this.textSettings = null;
    }
    this.join();
  }

  /** Has it shown when this frame ends. */
  join(): void {
    engine.write();
    if (this.member !== null && !engine.members.includes(this.member)) engine.members.push(this.member);
  }

  /** Selects it, and sends these parts of its state. */
  prepare(parts: number): void {
    if (engine.selected !== this) this.select();
    this.recorder.prepare(parts);
  }

  /** If a rectangle covers every pixel, it has the engine skip all that waits, and gives true. */
  discardUnder(x: number, y: number, width: number, height: number): boolean {
    const state = this.context.state;
    const scale = this.recorder.scale;
    const left = (state.a * x + state.e) * scale;
    const top = (state.d * y + state.f) * scale;
    const covers = state.clip === null && state.b === 0 && state.c === 0 && Math.min(state.a, state.d, width) > 0
      && Math.max(left, top) < 0.002
      && Math.min(left + state.a * width * scale - this.width, top + state.d * height * scale - this.height) > -0.002;
    if (covers) {
      engine.commands.discard();
      this.isCovered = true;
    }
    return covers;
  }

  /** Has the next command take pixels for its units, whatever the transform. */
  usePixels(): void {
    engine.commands.setTransform(1, 0, 0, 1, 0, 0);
    this.context.dirty |= Part.Transform;
  }

  openLayer(): void {
    if (this.layers.length === MOST_LAYERS) this.droppedLayers++;
    else this.layers.push(new OpenLayer(this.picture.pixels, this.context));
    engine.selected = null;
  }

  /** Draws the top layer on what is under it, and puts back the transform and the clip. */
  closeLayer(): void {
    if (this.droppedLayers > 0) {
      this.droppedLayers--;
      return;
    }
    const layer = this.layers.pop();
    if (layer === undefined) return;
    const image = Picture.of(layer.picture.pixels).pixels;
    layer.picture.pixels.free();
    const context = this.context;
    context.state.setTo(layer.matrix);
    context.state.clip = layer.clip;
    context.state.changed |= Part.Transform | Part.Clip | Part.Shadow;
    context.dirty = Part.All;
    this.preparePlain(layer.operator);
    this.usePixels();
    engine.commands.drawImage(image.hold(), 0, 0, image.width, image.height, 0, 0, image.width, image.height);
    image.free();
  }

  /** Sends the transform and the clip, with an operator, and no alpha, shadow or filter. */
  preparePlain(operator: number): void {
    this.prepare(Part.ForClearing | Part.Smoothing);
    const commands = engine.commands;
    commands.setOperator(operator);
    commands.setAlpha(1);
    commands.setShadow(0, 0, 0, 0);
    commands.setFilter(0);
    this.context.dirty |= Part.Operator | Part.Alpha | Part.Shadow | Part.Filter;
  }
}
