// The functions of crates/emberloop-bridge-ohos/src/module.rs. They are internal to the package.

/**
 * Queues the first `length` words of `buffer`, waits until `waitFor` buffers have been drawn, and gives
 * how many have. It leaves a count in `buffer`, and for each a system and its news.
 */
export const submit: (buffer: ArrayBuffer, length: number, endsFrame: boolean, waitFor: number) => number;
/** How many buffers have been drawn. */
export const progress: () => number;
/** Plays a buffer, and waits to put the answer to its last question in `out`. */
export const ask: (buffer: ArrayBuffer, length: number, out: ArrayBuffer) => void;
/** Gives the window of an XComponent's surface a number. */
export const openWindow: (window: number, surfaceId: string) => void;
/** A paragraph's width and height, its first line's ascent and descent, and its ink's left, top, right and bottom. */
export const measure: (text: string, families: string, size: number, weight: number, isItalic: boolean, spacing: number) => number[];
/** Adds a font file, and gives its family. */
export const addFont: (file: ArrayBuffer) => string;
/** A CSS colour, packed, or NaN. */
export const parseColor: (text: string) => number;
/** A PNG file of straight RGBA. */
export const encodePng: (width: number, height: number, rgba: ArrayBuffer) => ArrayBuffer;
/** A hash of the first `length` bytes. */
export const digest: (buffer: ArrayBuffer, length: number) => number;
/** A buffer that the garbage collector counts as this large, and that takes no memory while it is left alone. */
export const ballast: (bytes: number) => ArrayBuffer;
/** The text of a preset. */
export const preset: (name: string) => string;
/** Reads an effect and the files that it names, gives it a number, and gives a line for each warning. */
export const loadEffect: (effect: number, path: string, read: (path: string) => ArrayBuffer | undefined) => string;
