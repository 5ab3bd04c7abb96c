// An add-on with all its names and controls, and no shape: see site/items.ts.

/**
 * @typedef {{ attributes: Record<string, number>, indices?: number, targets?: object[] }} Primitive
 * @typedef {{ name: string, choices: Record<string, unknown> }} Part
 * @typedef {{ meshes: { primitives: Primitive[] }[], skins?: { inverseBindMatrices?: number }[], images?: object[],
 *   animations?: object[], accessors: (Record<string, unknown> & { min?: number[], max?: number[] })[],
 *   bufferViews?: object[], buffers?: object[],
 *   extras: { likeness: { parts: Part[] } } }} AddOn
 */

/** @param {Buffer} glb @returns {AddOn} */
function jsonOf(glb) {
  return JSON.parse(glb.toString("utf8", 20, 20 + glb.readUInt32LE(12)));
}

/** @param {Buffer} glb @returns {[string, string][]} */
export function choicesOf(glb) {
  return jsonOf(glb).extras.likeness.parts.flatMap((part) =>
    Object.keys(part.choices)
      .filter((choice) => choice !== "none")
      .map((choice) => /** @type {[string, string]} */ ([part.name, choice])),
  );
}

/** As JSON, which opens under any name. @param {Buffer} glb @returns {Buffer} */
export function standInFor(glb) {
  const gltf = jsonOf(glb);
  if (gltf.images !== undefined || gltf.animations !== undefined) {
    throw new Error("An add-on with images or clips has no stand-in yet.");
  }
  const primitives = gltf.meshes.flatMap((mesh) => mesh.primitives);
  // One triangle across the item's bounds, since a mesh of no size draws a warning.
  const { min = [], max = [] } = gltf.accessors[primitives[0]?.attributes.POSITION ?? 0] ?? {};
  const corners = Buffer.from(new Float32Array([...min, ...max, ...max.slice(0, 1), ...min.slice(1)]).buffer);
  gltf.buffers = [
    { byteLength: corners.length, uri: `data:application/octet-stream;base64,${corners.toString("base64")}` },
  ];
  gltf.bufferViews = [{ buffer: 0, byteLength: corners.length }];
  // An accessor with no view is all zeros.
  const floats = { componentType: 5126, count: 3 };
  gltf.accessors = [
    { ...floats, type: "VEC3", min, max, bufferView: 0 },
    { ...floats, type: "VEC2" },
    { ...floats, type: "VEC3", min: [0, 0, 0], max: [0, 0, 0] },
  ];
  for (const skin of gltf.skins ?? []) delete skin.inverseBindMatrices;
  for (const primitive of primitives) {
    primitive.attributes = { POSITION: 0, TEXCOORD_0: 1 };
    primitive.targets = primitive.targets?.map(() => ({ POSITION: 2 }));
    delete primitive.indices;
  }
  return Buffer.from(JSON.stringify(gltf));
}
