import { type Mesh, toHex } from "./data.js";
import { type Exported, exportLook, type ExportOptions } from "./export.js";
import { Clip, Handle, type Rules } from "./handle.js";
import type { Model } from "./model.js";
import { type Bytes, kindOf, lines, type Native, none, refuse, whole } from "./native.js";

export interface RandomOptions {
  /** From 0 to 2^64 - 1. The same seed gives the same person on every platform. */
  seed: number | bigint;
  /** Which character of that seed. */
  index?: number | bigint;
  rules?: Rules;
  /** From 0, no change, through 1, a new person, to 2. */
  strength?: number;
  /** Only this group's sliders. */
  group?: string;
  /** Names of sliders, colours and parts that must not change. */
  locks?: readonly string[];
}

function wide(value: number | bigint, name: string): bigint {
  const isWhole = typeof value === "bigint" || Number.isSafeInteger(value);
  return isWhole && value >= 0 && value < 2n ** 64n
    ? BigInt(value)
    : refuse(`${name} must be a whole number, not ${String(value)}`);
}

const codeForms = { exact: 0, short: 1, bytes: 2 };

/** One character's sliders, colours and parts. */
export class Look extends Handle {
  readonly #weights: number;

  /** @internal */
  constructor(native: Native, address: number) {
    const weights = native.result("weights_create");
    super(native, address, native.invoke.bind(native, "likeness_free", weights));
    this.#weights = weights;
  }

  /** The same look on a model: its own for a copy, or one with other add-ons. */
  copyTo(model: Model): Look {
    return new Look(this.native, this.native.result("look_copy", this.address, this.peer(model)));
  }

  getSlider(name: string): number {
    return this.#read("look_get_slider", name, (at) => this.native.view.getFloat32(at, true));
  }

  /** Never clamps. */
  setSlider(name: string, value: number): void {
    this.#call("look_set_slider", () => [this.native.text(name), value]);
  }

  /** As "#rrggbb". */
  getColor(name: string): string {
    return this.#read("look_get_color", name, (at) => toHex(new Uint8Array(this.native.copy(at, 3))));
  }

  setColor(name: string, color: string): void {
    const digits = /^#(\p{AHex}{6})$/u.exec(color)?.[1] ?? refuse(`a colour is "#rrggbb", not ${color}`);
    const rgb = Uint8Array.from([0, 2, 4], (at) => parseInt(digits.slice(at, at + 2), 16));
    this.#call("look_set_color", () => [this.native.text(name), this.native.bytes(rgb)[0]]);
  }

  getPart(name: string): string {
    return this.#read("look_get_part", name, (at) => this.native.textAt(this.native.wordAt(at)));
  }

  /** Whatever shares a place with the choice comes off. */
  setPart(name: string, choice: string): void {
    this.#call("look_set_part", () => [this.native.text(name), this.native.text(choice)]);
  }

  /** Reads a preset's JSON. Returns warnings of what the model lacks, which is kept for writePreset(). Merging leaves
   * whatever the preset does not mention. */
  readPreset(json: Bytes, options: { merge?: boolean } = {}): string[] {
    return this.#report("look_read_preset", () => [...this.native.bytes(json), options.merge ? 1 : 0]);
  }

  writePreset(): string {
    return this.native.takeText(this.native.result("look_write_preset", this.address));
  }

  /** Reads either form of text, or the bytes of writeCodeBytes(). Returns warnings. */
  readCode(code: Bytes): string[] {
    const form = typeof code === "string" ? codeForms.exact : codeForms.bytes;
    return this.#report("look_read_code", () => [form, ...this.native.bytes(code)]);
  }

  /** Exactly what differs from the defaults, as one line of URL-safe text. */
  writeCode(): string {
    return this.native.takeText(this.native.result("look_write_code", this.address, codeForms.exact));
  }

  /** About a quarter of that, with sliders rounded by up to 0.005. */
  writeShortCode(): string {
    return this.native.takeText(this.native.result("look_write_code", this.address, codeForms.short));
  }

  /** The short code as bytes, for a network. */
  writeCodeBytes(): Uint8Array<ArrayBuffer> {
    return this.native.takeBytes(this.native.result("look_write_code", this.address, codeForms.bytes));
  }

