// The creator's side of package/src/embed.ts. It talks only to its parent window, and only if the site trusts that origin.
import type { Avatar, CreatorMessage, CreatorRequest, CurrentLook } from "../package/src/embed.js";
import { messageOf } from "./cover.js";
import type { Creator } from "./creator.js";
import { downloadJson } from "./download.js";

async function listedOrigins(): Promise<string[]> {
  const listed = await downloadJson<unknown>("embedders.json").catch(() => undefined);
  if (!Array.isArray(listed)) throw new Error("This site's embedders.json did not arrive, or is not a JSON list.");
  return listed.map(String).map((entry) => {
    if (entry === "*") return entry;
    // Any other scheme has the origin "null", as every sandboxed page does.
    if (/^\s*https?:\/\/[^\s/*]+(\/|\s*$)/i.test(entry)) return new URL(entry).origin;
    throw new Error(`This site's embedders.json has ${entry}, which is not an origin such as https://example.com.`);
  });
}

export class Embedder {
  #origins: string[] = [];
  readonly #requests: { request: CreatorRequest; origin: string }[] = [];
  #look: CurrentLook | undefined;

  /** Does nothing unless the page is in a frame. */
  async listen(): Promise<void> {
    if (parent === window) return;
    const trusted = [location.origin, ...(await listedOrigins())];
    // Where the browser says who the parent is, the others are left out, since posting to them logs an error.
    const known = (location as Partial<Location>).ancestorOrigins?.[0];
    const anyone = trusted.includes("*");
    this.#origins = anyone ? ["*"] : [...new Set(trusted)].filter((origin) => origin === (known ?? origin));
    addEventListener("message", (event: MessageEvent<CreatorRequest | null>) => {
      if (event.source !== parent || typeof event.data?.likeness !== "string") return;
      if (anyone || trusted.includes(event.origin)) {
        this.#requests.push({ request: event.data, origin: event.origin });
      }
    });
    if (this.#origins.length === 0)
      console.warn(`Likeness ignores ${String(known)}, which embedders.json does not list.`);
    this.#tell({ likeness: "ready" });
  }

  lookChanged(look: CurrentLook): void {
    this.#look = look;
    this.#tell({ likeness: "changed", ...look });
  }

  fileSaved(name: string, bytes: Uint8Array<ArrayBuffer>): void {
    this.#tell({ likeness: "saved", name, bytes: bytes.buffer });
  }

  /** One a frame, so that each sees what the one before did. */
  answerNext(creator: Creator): void {
    const next = this.#look !== undefined && creator.isReady ? this.#requests.shift() : undefined;
    if (next === undefined || this.#look === undefined) return;
    const { id } = next.request;
    let answer: CreatorMessage;
    try {
      answer = { likeness: "result", id, value: carryOut(next.request, creator, this.#look) };
    } catch (error) {
      answer = { likeness: "error", id, message: messageOf(error) };
    }
    // A sandboxed parent's origin cannot be named.
    parent.postMessage(answer, next.origin === "null" ? "*" : next.origin);
  }

  #tell(message: CreatorMessage): void {
    for (const origin of this.#origins) parent.postMessage(message, origin);
  }
}

function text(value: unknown, name: string): string {
  if (typeof value === "string") return value;
  throw new Error(`${name} must be text`);
}

function carryOut(request: CreatorRequest, creator: Creator, look: CurrentLook): string[] | CurrentLook | Avatar {
  switch (request.likeness) {
    case "set-look":
      return creator.setLook(text(request.look, "look"), false);
    case "get-look":
      return look;
    case "export": {
      const { format = "glb", profile = "desktop" } = request;
      const { bytes, warnings } = creator.exportAvatar(text(format, "format"), text(profile, "profile"));
      return { ...look, bytes: bytes.buffer, warnings };
    }
    default:
      throw new Error("The creator knows set-look, get-look and export.");
  }
}
