// What the page itself shows: progress, a failure, or a passing notice.

export function element<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`The page has no #${id}.`);
}

const cover = element("cover", HTMLDivElement);
const progress = element("progress", HTMLProgressElement);
const message = element("message", HTMLParagraphElement);
const notice = element("notice", HTMLParagraphElement);
const retry = element("retry", HTMLButtonElement);
let noticeTimer = 0;

retry.addEventListener("click", () => {
  location.reload();
});

export function showProgress(share: number, text: string): void {
  if (retry.hidden) {
    progress.value = share;
    message.textContent = text;
  }
}

export function uncover(): void {
  cover.hidden = retry.hidden;
}

export function showFailure(text: string): void {
  cover.hidden = false;
  progress.hidden = true;
  retry.hidden = false;
  message.textContent = text;
}

export function showNotice(text: string): void {
  notice.textContent = text;
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), 6000);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
