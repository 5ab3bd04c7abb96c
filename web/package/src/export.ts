import type { Clip, Handle } from "./handle.js";
import { lines, listOf, none, placeIn, refuse, whole } from "./native.js";

/** Whatever is left out is the profile's. */
export interface ExportOptions {
  format?: "glb" | "vrm";
  profile?: "desktop" | "mobile" | "crowd";
  /** These four are ceilings. Infinity means none. */
  triangles?: number;
  draws?: number;
  joints?: number;
  textureSize?: number;
  /** The standard face shapes that stay live. */
  face?: readonly ("arkit" | "visemes" | "blinks")[];
  /** Globs of more sliders, targets or joints that stay live. */
  keep?: readonly string[];
  /** What to name the joints. */
  rig?: "keep" | "mixamo" | "unreal";
  tPose?: boolean;
  /** To carry over beside the model's own. */
  clips?: readonly Clip[];
  /** By the keys of VRM 1.0's meta, such as "name" and "authors". */
  meta?: Readonly<Record<string, string | readonly string[]>>;
}

export interface Exported {
  bytes: Uint8Array<ArrayBuffer>;
  /** What could not be kept, and what the model's licence forbids. */
  warnings: string[];
}

const ceilings = ["triangles", "draws", "joints", "textureSize"] as const;
const known = ["format", "profile", ...ceilings, "face", "keep", "rig", "tPose", "clips", "meta"];

function ceiling(value: number | undefined, name: string): number {
  if (value === 0) refuse(`${name} must be above 0`);
  return value === Infinity ? none : whole(value ?? 0, name);
}

function faceBits(face: ExportOptions["face"]): number {
  const noFace = 8;
  if (face === undefined) return 0;
  return (
    listOf(face, "face").reduce((bits, set) => bits | (1 << placeIn(["arkit", "visemes", "blinks"], set, "face")), 0) ||
    noFace
  );
}

/** @internal */
export function exportLook(look: Handle, options: ExportOptions): Exported {
  const { native } = look;
  for (const option of Object.keys(options)) placeIn(known, option, "an option");
  return native.scoped(() => {
    const clips = listOf(options.clips ?? [], "clips").map((clip) => look.peer(clip));
    const finishing = native.struct(
      placeIn(["desktop", "mobile", "crowd"], options.profile ?? "desktop", "profile"),
      ...ceilings.map((name) => ceiling(options[name], name)),
      faceBits(options.face),
      placeIn(["keep", "mixamo", "unreal"], options.rig ?? "keep", "rig"),
      options.tPose ? 1 : 0,
      0,
      ...native.texts(options.keep),
      native.words(clips),
      clips.length,
    );
    const format = placeIn(["glb", "vrm"], options.format ?? "glb", "format");
    const meta = Object.entries(options.meta ?? {}).flatMap(([key, value]) =>
      [value].flat().map((one) => `${key}=${one}`),
    );
    const [bytes = 0, warnings = 0] = native.results(
      2,
      "export",
      look.address,
      finishing,
      format,
      ...native.texts(meta),
    );
    return { bytes: native.takeBytes(bytes), warnings: lines(native.takeText(warnings)) };
  });
}
