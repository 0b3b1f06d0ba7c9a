package printer

import (
	"fmt"
	"math"
	"strings"

	"ulpscope/internal/program"
)

// typescriptDialect prints TypeScript for ES2020. Its numbers are doubles, so each float32 step is rounded by hand.
type typescriptDialect struct{}

var typescriptSyntax = syntax{
	dialect: typescriptDialect{},
	types: [program.TypeCount]string{
		program.Void: "void", program.Bool: "boolean", program.Index: "number", program.Int: "number",
		program.U32: "number", program.U64: "bigint", program.Long: "bigint", program.F32: "number",
		program.F64: "number", program.Vec3: "number[]", program.Vec4: "number[]", program.Writer: "@Writer",
		program.Reader: "@Reader",
	},
	indent: "  ", semicolon: ";", comment: "//", doc: "//",
	table:    [2]string{"const %s: readonly number[] = [ // %d values", "];"},
	reserved: wordSet("case class default delete enum export f32 function in new out switch this typeof var void with"),
	loop:     "for (let %[1]s = %[2]d; %[1]s < %[3]d; %[1]s++)", while: "while (%s)",
	infinity: "Infinity", nan: "NaN",
	intrinsics: map[program.Op]intrinsic{
		program.OpAbs:      {single: "Math.abs(%s)"},
		program.OpSqrt:     {single: "f32(Math.sqrt(%s))", double: "Math.sqrt(%s)"},
		program.OpIsNaN:    {single: "Number.isNaN(%s)"},
		program.OpFloor:    {single: "Math.floor(%s)"},
		program.OpTrunc:    {single: "Math.trunc(%s) || 0", binds: levelOr}, // an integer has no −0
		program.OpEven:     {single: "$_round_even(%s)"},
		program.OpAway:     {single: "$_round_away(%s)"},
		program.OpFMA:      {single: "$_fma(%s, %s, %s)"},
		program.OpScale:    {single: "%s * 2 ** (%s)", receiver: true, binds: levelProduct},
		program.OpBits:     {single: "$_bits(%s)"},
		program.OpFromBits: {single: "$_from_bits(%s)"},
		program.OpWrapAdd:  {single: "BigInt.asUintN(64, %s + %s)"},
		program.OpWrapSub:  {single: "BigInt.asUintN(64, %s - %s)"},
	},
	helpers: []helper{
		{"$_round_even", `// Math.round sends ties up; this sends them to the even neighbour.
function $_round_even(x: number): number {
  const up = Math.round(x);
  return up - x === 0.5 && up % 2 !== 0 ? up - 1 : up || 0;
}`},
		{"$_round_away", `// Math.round sends ties up; this sends them away from zero.
function $_round_away(x: number): number {
  return x < 0 ? 0 - Math.round(-x) : Math.round(x) || 0;
}`},
		{"$_fma", `// Rounds a * b + c once, to float32.
function $_fma(a: number, b: number, c: number): number {
  const product = a * b;
  const sum = product + c;
  const part = sum - product;
  const lost = product - (sum - part) + (c - part);
  // The second rounding only goes wrong when the first lands halfway between two floats.
  const near = f32(sum);
  const far = sum + (sum - near);
  return Number.isFinite(far) && f32(far) === far && (far - sum) * lost > 0 ? far : near;
}`},
		{"$_bits", `function $_bits(x: number): number {
  $_scratch.setFloat32(0, x);
  return $_scratch.getUint32(0);
}`},
		{"$_from_bits", `function $_from_bits(bits: number): number {
  $_scratch.setUint32(0, bits);
  return $_scratch.getFloat32(0);
}`},
	},
	stream: `
// Start from { data, bit: 0, failed: false }. Afterwards, send Math.ceil(bit / 8) bytes.
export interface @Writer {
  data: Uint8Array;
  bit: number;
  failed: boolean;
}

export type @Reader = @Writer;

function $_put(w: @Writer, value: number, bits: number): void {
  if (w.bit + bits > w.data.length * 8) w.failed = true;
  while (bits > 0 && !w.failed) {
    const used = w.bit % 8;
    const n = Math.min(bits, 8 - used);
    if (used === 0) w.data[w.bit >>> 3] = 0;
    w.data[w.bit >>> 3]! |= (value & ((1 << n) - 1)) << used;
    value = Math.floor(value / (1 << n));
    bits -= n;
    w.bit += n;
  }
}

function $_take(r: @Reader, bits: number): number {
  if (r.bit + bits > r.data.length * 8) r.failed = true;
  let value = 0;
  for (let done = 0; done < bits && !r.failed; ) {
    const used = r.bit % 8;
    const n = Math.min(bits - done, 8 - used);
    value += ((r.data[r.bit >>> 3]! >> used) & ((1 << n) - 1)) * 2 ** done;
    done += n;
    r.bit += n;
  }
  return value;
}
`,
}

