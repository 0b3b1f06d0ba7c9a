// Prints, as JSON, what Khronos's validator and glTF-Transform make of each glTF file named.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { MathUtils, NodeIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import validator from "gltf-validator";
import { MeshoptDecoder } from "meshoptimizer";

/** @typedef {import("@gltf-transform/core").Node} Node */
/** @typedef {import("@gltf-transform/core").Document} Document */
/** @typedef {import("@gltf-transform/core").Primitive} Primitive */

/** @param {number[]} m @param {number[]} p @returns {number[]} */
const apply = (m, [x, y, z]) => [0, 1, 2].map((i) => m[i] * x + m[4 + i] * y + m[8 + i] * z + m[12 + i]);

/** @param {Node} node @returns {number[][]} the transform of each instance */
function instances(node) {
  const batch = /** @type {any} */ (node.getExtension("EXT_mesh_gpu_instancing"));
  /** @param {string} name @param {number} i @param {number[]} absent */
  const read = (name, i, absent) => batch?.getAttribute(name)?.getElement(i, []) ?? absent;
  return Array.from({ length: batch?.listAttributes()[0].getCount() ?? 1 }, (_, i) =>
    MathUtils.compose(read("TRANSLATION", i, [0, 0, 0]), read("ROTATION", i, [0, 0, 0, 1]), read("SCALE", i, [1, 1, 1]), /** @type {any} */ ([])));
}

/** @param {Node} node @param {Primitive} primitive @param {number} i @param {number[]} position @returns {number[]} */
function skinned(node, primitive, i, position) {
  const skin = node.getSkin();
  const weights = primitive.getAttribute("WEIGHTS_0")?.getElement(i, []) ?? [];
  const total = weights.reduce((a, b) => a + b, 0);
  const sum = [0, 0, 0];
  primitive.getAttribute("JOINTS_0")?.getElement(i, []).forEach((joint, k) => {
    const bind = skin?.getInverseBindMatrices()?.getElement(joint, []);
    const moved = apply(skin?.listJoints()[joint].getWorldMatrix() ?? [], bind ? apply(bind, position) : position);
    moved.forEach((x, axis) => (sum[axis] += (x * weights[k]) / total));
  });
  return sum;
}

/** @param {Node} node @param {boolean} posed whether to apply morphs; a skin always applies, since its node's transform does not */
function shape(node, posed) {
  const corners = [];
  const looks = [];
  const world = node.getWorldMatrix();
  for (const instance of instances(node)) {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      const positions = primitive.getAttribute("POSITION");
      for (const i of primitive.getIndices()?.getArray() ?? Array(positions?.getCount()).keys()) {
        let p = positions?.getElement(i, []) ?? [];
        for (const target of posed ? primitive.listTargets() : []) {
          const by = target.getAttribute("POSITION")?.getElement(i, []) ?? [0, 0, 0];
          p = p.map((x, axis) => x + by[axis]);
        }
        corners.push(node.getSkin() ? skinned(node, primitive, i, p) : apply(world, apply(instance, p)));
        const rest = ["NORMAL", "TEXCOORD_0", "COLOR_0"].map((name) => primitive.getAttribute(name)?.getElement(i, []));
        looks.push(JSON.stringify([primitive.getMaterial()?.getName(), ...rest]));
      }
    }
  }
  const marks = node.getCamera() || node.getExtension("KHR_lights_punctual");
  const pivot = (node.getSkin()?.listJoints()[0].getWorldMatrix() ?? world).slice(12, 15);
  return { name: node.getName(), pivot, corners: marks ? [...corners, world.slice(12, 15)] : corners, looks };
}

/** Poses the document at every animation's last keyframe. @param {Document} document @returns {number[]} the tangents */
function pose(document) {
  const tangents = [];
  for (const channel of document.getRoot().listAnimations().flatMap((a) => a.listChannels())) {
    const keys = channel.getSampler()?.getOutput();
    const spline = channel.getSampler()?.getInterpolation() === "CUBICSPLINE";
    const last = (keys?.getCount() ?? 0) - 1;
    const value = /** @type {any} */ (keys?.getElement(spline ? last - 1 : last, []));
    const node = channel.getTargetNode();
    if (spline) tangents.push(...(keys?.getElement(last, []) ?? []));
    if (channel.getTargetPath() === "translation") node?.setTranslation(value);
    if (channel.getTargetPath() === "rotation") node?.setRotation(value);
    if (channel.getTargetPath() === "scale") node?.setScale(value);
  }
  return tangents;
}

/** @param {string} file */
async function describe(file) {
  const externalResourceFunction = async (/** @type {string} */ uri) => new Uint8Array(readFileSync(join(dirname(file), decodeURIComponent(uri))));
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(file)), { externalResourceFunction });
  const errors = issues.messages.filter((/** @type {any} */ m) => m.severity === 0).map((/** @type {any} */ m) => `${m.code} ${m.pointer}`);
  const warnings = issues.messages.filter((/** @type {any} */ m) => m.severity === 1).map((/** @type {any} */ m) => m.code);
  const io = new NodeIO().setStrictResources(false).registerExtensions(ALL_EXTENSIONS).registerDependencies({ "meshopt.decoder": MeshoptDecoder });
  const document = await io.read(file);
  /** @type {Node[]} */
  const nodes = [];
  for (const scene of document.getRoot().listScenes()) scene.traverse((node) => nodes.push(node));
  const shapes = (/** @type {boolean} */ posed) => nodes.map((node) => shape(node, posed)).filter((s) => s.corners.length > 0);
  const rest = shapes(false);
  const tangents = pose(document);
  const images = document.getRoot().listTextures().map((texture) => texture.getImage()?.byteLength ?? 0);
  return { errors, warnings, rest, posed: shapes(true), tangents, images };
}

await MeshoptDecoder.ready;
const described = [];
for (const file of process.argv.slice(2)) described.push(await describe(file));
process.stdout.write(JSON.stringify(described));
