// Messages that are about no one field.

import { signal } from "@preact/signals";

export interface Notice {
  kind: "done" | "warning" | "error";
  title: string;
  lines?: readonly string[];
}

export const notice = signal<Notice | undefined>(undefined);

export function tell(next: Notice): void {
  notice.value = next;
  if (next.kind === "done") setTimeout(() => notice.peek() === next && (notice.value = undefined), 3500);
}

export function describe(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** How many jobs are under way. */
export const jobs = signal(0);

/** Shows the cause if it fails. */
export async function attempt(title: string, job: () => unknown): Promise<void> {
  jobs.value++;
  try {
    await job();
  } catch (error) {
    tell({ kind: "error", title, lines: [describe(error)] });
  } finally {
    jobs.value--;
  }
}