func (typescriptDialect) memberName(name string) string {
	if name == "constructor" {
		return name + "_"
	}
	return name[:1] + program.Pascal(name)[1:]
}

func (d typescriptDialect) spell(p *printer, e *program.Expr) (phrase, bool) {
	switch e.Op {
	case program.OpLiteral:
		return d.literal(p, e), true
	case program.OpMember:
		return atom("%s.%s", e.Args[0].Name, d.memberName(e.Name)), true
	case program.OpIndex:
		return atom("%s[%s]!", p.value(e.Args[0]), p.value(e.Args[1])), true // for noUncheckedIndexedAccess
	case program.OpConvert:
		return d.conversion(p, e.Args[0], e.Type), true
	case "==", "!=":
		return p.infix(e, string(e.Op)+"="), true
	case "+", "-", "*", "/":
		if e.Type == program.F32 {
			return atom("f32(%s)", p.infix(e, string(e.Op)).text), true
		}
		if e.Op == "/" && e.Type != program.F64 && !e.Type.IsBig() {
			return atom("Math.floor(%s)", p.infix(e, "/").text), true
		}
	case "<<", ">>", "&", "|":
		return d.bitwise(p, e), true
	}
	return phrase{}, false
}

func (typescriptDialect) literal(p *printer, e *program.Expr) phrase {
	if e.Type.IsBig() {
		return p.literal(e, "", "n")
	}
	return roundedLiteral(p, e, "")
}

func (typescriptDialect) conversion(p *printer, from *program.Expr, to program.Type) phrase {
	value := p.phrase(from)
	switch {
	case to == program.F32:
		return atom("f32(%s)", value.text)
	case to == program.U64 && from.Type == program.Long:
		return atom("BigInt.asUintN(64, %s)", value.text)
	case to == program.Long && from.Type == program.U64:
		return atom("BigInt.asIntN(64, %s)", value.text)
	case to.IsBig():
		return atom("BigInt(%s)", value.text)
	case from.Type.IsBig():
		return atom("Number(%s)", value.text)
	}
	return value
}

// bitwise avoids the operators that would turn a number into a signed 32-bit integer.
func (typescriptDialect) bitwise(p *printer, e *program.Expr) phrase {
	left, right := e.Args[0], e.Args[1]
	switch {
	case e.Type.IsBig() && right.Type == program.Index:
		return p.infix(program.Node(e.Op, e.Type, left, program.Literal(e.Type, right.Integer)), string(e.Op))
	case e.Type.IsBig():
		return p.infix(e, string(e.Op))
	case e.Op == "<<":
		return phrase{fmt.Sprintf("%s * 2 ** %d", p.phrase(left).within(levelProduct), right.Integer), levelProduct}
	case e.Op == ">>":
		return p.infix(e, ">>>")
	case e.Op == "|":
		return p.infix(program.Node("+", e.Type, left, right), "+")
	case right.Integer == math.MaxUint32:
		return p.infix(program.Node(">>", e.Type, left, program.Integer(0)), ">>>")
	}
	return p.infix(e, "&")
}

// scratch declares an array that stands in for one of the current function's vectors, and returns its name.
func (typescriptDialect) scratch(p *printer, v *program.Expr) string {
	name := p.current.Name + "_" + v.Name
	p.globals = append(p.globals, fmt.Sprintf("const %s = [0.5%s];", name, strings.Repeat(", 0.5", v.Type.Size()-1)))
	return name
}