  randomize(options: RandomOptions): void {
    if (kindOf(options) !== "Object") refuse("expected options with a seed");
    const { native } = this;
    this.#call("look_randomize", () => {
      const group = options.group === undefined ? 0 : native.text(options.group);
      const given = native.struct(0, 0, 0, 0, 0, this.#rules(options.rules), group, ...native.texts(options.locks));
      native.view.setFloat32(given + 4, options.strength ?? 1, true);
      native.view.setBigUint64(given + 8, wide(options.seed, "seed"), true);
      native.view.setBigUint64(given + 16, wide(options.index ?? 0, "index"), true);
      return [given];
    });
  }

  /** A child of this look and another of the same model. */
  childWith(other: Look, options: Pick<RandomOptions, "seed" | "index" | "rules">): Look {
    const draw = [wide(options.seed, "seed"), wide(options.index ?? 0, "index"), this.#rules(options.rules)];
    return new Look(this.native, this.native.result("look_inherit", this.address, this.peer(other), ...draw));
  }

  /** Moves it inside the model's ranges and the rules, and returns a line for each change. Call it on every look from
   * a stranger. */
  sanitize(rules?: Rules): string[] {
    return this.#report("look_sanitize", () => [this.#rules(rules)]);
  }

  /** False for a node that the chosen parts hide. */
  isVisible(node: number): boolean {
    return this.native.result("look_is_visible", this.address, whole(node, "node")) !== 0;
  }

  /** A material's linear RGBA factor, with the look's colour in it. */
  baseColor(material: number | undefined): number[] {
    const { native } = this;
    return native.scoped(() => {
      const color = native.room(16);
      native.call("look_get_base_color", this.address, whole(material ?? none, "material"), color);
      return [...new Float32Array(native.copy(color, 16))];
    });
  }

  /** For each primitive of a node's mesh, its indices less the faces that clothes cover. */
  visibleIndices(node: number, mesh: Mesh): Uint32Array[] {
    const { native } = this;
    return native.scoped(() => {
      const capacity = mesh.primitives.reduce((sum, primitive) => sum + primitive.indices.length, 0);
      const [indices, counts] = [native.room(4 * capacity), native.room(4 * mesh.primitives.length)];
      native.call(
        "look_get_indices",
        this.address,
        whole(node, "node"),
        indices,
        capacity,
        counts,
        mesh.primitives.length,
      );
      let end = indices;
      return mesh.primitives.map((_, primitive) => {
        const size = 4 * native.wordAt(counts + 4 * primitive);
        end += size;
        return new Uint32Array(native.copy(end - size, size));
      });
    });
  }

  /** A weight for each target of the node's mesh, correctives included. */
  weightsOf(node: number): Float32Array {
    const { native } = this;
    native.call("weights_update", this.#weights, this.address, 0, 0);
    const [values = 0, count = 0] = native.scoped(() => {
      const places = [native.room(4), native.room(4)];
      native.call("weights_of_node", this.#weights, whole(node, "node"), ...places, 0);
      return places.map((place) => native.wordAt(place));
    });
    return new Float32Array(native.copy(values, 4 * count));
  }

  /** "idle", "walk", "wave" or a still pose, with arms that clear this body, for export(). */
  libraryClip(name: string): Clip {
    const { native } = this;
    return native.scoped(() => new Clip(native, native.result("clip_from_library", this.address, native.text(name))));
  }

  /** A light avatar that needs no Likeness to play. It takes seconds, so a page should do it in a worker. */
  export(options: ExportOptions = {}): Exported {
    return exportLook(this, options);
  }

  #rules(rules: Rules | undefined): number {
    return rules === undefined ? 0 : this.peer(rules);
  }

  #call(name: string, values: () => number[]): void {
    this.native.scoped(() => {
      this.native.call(name, this.address, ...values());
    });
  }

  #report(name: string, values: () => number[]): string[] {
    const { native } = this;
    return native.scoped(() => lines(native.takeText(native.result(name, this.address, ...values()))));
  }

  #read<T>(name: string, key: string, read: (address: number) => T): T {
    const { native } = this;
    return native.scoped(() => {
      const place = native.room(4);
      native.call(name, this.address, native.text(key), place);
      return read(place);
    });
  }
}
