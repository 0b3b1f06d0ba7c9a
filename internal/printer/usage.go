package printer

import (
	"strings"

	"ulpscope/internal/program"
)

// A usage is a few lines that call a language's generated code, with the types of the engine most used with it.
// In each, $ and @ stand for the program's names, and CODE for the type of a vector's code.
type usage struct {
	engine                             string // whose vector types appear
	scalar, rotation, direction, color string
	message                            string
}

// Usage returns a few lines that call the program, or nothing if the language refuses it.
func (in Language) Usage(prog *program.Program) string {
	if in.Refusal(prog) != "" {
		return ""
	}
	u, c := usages[in.Key], prog.Codec
	p := &printer{syntax: in.syntax, program: prog}
	switch {
	case c == nil:
		return p.expand(u.message)
	case c.Size == 1:
		return p.expand(u.scalar)
	}
	text := map[string]string{"rotation": u.rotation, "direction": u.direction, "colour": u.color}[c.Noun]
	if u.engine != "" {
		text = in.syntax.comment + " With " + u.engine + ".\n" + text
	}
	return p.expand(strings.ReplaceAll(text, "CODE", p.types[c.Encoder.Result]))
}

var usages = map[string]usage{
	"c": {
		engine: "Unreal's types (not compiled against Unreal)",
		scalar: `int64_t code = $_encode(x);
float back = $_decode(code);`,
		rotation: `const FQuat4f Q(Actor->GetActorQuat());
float V[4] = {Q.X, Q.Y, Q.Z, Q.W};
const CODE Code = $_encode(V);

$_decode(Code, V);
Actor->SetActorRotation(FQuat(V[0], V[1], V[2], V[3]).GetNormalized());`,
		direction: `const FVector3f Aim(Actor->GetActorForwardVector());
float V[3] = {Aim.X, Aim.Y, Aim.Z};
const CODE Code = $_encode(V);

$_decode(Code, V);
const FVector Back(V[0], V[1], V[2]);`,
		color: `float V[3] = {Tint.R, Tint.G, Tint.B}; // an FLinearColor
const CODE Code = $_encode(V);

$_decode(Code, V);
const FLinearColor Back(V[0], V[1], V[2]);`,
		message: `uint8_t buffer[1200];
@Writer w = {buffer, sizeof buffer, 0, false};
bool sent = $_write(&w, &message); // send (w.bit + 7) / 8 bytes

@Reader r = {buffer, (w.bit + 7) / 8, 0, false};
@Message received;
bool valid = $_read(&r, &received);`,
	},
	"csharp": {
		engine: "Unity's types (not compiled against Unity)",
		scalar: `long code = Codecs.$_encode(x);
float back = Codecs.$_decode(code);`,
		rotation: `Quaternion q = transform.rotation;
CODE code = Codecs.$_encode(q.x, q.y, q.z, q.w);

Codecs.$_decode(code, out q.x, out q.y, out q.z, out q.w);
transform.rotation = q.normalized;`,
		direction: `Vector3 aim = transform.forward;
CODE code = Codecs.$_encode(aim.x, aim.y, aim.z);

Codecs.$_decode(code, out aim.x, out aim.y, out aim.z);`,
		color: `Color tint = material.color.linear;
CODE code = Codecs.$_encode(tint.r, tint.g, tint.b);

Codecs.$_decode(code, out tint.r, out tint.g, out tint.b);`,
		message: `var message = new Codecs.@Struct(); // neither call allocates
var w = new Codecs.@Cursor();
bool sent = Codecs.$_write(buffer, ref w, ref message); // buffer is a byte[]
var datagram = new ReadOnlySpan<byte>(buffer, 0, (int)(w.Bit + 7) / 8);

var r = new Codecs.@Cursor();
bool valid = Codecs.$_read(datagram, ref r, out message);`,
	},
	"go": {
		engine: "mathgl's types (not compiled against mathgl)",
		scalar: `code := $_encode(x)
back := $_decode(code)`,
		rotation: `code := $_encode(q.V.Vec4(q.W)) // q is an mgl32.Quat

v := $_decode(code)
back := mgl32.Quat{W: v[3], V: mgl32.Vec3(v[:3])}.Normalize()`,
		direction: `code := $_encode(aim) // aim is an mgl32.Vec3
back := mgl32.Vec3($_decode(code))`,
		color: `code := $_encode(tint) // tint is an mgl32.Vec3 of linear red, green and blue
back := mgl32.Vec3($_decode(code))`,
		message: `w := @Writer{Data: make([]byte, 1200)}
sent := $_write(&w, &message)
datagram := w.Data[:(w.Bit+7)/8]

received, valid := $_read(&@Reader{Data: datagram})`,
	},
	"rust": {
		engine: "Bevy's types (not compiled against Bevy)",
		scalar: `let code = $_encode(x);
let back = $_decode(code);`,
		rotation: `let code = $_encode(transform.rotation.to_array());
transform.rotation = Quat::from_array($_decode(code)).normalize();`,
		direction: `let code = $_encode(aim.to_array());
let back = Vec3::from_array($_decode(code));`,
		color: `let code = $_encode([tint.red, tint.green, tint.blue]); // a LinearRgba
let [red, green, blue] = $_decode(code);
let back = LinearRgba::rgb(red, green, blue);`,
		message: `let mut buffer = [0; 1200];
let mut w = @Writer { data: &mut buffer, bit: 0, failed: false };
let sent = $_write(&mut w, &message);
let length = w.bit.div_ceil(8);

let received = $_read(&mut @Reader { data: &buffer[..length], bit: 0, failed: false });`,
	},
	"typescript": {
		engine: "three.js's types (not run with three.js)",
		scalar: `const code = $_encode(x);
const back = $_decode(code);`,
		rotation: `const code = $_encode(mesh.quaternion.toArray());
mesh.quaternion.fromArray($_decode(code)).normalize();`,
		direction: `const code = $_encode(aim.toArray());
const back = new THREE.Vector3().fromArray($_decode(code));`,
		color: `const code = $_encode(material.color.toArray());
material.color.fromArray($_decode(code));`,
		message: `const w = { data: new Uint8Array(1200), bit: 0, failed: false };
const sent = $_write(w, message);
const datagram = w.data.subarray(0, Math.ceil(w.bit / 8));

const received = $_read({ data: datagram, bit: 0, failed: false }); // null if it is not valid`,
	},
	"python": {
		engine: "Blender's types (not run in Blender)",
		scalar: `code = $_encode(x)
back = $_decode(code)`,
		rotation: `q = obj.rotation_quaternion
code = $_encode((q.x, q.y, q.z, q.w))

x, y, z, w = $_decode(code)
obj.rotation_quaternion = Quaternion((w, x, y, z)).normalized()  # Blender puts w first`,
		direction: `code = $_encode(vertex.normal)
back = Vector($_decode(code))`,
		color: `code = $_encode(light.color)
light.color = $_decode(code)`,
		message: `w = @Writer(bytearray(1200))
sent = $_write(w, message)
datagram = bytes(w.data[:(w.bit + 7) // 8])

received = $_read(@Reader(datagram))  # None if it is not valid`,
	},
	"gdscript": {
		engine: "Godot 4's types (not run on Godot 4)",
		scalar: `var codec = preload("$.gd")

var code = codec.$_encode(x)
var back = codec.$_decode(code)`,
		rotation: `var codec = preload("$.gd")

var code = codec.$_encode([quaternion.x, quaternion.y, quaternion.z, quaternion.w])
var v = codec.$_decode(code)
quaternion = Quaternion(v[0], v[1], v[2], v[3]).normalized() # Quat in Godot 3`,
		direction: `var codec = preload("$.gd")

var code = codec.$_encode([aim.x, aim.y, aim.z])
var v = codec.$_decode(code)
var back = Vector3(v[0], v[1], v[2])`,
		color: `var codec = preload("$.gd")

var tint = modulate.srgb_to_linear()
var code = codec.$_encode([tint.r, tint.g, tint.b])
var v = codec.$_decode(code)
modulate = Color(v[0], v[1], v[2]).linear_to_srgb()`,
		message: `var codec = preload("$.gd")

var w = codec.@Writer.new(1200)
var sent = codec.$_write(w, message)
var datagram = PackedByteArray(w.data) # PoolByteArray in Godot 3

var received = codec.$_read(codec.@Reader.new(datagram)) # null if it is not valid`,
	},
	"glsl": {
		scalar: `int code = $_encode(x);
float back = $_decode(code);`,
		rotation: `vec4 q = normalize($_decode(code)); // code is a uint attribute
vec3 turned = position + 2.0 * cross(q.xyz, cross(q.xyz, position) + q.w * position);`,
		direction: `uint code = $_encode(normalize(normal));
vec3 back = normalize($_decode(code));`,
		color: `uint code = $_encode(tint.rgb);
vec4 back = vec4($_decode(code), 1.0);`,
	},
	"hlsl": {
		scalar: `int code = $_encode(x);
float back = $_decode(code);`,
		rotation: `float4 q = normalize($_decode(code)); // code is a uint attribute
float3 turned = position + 2.0 * cross(q.xyz, cross(q.xyz, position) + q.w * position);`,
		direction: `uint code = $_encode(normalize(normal));
float3 back = normalize($_decode(code));`,
		color: `uint code = $_encode(tint.rgb);
float4 back = float4($_decode(code), 1.0);`,
	},
	"wgsl": {
		scalar: `let code = $_encode(x);
let back = $_decode(code);`,
		rotation: `let q = normalize($_decode(code)); // code is a u32 attribute
let turned = position + 2.0 * cross(q.xyz, cross(q.xyz, position) + q.w * position);`,
		direction: `let code = $_encode(normalize(normal));
let back = normalize($_decode(code));`,
		color: `let code = $_encode(tint.rgb);
let back = vec4f($_decode(code), 1.0);`,
	},
}
