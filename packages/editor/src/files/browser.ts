// The browser's ways in and out: its file picker, downloads and clipboard.

export const IMAGES = ".png,.jpg,.jpeg,.webp";

export function pickFiles(accept: string, multiple: boolean): Promise<File[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple, hidden: true });
  // Safari sends no event to one that is not in the page.
  document.body.append(input);
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => {
      resolve([...(input.files ?? [])]);
      input.remove();
    };
    input.click();
  });
}

export function download(name: string, file: Blob): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function copyText(text: string): Promise<void> {
  if (isSecureContext) return navigator.clipboard.writeText(text);
  // A site that is opened over plain HTTP, as from a tablet on the same network, has only the older way.
  document.addEventListener("copy", (event) => (event.preventDefault(), event.clipboardData?.setData("text/plain", text)), { once: true });
  if (!document.execCommand("copy")) throw new Error("the browser refused");
}
