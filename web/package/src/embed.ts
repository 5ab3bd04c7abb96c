// For a page that shows the web creator in an iframe. It needs no WebAssembly.

export interface AvatarOptions {
  format?: "glb" | "vrm";
  profile?: "desktop" | "mobile" | "crowd";
}

/** What a page may post to the creator. Each gets one "result" or "error" with its `id`, once the character shows. */
export type CreatorRequest = { id: number } & (
  { likeness: "set-look"; look: string } | { likeness: "get-look" } | ({ likeness: "export" } & AvatarOptions)
);

export interface CurrentLook {
  /** As JSON text. */
  preset: string;
  /** A short share code. */
  code: string;
}

export interface Avatar extends CurrentLook {
  bytes: ArrayBuffer;
  warnings: string[];
}

/** What the creator posts. It says "ready" once it listens, "changed" when the look has, and "saved" with each file that
 * the user downloads. */
export type CreatorMessage =
  | { likeness: "ready" }
  | ({ likeness: "changed" } & CurrentLook)
  | { likeness: "saved"; name: string; bytes: ArrayBuffer }
  | { likeness: "result"; id: number; value: unknown }
  | { likeness: "error"; id: number; message: string };

type WithoutId<T> = T extends unknown ? Omit<T, "id"> : never;

export class EmbeddedCreator {
  onChange: ((look: CurrentLook) => void) | undefined;
  onSave: ((name: string, bytes: ArrayBuffer) => void) | undefined;
  readonly #frame: HTMLIFrameElement;
  readonly #origin: string;
  readonly #waiting = new Map<
    number,
    { request: CreatorRequest; resolve(value: unknown): void; reject(error: Error): void }
  >();
  #lastId = 0;
  #ready = false;

  /** Loads the creator at `address` into the frame. Its site must list this page's origin in embedders.json, unless the
   * two are the same. */
  constructor(frame: HTMLIFrameElement, address: string | URL) {
    const url = new URL(address, document.baseURI);
    this.#frame = frame;
    this.#origin = url.origin;
    frame.allow ||= "clipboard-read; clipboard-write";
    frame.src = url.href;
    addEventListener("message", this.#receive);
  }

  /** Takes a preset's JSON or a share code. Resolves to warnings. */
  setLook(look: string): Promise<string[]> {
    return this.#ask({ likeness: "set-look", look }) as Promise<string[]>;
  }

  getLook(): Promise<CurrentLook> {
    return this.#ask({ likeness: "get-look" }) as Promise<CurrentLook>;
  }

  /** A game-ready GLB, with clips to idle, walk and wave, or a VRM. */
  exportAvatar(options: AvatarOptions = {}): Promise<Avatar> {
    return this.#ask({ ...options, likeness: "export" }) as Promise<Avatar>;
  }

  /** Stops listening, and rejects what is still unanswered. */
  dispose(): void {
    removeEventListener("message", this.#receive);
    for (const waiting of this.#waiting.values()) waiting.reject(new Error("The creator was disposed."));
    this.#waiting.clear();
  }

  #ask(question: WithoutId<CreatorRequest>): Promise<unknown> {
    const request = { ...question, id: ++this.#lastId };
    return new Promise((resolve, reject) => {
      this.#waiting.set(request.id, { request, resolve, reject });
      if (this.#ready) this.#frame.contentWindow?.postMessage(request, this.#origin);
    });
  }

  readonly #receive = (event: MessageEvent<CreatorMessage | null>): void => {
    if (event.source !== this.#frame.contentWindow || event.origin !== this.#origin) return;
    const message = event.data;
    switch (message?.likeness) {
      case "ready":
        // It says so again after a reload, which loses what it had been asked.
        this.#ready = true;
        for (const { request } of this.#waiting.values()) this.#frame.contentWindow?.postMessage(request, this.#origin);
        break;
      case "changed":
        this.onChange?.({ preset: message.preset, code: message.code });
        break;
      case "saved":
        this.onSave?.(message.name, message.bytes);
        break;
      case "result":
        this.#waiting.get(message.id)?.resolve(message.value);
        this.#waiting.delete(message.id);
        break;
      case "error":
        this.#waiting.get(message.id)?.reject(new Error(message.message));
        this.#waiting.delete(message.id);
        break;
      case undefined:
    }
  };
}
