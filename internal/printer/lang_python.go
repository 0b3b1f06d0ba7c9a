package printer

import (
	"fmt"
	"strings"

	"ulpscope/internal/program"
)

// pythonDialect prints Python 3.9. Its floats are doubles, so each float32 step is rounded by hand,
// and its integers have no limit, so the few that must wrap are masked.
type pythonDialect struct{}

const pythonKeywords = `and as assert async await break class continue def del elif else except finally for from global if import
	in is lambda nonlocal not or pass raise return try while with yield `

var pythonSyntax = syntax{
	dialect: pythonDialect{},
	types: [program.TypeCount]string{
		program.Void: "None", program.Bool: "bool", program.Index: "int", program.Int: "int",
		program.U32: "int", program.U64: "int", program.Long: "int", program.F32: "float", program.F64: "float",
		program.Vec3: "tuple[float, ...]", program.Vec4: "tuple[float, ...]",
		program.Writer: "@Writer", program.Reader: "@Reader",
	},
	layout: indentation, indent: "    ", spacious: true, comment: "#",
	loop: "for %s in range(%d, %d)", idle: "_", while: "while %s", clamp: "min(max(%s, %s), %s)",
	table:    [2]string{"%s = (  # %d values", ")"},
	infinity: "math.inf", nan: "math.nan",
	words:    map[string]string{"&&": "and", "||": "or", "!": "not ", "true": "True", "false": "False"},
	reserved: wordSet(pythonKeywords + "abs f32 float input int list math max min range round struct sum tuple"),
	intrinsics: map[program.Op]intrinsic{
		program.OpAbs:      {single: "abs(%s)"},
		program.OpSqrt:     {single: "f32(math.sqrt(%s))", double: "math.sqrt(%s)"},
		program.OpIsNaN:    {single: "math.isnan(%s)"},
		program.OpFloor:    {single: "int(%s)"},
		program.OpTrunc:    {single: "int(%s)"},
		program.OpEven:     {single: "round(%s)"},
		program.OpAway:     {single: "_$_round_away(%s)"},
		program.OpFMA:      {single: "_$_fma(%s, %s, %s)"},
		program.OpScale:    {single: "math.ldexp(%s, %s)"},
		program.OpBits:     {single: `struct.unpack("<I", struct.pack("<f", %s))[0]`},
		program.OpFromBits: {single: `struct.unpack("<f", struct.pack("<I", %s & 0xFFFFFFFF))[0]`, receiver: true},
		program.OpWrapAdd:  {single: "(%s + %s) %% 2**64", binds: levelProduct},
		program.OpWrapSub:  {single: "(%s - %s) %% 2**64", binds: levelProduct},
	},
	helpers: []helper{
		{"f32", `def f32(x: float) -> float:
    """Rounds to the nearest float32. What is too large becomes infinite."""
    return ctypes.c_float(x).value`},
		{"_$_round_away", `def _$_round_away(x: float) -> int:
    """round() sends ties to the even neighbour; this sends them away from zero."""
    return int(x + math.copysign(0.5, x))`},
		{"_$_fma", `def _$_fma(a: float, b: float, c: float) -> float:
    """Rounds a * b + c once, to float32."""
    product = a * b
    total = product + c
    part = total - product
    lost = product - (total - part) + (c - part)
    # The second rounding only goes wrong when the first lands halfway between two floats.
    near = f32(total)
    far = total + (total - near)
    return far if math.isfinite(far) and f32(far) == far and (far - total) * lost > 0 else near`},
	},
	stream: `

@@dataclass
class @Writer:
    """Fills data, a bytearray of the largest size. Afterwards, send data[:(bit + 7) // 8]."""

    data: bytearray
    bit: int = 0
    failed: bool = False


@@dataclass
class @Reader:
    """Reads data from its start."""

    data: bytes
    bit: int = 0
    failed: bool = False


def _$_put(w: @Writer, value: int, bits: int) -> None:
    if w.bit + bits > len(w.data) * 8:
        w.failed = True
    if w.failed or bits == 0:
        return
    first, used = divmod(w.bit, 8)
    w.bit += bits
    end = (w.bit + 7) // 8
    kept = w.data[first] % (1 << used)
    w.data[first:end] = (kept | (value % (1 << bits)) << used).to_bytes(end - first, "little")


def _$_take(r: @Reader, bits: int) -> int:
    if r.bit + bits > len(r.data) * 8:
        r.failed = True
    if r.failed:
        return 0
    first, used = divmod(r.bit, 8)
    r.bit += bits
    return (int.from_bytes(r.data[first:(r.bit + 7) // 8], "little") >> used) % (1 << bits)
`,
}

// pythonMemberReserved adds the names that a dataclass's body uses.
var pythonMemberReserved = wordSet(pythonKeywords + "bool field float int list self tuple")

