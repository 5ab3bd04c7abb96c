// What Emscripten makes of the C API.
export interface WasmModule {
  readonly HEAPU8: Uint8Array;
  addFunction(callback: (...values: number[]) => number, signature: string): number;
  removeFunction(pointer: number): void;
  readonly [name: `_${string}`]: ((...values: (number | bigint)[]) => number) | undefined;
}

export default function instantiate(options: {
  locateFile?: () => string;
  wasmBinary?: Uint8Array;
}): Promise<WasmModule>;