// inPlace prints a statement that makes a vector, without making an array.
func (d typescriptDialect) inPlace(p *printer, s *program.Stmt) {
	target := "out"
	if s.Target != nil {
		target = p.value(s.Target)
	}
	if s.Kind == program.StmtLet {
		p.line("const %s = %s;", target, d.scratch(p, s.Target))
	}
	components := s.Value.Components()
	switch s.Value.Op {
	case program.OpCall:
		p.line("%s(%s, %s);", s.Value.Name, p.values(s.Value.Args), target)
		components = nil
	case program.OpVector:
		components = s.Value.Args
	}
	for i, component := range components {
		p.line("%s[%d] = %s;", target, i, p.value(component))
	}
	if s.Kind == program.StmtReturn && p.depth > 1 {
		p.line("return;")
	}
}

func (d typescriptDialect) statement(p *printer, s *program.Stmt) bool {
	if p.program.InPlace && s.Value.Type.IsVector() {
		d.inPlace(p, s)
		return true
	}
	if s.Kind != program.StmtLet {
		return false
	}
	keyword := "const"
	if s.Target.Mutated && !s.Target.Type.IsVector() {
		keyword = "let"
	}
	p.line("%s %s = %s;", keyword, p.value(s.Target), p.value(s.Value))
	return true
}

func (d typescriptDialect) open(p *printer, f *program.Function) {
	access := ""
	if f.Public {
		access = "export "
	}
	params := paramList(f, func(v *program.Expr) string { return p.value(v) + ": " + p.typeName(v.Type) })
	result := f.Result
	if p.program.InPlace && result.IsVector() {
		params += ", out: number[]"
		result = program.Void
	}
	p.begin("%sfunction %s(%s): %s", access, f.Name, params, p.types[result])
	for _, v := range f.Params {
		switch {
		case !f.Entry:
		case v.Type == program.F32:
			p.line("%[1]s = f32(%[1]s);", v.Name)
		case v.Type.IsVector() && p.program.InPlace:
			rounded := d.scratch(p, v)
			p.line("for (let i = 0; i < %d; i++) %s[i] = f32(%s[i]!);", v.Type.Size(), rounded, v.Name)
			p.line("%s = %s;", v.Name, rounded)
		case v.Type.IsVector():
			p.line("%[1]s = %[1]s.map(f32);", v.Name)
		}
	}
}

func (d typescriptDialect) structure(p *printer, m *program.Message) {
	p.begin("export class %sMessage", p.program.TypeName())
	for _, f := range m.Members {
		zero := p.value(f.Zero())
		if f.Type.IsVector() {
			zero = "[0" + strings.Repeat(", 0", f.Type.Size()-1) + "]"
		}
		switch {
		case f.Count > 1 && f.Type.IsVector():
			zero = fmt.Sprintf("Array.from({ length: %d }, () => %s)", f.Count, zero)
		case f.Count > 1:
			zero = fmt.Sprintf("new Array<%s>(%d).fill(%s)", p.types[f.Type], f.Count, zero)
		}
		p.line("%s = %s; // %s", d.memberName(f.Name), zero, commentText(f.Note))
	}
	p.end()
}

func (typescriptDialect) frames() (write, read frame) {
	return frame{"export function $_write(w: @Writer, m: @Message): boolean", "", "return !w.failed;"},
		frame{"export function $_read(r: @Reader): @Message | null", "const m = new @Message();", "return r.failed ? null : m;"}
}

func (typescriptDialect) file(p *printer, body string) string {
	body += p.neededHelpers(body)
	constants := ""
	if p.mentions(body, "f32(") || p.mentions(body, "f32)") {
		constants += "const f32 = Math.fround;\n"
	}
	if scratch := p.program.Name + "_scratch"; p.mentions(body, scratch+".") {
		constants += "const " + scratch + " = new DataView(new ArrayBuffer(4));\n"
	}
	for _, declaration := range p.globals {
		constants += declaration + "\n"
	}
	return strings.TrimPrefix(constants+body, "\n")
}
