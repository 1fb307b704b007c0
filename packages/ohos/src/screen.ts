// Joins a context to the XComponent that shows it.

import { FrameNode } from "@kit.ArkUI";
import native from "libemberloop.so";
import { FrameMember, engine } from "./engine";
import { forgetFonts } from "./font";
import { Resources } from "./resources";
import { Surface } from "./surface";
import { Density } from "./units";

/**
 * The script waits once this many of its frames have yet to be shown. More may wait if each hides the
 * one before, since all but the last are then skipped.
 */
const MOST_FRAMES: number = 2;
const MOST_COVERING_FRAMES: number = 8;

/** The side of a context that outlives any one component. */
export class Screen implements FrameMember {
  readonly surface: Surface;
  /** The component that shows it: of several, the latest. */
  pane: Pane | null = null;
  /** The most pixels that it has to a vp. The system stretches it over the rest. */
  highestDensity: number = Infinity;
  readonly onAttach: Set<() => void> = new Set<() => void>();
  readonly onDetach: Set<() => void> = new Set<() => void>();
  readonly sleepers: Set<object> = new Set<object>();
  private readonly isPx: boolean;
  /** Whether it has had neither a component nor a drawing. */
  private isUnused: boolean = true;
  /** For each frame that may not have been shown yet, the count of buffers that includes it. */
  private frames: number[] = [];

  constructor(surface: Surface, isPx: boolean) {
    this.surface = surface;
    this.isPx = isPx;
    surface.member = this;
  }

  endFrame(): void {
    const pane = this.pane;
    const surface = this.surface;
    const most = surface.isCovered ? MOST_COVERING_FRAMES : MOST_FRAMES;
    surface.isCovered = false;
    if (this.isUnused) console.warn("Emberloop: this drawing is lost. Give the context to an EmberloopCanvas, not a Canvas, and draw after its onReady");
    this.isUnused = false;
    if (pane === null || pane.window === 0 || pane.isVisible === false) return;
    engine.commands.show(pane.window, surface.base().hold());
    const frames = this.frames;
    while (frames.length > 0 && frames[0] <= engine.done) frames.shift();
    if (frames.length >= most) engine.waitFor = Math.max(engine.waitFor, frames[frames.length - most]);
    frames.push(engine.sent + 1);
  }

  isSeen(): boolean {
    return this.pane?.isVisible === true;
  }

  runInWindow(task: () => void): void {
    const ui = this.pane?.ui;
    if (ui) ui.runScopedTask(task);
    else task();
  }

  isBehind(): boolean {
    return this.frames.length >= MOST_FRAMES && !engine.hasDrawn(this.frames[this.frames.length - MOST_FRAMES]);
  }

  /** Gives it another component, or none. */
  moveTo(pane: Pane | null): void {
    const old = this.pane;
    if (old !== null) this.resize(0, 0, Density.get());
    this.pane = pane;
    this.isUnused = false;
    if (old !== null) this.onDetach.forEach((listener: () => void) => listener());
    if (pane !== null) this.onAttach.forEach((listener: () => void) => listener());
  }

  /** Clears it for a component of that many pixels. */
  resize(width: number, height: number, density: number): void {
    // The old pixels' number may go to another surface.
    if (this.pane !== null) engine.write().cancelShow(this.pane.window);
    const share = Math.min(this.highestDensity / density, 1);
    this.surface.resize(Math.round(width * share), Math.round(height * share), this.isPx ? 1 : density * share);
  }

  /** Shows it again, since the system may have dropped its buffers, and wakes the loops. */
  comeIntoSight(): void {
    this.surface.join();
    engine.onSight?.();
  }
}

/** One XComponent. Its surface comes at its first layout, and goes at some time after it has. */
export class Pane extends XComponentController {
  /** Its window's number in the engine, or 0. */
  window: number = 0;
  /** ArkUI says nothing of a component until it is first seen. */
  isVisible: boolean | undefined = undefined;
  ui: UIContext | null = null;
  private screen: Screen | null = null;
  private frameNodeId: number = 0;
  private onReady: (() => void) | null = null;
  /** Its size in pixels, and the density that the context last got it with. */
  private columns: number = 0;
  private rows: number = 0;
  private density: number = 0;

  /** Makes a window's resources and density those that the package uses, and gives the density. */
  static adopt(ui: UIContext): number {
    Resources.manager = ui.getHostContext()?.resourceManager ?? null;
    const density = ui.vp2px(1) || Density.get();
    if (density !== Density.get()) forgetFonts();
    Density.set(density);
    return density;
  }

  /** Call it as the component appears. */
  open(screen: Screen, ui: UIContext, frameNodeId: number, onReady: () => void): void {
    this.screen = screen;
    this.ui = ui;
    this.frameNodeId = frameNodeId;
    this.onReady = onReady;
    Pane.adopt(ui);
    screen.moveTo(this);
  }

  /** Frees all that it has. */
  close(): void {
    const screen = this.ownScreen();
    this.screen = null;
    this.onReady = null;
    screen?.moveTo(null);
    this.dropWindow();
  }

  frameNode(): FrameNode | null {
    return this.ui?.getFrameNodeByUniqueId(this.frameNodeId) ?? null;
  }

  onSurfaceCreated(surfaceId: string): void {
    if (this.screen === null) return;
    this.dropWindow();
    try {
      const window = engine.newNumber();
      native.openWindow(window, surfaceId);
      this.window = window;
    } catch (error) {
      console.error(`Emberloop: a canvas will show nothing: ${(error as Error).message}`);
    }
  }

  onSurfaceChanged(_surfaceId: string, rect: SurfaceRect): void {
    this.fit(Math.round(rect.surfaceWidth), Math.round(rect.surfaceHeight));
  }

  onSurfaceDestroyed(): void {
    this.dropWindow();
    this.density = 0;
  }

  setVisible(isVisible: boolean): void {
    const hasAppeared = isVisible && this.isVisible !== true;
    this.isVisible = isVisible;
    // The density can change while an app is hidden, and leave its pixels as they were.
    if (hasAppeared && this.density !== 0) this.fit(this.columns, this.rows);
    if (hasAppeared) this.ownScreen()?.comeIntoSight();
    else if (!isVisible && this.window !== 0) engine.write().cancelShow(this.window);
  }

  private ownScreen(): Screen | null {
    return this.screen?.pane === this ? this.screen : null;
  }

  private fit(columns: number, rows: number): void {
    const screen = this.ownScreen();
    if (screen === null || this.ui === null) return;
    const density = Pane.adopt(this.ui);
    if (columns === this.columns && rows === this.rows && density === this.density) return;
    this.columns = columns;
    this.rows = rows;
    this.density = density;
    try {
      screen.resize(columns, rows, density);
    } catch (error) {
      console.error(`Emberloop: a canvas will show nothing: ${(error as Error).message}`);
      screen.resize(0, 0, density);
    }
    screen.surface.join();
    this.onReady?.();
  }

  private dropWindow(): void {
    if (this.window !== 0) engine.write().dropWindow(this.window);
    this.window = 0;
  }
}
