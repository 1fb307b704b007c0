/** Short lists are cut from buffers of this many words, since making a buffer takes as long as a small shape. */
const SLAB_WORDS: number = 1024;

let slab: ArrayBuffer = new ArrayBuffer(0);
let slabUsed: number = SLAB_WORDS;

function newInts(count: number): Int32Array {
  if (count > SLAB_WORDS / 16) return new Int32Array(count);
  if (slabUsed + count >= SLAB_WORDS) {
    slab = new ArrayBuffer(4 * SLAB_WORDS);
    slabUsed = 0;
  }
  slabUsed += count;
  return new Int32Array(slab, 4 * (slabUsed - count), count);
}

function asFloats(ints: Int32Array): Float32Array {
  return new Float32Array(ints.buffer, ints.byteOffset, ints.length);
}

/** A growing list of 32-bit words, each of which is written as an integer or as a float. */
export class Words {
  ints: Int32Array;
  floats: Float32Array;
  /** The length of those, which an interpreter is slow to ask them for. */
  capacity: number;
  /** How many are in use. */
  length: number = 0;
  /** Takes the words away when no more fit. Without it, the list grows. */
  drain: (() => void) | null = null;

  constructor(capacity: number) {
    this.ints = newInts(capacity);
    this.floats = asFloats(this.ints);
    this.capacity = capacity;
  }

  /** Adds `count` words, and gives the place of the first. It may replace the two arrays. */
  reserve(count: number): number {
    if (this.length + count > this.capacity) this.makeRoom(count);
    const at = this.length;
    this.length = at + count;
    return at;
  }

  /** Adds a copy of the words of `other` from `start` up to `end`. */
  append(other: Words, start: number, end: number): void {
    let at = this.reserve(end - start);
    const from = other.ints;
    const to = this.ints;
    if (end - start > 128) {
      to.set(from.subarray(start, end), at);
    } else {
      for (let index = start; index < end; index++) to[at++] = from[index];
    }
  }

  /** Moves to arrays of this many words, which must be at least `length`. */
  resize(capacity: number): void {
    const ints = newInts(capacity);
    if (this.length > 0) ints.set(this.ints.subarray(0, this.length));
    this.ints = ints;
    this.floats = asFloats(ints);
    this.capacity = capacity;
  }

  /** Lets `count` more words fit. It may change `length`, and replace the two arrays. */
  makeRoom(count: number): void {
    if (this.drain !== null) this.drain();
    const needed = this.length + count;
    if (needed > this.capacity) this.resize(Math.max(needed, 2 * this.capacity));
  }
}
