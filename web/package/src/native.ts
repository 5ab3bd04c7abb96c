// Calling likeness.h in a 32-bit WebAssembly memory.
import { errorCodes, LikenessError } from "./errors.js";
import type { WasmModule } from "./wasm.js";

/** A file's contents. Text is taken as UTF-8. */
export type Bytes = ArrayBuffer | ArrayBufferView | string;

export const none = 0xffffffff;

interface FieldTypes {
  number: number;
  float: number;
  flag: boolean;
  index: number | undefined;
  text: string;
}

/** The members of a struct after `size`, in order. A number stands for that many floats. */
type Layout = Record<string, keyof FieldTypes | number>;

type Struct<L extends Layout> = { [K in keyof L]: L[K] extends keyof FieldTypes ? FieldTypes[L[K]] : number[] };

export function refuse(message: string): never {
  throw new LikenessError("invalid-argument", message);
}

/** For messages: "Array", "Promise", "Undefined". */
export function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

export function listOf<T>(list: readonly T[], name: string): readonly T[] {
  return kindOf(list) === "Array" ? list : refuse(`${name} must be an array, not ${kindOf(list)}`);
}

export function toBytes(bytes: Bytes): Uint8Array {
  if (typeof bytes === "string") return new TextEncoder().encode(bytes);
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (kindOf(bytes) === "ArrayBuffer") return new Uint8Array(bytes);
  return refuse(`expected an ArrayBuffer, a typed array or text, not ${kindOf(bytes)}`);
}

/** WebAssembly would turn anything else into some number, in silence. */
export function whole(value: number, name: string): number {
  return Number.isInteger(value) && value >= 0 && value <= none
    ? value
    : refuse(`${name} must be a whole number from 0 up, not ${String(value)}`);
}

export function placeIn(names: readonly string[], value: string, name: string): number {
  const place = names.indexOf(value);
  return place >= 0 ? place : refuse(`${name} must be one of ${names.join(", ")}, not ${value}`);
}

export function lines(text: string): string[] {
  return text.split("\n").filter((line) => line !== "");
}

export class Native {
  /** What the calls under way have allocated for their arguments. */
  private readonly scratch: number[] = [];

  constructor(readonly module: WasmModule) {}

  /** For the functions that cannot fail. */
  invoke(name: string, ...values: (number | bigint)[]): number {
    const exported = this.module[`_${name}`] ?? refuse(`the WebAssembly file has no ${name}`);
    return exported(...values) >>> 0;
  }

  call(name: string, ...values: (number | bigint)[]): void {
    const error = this.invoke(`likeness_${name}`, ...values);
    if (error !== 0) {
      const code = errorCodes[this.invoke("likeness_error_code", error) - 1] ?? "unsupported";
      const message = this.textAt(this.invoke("likeness_error_message", error));
      this.invoke("likeness_free", error);
      throw new LikenessError(code, message);
    }
  }

  /** Frees whatever `work` puts in the memory through the calls below. */
  scoped<T>(work: () => T): T {
    const depth = this.scratch.length;
    try {
      return work();
    } finally {
      for (const address of this.scratch.splice(depth)) this.invoke("free", address);
    }
  }

  /** Zeroed. The caller frees it. */
  allocate(size: number): number {
    const address = this.invoke("calloc", size + 1, 1);
    if (address === 0) throw new LikenessError("limit-exceeded", "there is not enough memory");
    return address;
  }

  room(size: number): number {
    const address = this.allocate(size);
    this.scratch.push(address);
    return address;
  }

  /** Its address and its size. */
  bytes(contents: Bytes): [number, number] {
    const bytes = toBytes(contents);
    const address = this.room(bytes.length);
    this.module.HEAPU8.set(bytes, address);
    return [address, bytes.length];
  }

  text(text: string): number {
    const isText = typeof text === "string" && !text.includes("\0");
    return isText ? this.bytes(text)[0] : refuse(`expected a name, not ${JSON.stringify(text)}`);
  }

  words(words: readonly number[]): number {
    return this.bytes(new Uint32Array(words))[0];
  }

  /** The address of the array, and its length. */
  texts(texts: readonly string[] = []): [number, number] {
    return [this.words(listOf(texts, "a list of names").map((text) => this.text(text))), texts.length];
  }

  struct(...members: number[]): number {
    return this.words([4 * (members.length + 1), ...members]);
  }

  /** A view of the memory, which is gone once any call has made it grow. */
  get view(): DataView {
    return new DataView(this.module.HEAPU8.buffer);
  }

  wordAt(address: number): number {
    return this.view.getUint32(address, true);
  }

  textAt(address: number): string {
    const memory = this.module.HEAPU8;
    return new TextDecoder().decode(memory.subarray(address, memory.indexOf(0, address)));
  }

  copy(address: number, size: number): ArrayBuffer {
    return this.module.HEAPU8.slice(address, address + size).buffer;
  }

  /** Calls a function whose last arguments are where it puts that many words, and returns them. */
  results(count: number, name: string, ...values: (number | bigint)[]): number[] {
    return this.scoped(() => {
      const places = Array.from({ length: count }, () => this.room(4));
      this.call(name, ...values, ...places);
      return places.map((place) => this.wordAt(place));
    });
  }

  result(name: string, ...values: (number | bigint)[]): number {
    return this.results(1, name, ...values)[0] ?? 0;
  }

  /** The same for a struct. */
  describe<L extends Layout>(layout: L, name: string, ...values: number[]): Struct<L> {
    const length = (field: Layout[string]): number => (typeof field === "number" ? field : 1);
    const count = Object.values(layout).reduce<number>((sum, field) => sum + length(field), 0);
    return this.scoped(() => {
      const address = this.struct(...new Array<number>(count).fill(0));
      this.call(name, ...values, address);
      let at = address + 4;
      const members = Object.entries(layout).map(([member, field]) => {
        const value = this.fieldAt(at, field);
        at += 4 * length(field);
        return [member, value];
      });
      return Object.fromEntries(members) as Struct<L>;
    });
  }

  /** The contents of a likeness_buffer, which it frees. */
  takeBytes(buffer: number): Uint8Array<ArrayBuffer> {
    const bytes = this.copy(this.invoke("likeness_buffer_data", buffer), this.invoke("likeness_buffer_size", buffer));
    this.invoke("likeness_free", buffer);
    return new Uint8Array(bytes);
  }

  takeText(buffer: number): string {
    return new TextDecoder().decode(this.takeBytes(buffer));
  }

  private fieldAt(address: number, field: Layout[string]): FieldTypes[keyof FieldTypes] | number[] {
    if (typeof field === "number") return [...new Float32Array(this.copy(address, 4 * field))];
    const word = this.wordAt(address);
    switch (field) {
      case "number":
        return word;
      case "float":
        return this.view.getFloat32(address, true);
      case "flag":
        return word !== 0;
      case "index":
        return word === none ? undefined : word;
      case "text":
        return this.textAt(word);
    }
  }
}
