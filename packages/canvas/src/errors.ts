/** Makes the exceptions that the standard names. A platform that has `DOMException` replaces it. */
export class Errors {
  static named: (name: string, message: string) => Error = (name: string, message: string): Error => {
    const error = new Error(message);
    error.name = name;
    return error;
  };
}

/** Throws if a radius is negative. */
export function checkRadius(method: string, radius: number): void {
  if (radius < 0) throw Errors.named("IndexSizeError", `${method}: the radius ${radius} is negative`);
}
