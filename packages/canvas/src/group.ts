import type { Playback } from "./playback";

/** Any number of effects that are playing. Each is let go when it has finished. */
export class Group<System extends Playback> {
  /** Those that are playing, oldest first. */
  systems: System[] = [];

  /** How many particles are alive. */
  get count(): number {
    return this.systems.reduce((sum: number, system: System) => sum + system.count, 0);
  }

  /** Takes over a system until it has finished. */
  adopt(system: System): System {
    this.systems.push(system);
    return system;
  }

  /** Lets `seconds` pass for each. */
  update(seconds: number): void {
    for (const system of this.systems) system.update(seconds);
    this.systems = this.systems.filter((system: System) => !system.isOver());
  }

  /** Removes them all at once, and frees their memory. */
  clear(): void {
    for (const system of this.systems.splice(0)) system.destroy();
  }
}
