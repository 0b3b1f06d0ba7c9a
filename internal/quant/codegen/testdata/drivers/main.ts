// Each line of input names a unit and gives its arguments. Each line of output is its answer.
UNITS

declare function require(name: string): { readFileSync(file: number, encoding: string): string };
declare const console: { log(text: string): void };

const words = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const view = new DataView(new ArrayBuffer(4));
let taken = 0;
let output = "";

const next = () => BigInt(words[taken++]!);
const next_number = () => Number(BigInt.asIntN(64, next()));

// A caller's number is a double, so give one that only rounds to the float32 meant.
function next_float(): number {
  view.setUint32(0, Number(next()));
  return view.getFloat32(0) * (1 + 2 ** -30);
}

function show(n: bigint | number | boolean): void {
  output += " " + (Object.is(n, -0) ? "-0" : BigInt.asUintN(64, BigInt(n)));
}

function show_float(x: number): void {
  view.setFloat32(0, x);
  show(Number.isNaN(x) ? 0x7fc00000 : view.getFloat32(0) === x ? view.getUint32(0) : -1);
}

GLUE

const jobs = [JOBS];
for (; taken < words.length; output += "\n") jobs[next_number()]!();
console.log(output.slice(0, -1));