func (pythonDialect) memberName(name string) string {
	if pythonMemberReserved[name] {
		return name + "_"
	}
	return name
}

// functionName marks what is private as Python does.
func (pythonDialect) functionName(name string, f *program.Function) string {
	if f != nil && f.Public {
		return name
	}
	return "_" + name
}

func (d pythonDialect) spell(p *printer, e *program.Expr) (phrase, bool) {
	switch e.Op {
	case program.OpLiteral:
		return roundedLiteral(p, e, ".0"), true
	case program.OpTable:
		return phrase{text: "_" + strings.ToUpper(e.Name)}, true
	case program.OpMember:
		return atom("%s.%s", e.Args[0].Name, d.memberName(e.Name)), true
	case program.OpCall:
		return atom("%s(%s)", d.functionName(e.Name, e.Callee), p.values(e.Args)), true
	case program.OpSelect:
		return p.trailingCondition(e), true
	case program.OpConvert:
		return d.conversion(p, e.Args[0], e.Type), true
	case "+", "-", "*", "/":
		if e.Type == program.F32 {
			return atom("f32(%s)", p.infix(e, string(e.Op)).text), true
		}
		if e.Op == "/" && e.Type != program.F64 {
			return p.infix(e, "//"), true
		}
	}
	return phrase{}, false
}

func (pythonDialect) conversion(p *printer, from *program.Expr, to program.Type) phrase {
	value := p.phrase(from)
	switch {
	case to == program.F32:
		return atom("f32(%s)", value.text)
	case to == program.F64 && !from.Type.IsFloat():
		return atom("float(%s)", value.text)
	case to == program.U64 && from.Type == program.Long:
		return phrase{value.within(levelUnary) + " % 2**64", levelProduct}
	case to == program.Long && from.Type == program.U64:
		return atom("ctypes.c_int64(%s).value", value.text)
	}
	return value
}

func (pythonDialect) statement(p *printer, s *program.Stmt) bool {
	switch v := s.Value; {
	case s.Kind == program.StmtLet:
		p.line("%s = %s", p.value(s.Target), p.value(v))
	case s.Kind == program.StmtReturn && v.Op == program.OpVector:
		p.line("return %s", p.values(v.Args))
	case s.Kind == program.StmtReturn && v.Op == program.OpVar && v.Type.IsVector():
		p.line("return tuple(%s)", p.value(v))
	default:
		return false
	}
	return true
}

func (d pythonDialect) open(p *printer, f *program.Function) {
	params := paramList(f, func(v *program.Expr) string {
		if v.Type.IsVector() {
			return p.value(v) + ": Sequence[float]"
		}
		return p.value(v) + ": " + p.typeName(v.Type)
	})
	p.begin("def %s(%s) -> %s", d.functionName(f.Name, f), params, p.typeName(f.Result))
	p.docstring(f.Doc)
	if !f.Entry {
		return
	}
	if v := f.Params[0]; v.Type.IsVector() {
		p.line("%[1]s = [f32(component) for component in %[1]s]", p.value(v))
	} else {
		p.line("%[1]s = f32(%[1]s)", p.value(v))
	}
}

func (d pythonDialect) structure(p *printer, m *program.Message) {
	p.line("@dataclass")
	p.begin("class %sMessage", p.program.TypeName())
	p.docstring(m.Doc)
	p.line("")
	for _, f := range m.Members {
		kind, zero := p.types[f.Type], p.value(f.Zero())
		if f.Type.IsVector() {
			zero = "(" + zero + strings.Repeat(", "+zero, f.Type.Size()-1) + ")"
		}
		if f.Count > 1 {
			kind = "list[" + kind + "]"
			zero = fmt.Sprintf("field(default_factory=lambda: [%s] * %d)", zero, f.Count)
		}
		p.line("%s: %s = %s  # %s", d.memberName(f.Name), kind, zero, commentText(f.Note))
	}
	p.end()
}

func (pythonDialect) frames() (write, read frame) {
	return frame{"def $_write(w: @Writer, m: @Message) -> bool", "", "return not w.failed"},
		frame{"def $_read(r: @Reader) -> Optional[@Message]", "m = @Message()", "return None if r.failed else m"}
}

func (pythonDialect) file(p *printer, body string) string {
	body = p.neededHelpers(body) + body
	imports := ""
	for _, need := range [][2]string{
		{"ctypes.", "import ctypes"},
		{"math.", "import math"},
		{"struct.", "import struct"},
		{"Sequence[", "from collections.abc import Sequence"},
		{"dataclass\n", "from dataclasses import dataclass"},
		{"field(", "from dataclasses import field"},
		{"Optional[", "from typing import Optional"},
	} {
		if p.mentions(body, need[0]) {
			imports += need[1] + "\n"
		}
	}
	return strings.Replace(imports, "dataclass\nfrom dataclasses import", "dataclass,", 1) + body
}
