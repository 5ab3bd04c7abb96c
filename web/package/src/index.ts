import { AddOn, Rules } from "./handle.js";
import { Model } from "./model.js";
import { type Bytes, kindOf, Native, refuse, toBytes } from "./native.js";
import instantiate from "./wasm.js";

export type { ColorSlot, Material, Mesh, ModelNode, Part, Pixels, Slider, Texture } from "./data.js";
export type { Blender, Compositor } from "./drawing.js";
export { type ErrorCode, LikenessError } from "./errors.js";
export type { Exported, ExportOptions } from "./export.js";
export type { AddOn, Clip, Rules } from "./handle.js";
export type { Look, RandomOptions } from "./look.js";
export type { Model } from "./model.js";
export type { Bytes } from "./native.js";

export interface LoadOptions {
  /** Saves over half the memory, until the model exports a look. */
  compact?: boolean;
  /** Serves the buffers, images and controls beside a model, by path. It is also asked for files that need not
   * exist, and returns nothing for those. */
  readFile?: (path: string) => Bytes | undefined | null;
}

/** One instance of the library, with a memory of its own. Its calls throw LikenessError. */
class Likeness {
  readonly version: string;
  readonly #native: Native;

  /** @internal */
  constructor(native: Native) {
    this.#native = native;
    this.version = native.textAt(native.invoke("likeness_version"));
  }

  /** Opens glTF, GLB, VRM or a packed model. `name` is for messages, and is its path for `readFile`. */
  loadModel(bytes: Bytes, name = "model", options: LoadOptions = {}): Model {
    return new Model(this.#native, this.#load("model_load", bytes, name, options));
  }

  /** With no controls of its own, its part is named after the stem of `name`. */
  loadAddOn(bytes: Bytes, name: string, options: LoadOptions = {}): AddOn {
    return new AddOn(this.#native, this.#load("add_on_load", bytes, name, options));
  }

  loadRules(json: Bytes): Rules {
    const native = this.#native;
    return native.scoped(() => new Rules(native, native.result("rules_load", ...native.bytes(json))));
  }

  #load(call: string, bytes: Bytes, name: string, { compact, readFile }: LoadOptions): number {
    const native = this.#native;
    if (typeof bytes === "string" && !bytes.includes("{")) refuse(`expected a file's contents, not the name ${bytes}`);
    // An exception must not unwind through the library, so one from readFile waits until the call returns.
    const thrown: unknown[] = [];
    const serve = (_user: number, path: number, bytesPlace: number, sizePlace: number): number => {
      try {
        const file = thrown.length === 0 ? readFile?.(native.textAt(path)) : undefined;
        if (file === undefined || file === null) return 0;
        if (kindOf(file) === "Promise") refuse("readFile cannot wait: download the files first");
        const [address, size] = native.bytes(file);
        native.view.setUint32(bytesPlace, address, true);
        native.view.setUint32(sizePlace, size, true);
        return 1;
      } catch (error) {
        thrown.push(error);
        return 0;
      }
    };
    const callback = readFile === undefined ? 0 : native.module.addFunction(serve, "iiiii");
    try {
      const made = native.scoped(() =>
        native.result(call, ...native.bytes(bytes), native.text(name), native.struct(compact ? 1 : 0, callback, 0)),
      );
      if (thrown.length === 0) return made;
      native.invoke("likeness_free", made);
    } catch (error) {
      thrown.push(error);
    } finally {
      if (callback !== 0) native.module.removeFunction(callback);
    }
    throw thrown[0];
  }
}

export type { Likeness };

/** Starts the library. It finds likeness.wasm beside itself, unless `wasm` gives that file's address or its bytes. */
export async function loadLikeness(
  options: { wasm?: string | URL | ArrayBuffer | Uint8Array } = {},
): Promise<Likeness> {
  const { wasm } = options;
  if (wasm === undefined) return new Likeness(new Native(await instantiate({})));
  const isAddress = typeof wasm === "string" || wasm instanceof URL;
  const settings = isAddress ? { locateFile: () => wasm.toString() } : { wasmBinary: toBytes(wasm) };
  return new Likeness(new Native(await instantiate(settings)));
}
