/** The most bytes that may be added between two sweeps. */
const MOST_ALLOWANCE: number = 256 << 20;

/** A surface or an image that the engine holds a copy of, and that the script can make again. */
export abstract class Resident {
  /** Its number in commands, or 0 while the engine does not hold it. */
  id: number = 0;
  bytes: number = 0;
  /** The period in which it was last used, and the frame in which it was last swept out. */
  period: number = 0;
  sweptIn: number = -Infinity;

  /** Has the engine drop it, and calls `Residency.remove`. */
  abstract evict(): void;
}

/**
 * Bounds what the engine holds, with no help from the garbage collector.
 *
 * Whenever enough has been added, all that has gone unused since the time before is evicted. If that
 * turns out to be needed again at once, more may be added next time.
 */
export class Residency {
  /** The platform counts these. */
  frame: number = 0;
  private readonly residents: Set<Resident> = new Set<Resident>();
  private freeIds: number[] = [];
  private period: number = 0;
  /** The bytes held now, and those that the last sweep left. */
  private held: number = 0;
  private kept: number = 0;
  private readonly leastAllowance: number;
  private allowance: number;

  /** `allowance` is the bytes that may be added between two sweeps, at first. */
  constructor(allowance: number) {
    this.leastAllowance = allowance;
    this.allowance = allowance;
  }

  isEmpty(): boolean {
    return this.residents.size === 0;
  }

  /** Gives it a number. */
  add(resident: Resident, bytes: number): void {
    if (this.frame - resident.sweptIn <= 2) this.allowance = Math.min(this.allowance + bytes, MOST_ALLOWANCE);
    this.residents.add(resident);
    resident.id = this.freeIds.pop() ?? this.residents.size;
    resident.bytes = bytes;
    resident.sweptIn = -Infinity;
    this.held += bytes;
    this.use(resident);
  }

  use(resident: Resident): void {
    resident.period = this.period;
  }

  remove(resident: Resident): void {
    if (!this.residents.delete(resident)) return;
    this.freeIds.push(resident.id);
    resident.id = 0;
    this.held -= resident.bytes;
  }

  isDue(): boolean {
    return this.held > this.kept + this.allowance;
  }

  /** Call it only between drawings, since it takes numbers away. */
  sweep(): void {
    this.residents.forEach((resident: Resident) => {
      if (resident.period === this.period) return;
      resident.evict();
      resident.sweptIn = this.frame;
    });
    this.period++;
    this.kept = this.held;
  }

  /** A sweep for the passing of time. */
  age(): void {
    this.allowance = Math.max(this.allowance / 2, this.leastAllowance);
    this.sweep();
  }

  forEach(visit: (resident: Resident) => void): void {
    this.residents.forEach((resident: Resident) => visit(resident));
  }

  /** Notes that the engine has lost everything. */
  clear(): void {
    this.forEach((resident: Resident) => this.remove(resident));
    this.freeIds = [];
    this.kept = 0;
  }
}
