package printer

import (
	"fmt"
	"math"
	"strings"

	"ulpscope/internal/program"
)

// shaderDialect is what GLSL, HLSL and WGSL have in common. They print narrowed programs.
type shaderDialect struct {
	preamble string
}

// shaderReserved holds those of the three languages' keywords and built-in functions that a formula might use as a name.
var shaderReserved = wordSet(`abs active alias all any asm attribute buffer cast ceil centroid clamp class common const cross default
	degrees discard distance dot exp export extern external filter final fixed flat floor fn frac fract from get half in inline inout
	input interface length let line linear log long loop match matrix max meta min mix mod module move new normalize of out output
	override partition pass patch point pow precise precision public radians ref register require resource round sample sampler
	saturate select self set shared short sign sizeof smooth snorm sqrt static step string super target template texture this
	triangle trunc type uniform union unorm unsigned use using var varying vector volatile where with`)

func shaderSyntax(d dialect, vector string, intrinsics map[program.Op]intrinsic) syntax {
	intrinsics[program.OpAbs] = intrinsic{single: "abs(%s)"}
	intrinsics[program.OpSqrt] = intrinsic{single: "sqrt(%s)"}
	intrinsics[program.OpFloor] = intrinsic{single: "floor(%s)"}
	intrinsics[program.OpTrunc] = intrinsic{single: "trunc(%s)"}
	return syntax{
		dialect: d, narrow: true,
		types: [program.TypeCount]string{
			program.Void: "void", program.Bool: "bool", program.Index: "int", program.Int: "int", program.U32: "uint",
			program.F32: "float", program.Vec3: fmt.Sprintf(vector, 3), program.Vec4: fmt.Sprintf(vector, 4),
		},
		indent: "    ", semicolon: ";", comment: "//", doc: "//",
		loop: "for (int %[1]s = %[2]d; %[1]s < %[3]d; %[1]s++)", while: "while (%s)", clamp: "clamp(%s, %s, %s)",
		reserved: shaderReserved, intrinsics: intrinsics,
	}
}

var glslSyntax = func() syntax {
	s := shaderSyntax(shaderDialect{"precision highp float;\nprecision highp int;\n"}, "vec%d", map[program.Op]intrinsic{
		program.OpEven:     {single: "roundEven(%s)"},
		program.OpBits:     {single: "floatBitsToInt(%s)"},
		program.OpFromBits: {single: "intBitsToFloat(%s)"},
	})
	s.table = [2]string{"const float %[1]s[%[2]d] = float[%[2]d](", ");"}
	return s
}()

var hlslSyntax = func() syntax {
	s := shaderSyntax(hlslDialect{}, "float%d", map[program.Op]intrinsic{
		program.OpEven:     {single: "round(%s)"},
		program.OpBits:     {single: "asint(%s)"},
		program.OpFromBits: {single: "asfloat(%s)"},
	})
	s.layout = bracesOwnLine
	s.table = [2]string{"static const float %s[%d] = {", "};"}
	return s
}()

var wgslSyntax = func() syntax {
	s := shaderSyntax(wgslDialect{}, "vec%df", map[program.Op]intrinsic{
		program.OpEven:     {single: "round(%s)"},
		program.OpBits:     {single: "bitcast<i32>(%s)"},
		program.OpFromBits: {single: "bitcast<f32>(%s)"},
	})
	s.types[program.Index] = "i32"
	s.types[program.Int] = "i32"
	s.types[program.U32] = "u32"
	s.types[program.F32] = "f32"
	s.layout = bracesAlways
	s.loop = "for (var %[1]s = %[2]d; %[1]s < %[3]d; %[1]s++)"
	s.while = "while %s"
	s.table = [2]string{"var<private> %s = array<f32, %d>(", ");"}
	return s
}()

func (d shaderDialect) spell(p *printer, e *program.Expr) (phrase, bool) {
	switch e.Op {
	case program.OpLiteral:
		return d.literal(p, e), true
	case program.OpIndex:
		if e.Args[0].Op != program.OpTable && e.Args[1].Op == program.OpLiteral {
			return atom("%s.%c", p.value(e.Args[0]), "xyzw"[e.Args[1].Integer]), true
		}
	case program.OpVector, program.OpConvert:
		return atom("%s(%s)", p.types[e.Type], p.values(e.Args)), true
	}
	return phrase{}, false
}

func (shaderDialect) literal(p *printer, e *program.Expr) phrase {
	switch {
	case e.Type == program.U32:
		return p.literal(e, "", "u")
	case e.Type == program.F32 && math.Abs(e.Float) == math.MaxFloat32:
		// Its usual digits lie just above it, which WGSL refuses.
		return p.literal(program.Literal(program.F64, math.Copysign(3.4028234e38, e.Float)), "", "")
	case e.Type == program.Int && e.Integer == math.MinInt32:
		return atom("(-2147483647 - 1)")
	case e.Type == program.Int && e.Integer < 0:
		return p.literal(program.Integer(e.Integer), "", "")
	}
	return p.literal(e, ".0", "")
}

func (shaderDialect) statement(*printer, *program.Stmt) bool { return false }

func (shaderDialect) open(p *printer, f *program.Function) {
	params := paramList(f, func(v *program.Expr) string { return p.types[v.Type] + " " + p.value(v) })
	p.begin("%s %s(%s)", p.types[f.Result], f.Name, params)
}

func (d shaderDialect) file(_ *printer, body string) string {
	return strings.TrimPrefix(d.preamble+body, "\n")
}

type hlslDialect struct{ shaderDialect }

// statement spells an assignment to a chosen component one component at a time, since FXC cannot index there.
func (hlslDialect) statement(p *printer, s *program.Stmt) bool {
	if !setsAnyComponent(s) {
		return false
	}
	vector, index := s.Target.Args[0], s.Target.Args[1]
	for i, component := range vector.Components() {
		p.line("if (%s) %s = %s;", p.value(index.Eq(i)), p.value(component), p.value(s.Value))
	}
	return true
}

type wgslDialect struct{ shaderDialect }

func (d wgslDialect) spell(p *printer, e *program.Expr) (phrase, bool) {
	switch e.Op {
	case program.OpSelect:
		return atom("select(%s, %s, %s)", p.value(e.Args[2]), p.value(e.Args[1]), p.value(e.Args[0])), true
	case "<<", ">>":
		count := program.Literal(program.U32, e.Args[1].Integer)
		return p.infix(program.Node(e.Op, e.Type, e.Args[0], count), string(e.Op)), true
	}
	return d.shaderDialect.spell(p, e)
}

func (wgslDialect) statement(p *printer, s *program.Stmt) bool {
	if s.Kind != program.StmtLet {
		return false
	}
	keyword := "let"
	if s.Target.Mutated {
		keyword = "var"
	}
	p.line("%s %s = %s;", keyword, p.value(s.Target), p.value(s.Value))
	return true
}

// open copies the parameters that the function changes, since WGSL's are constant.
func (wgslDialect) open(p *printer, f *program.Function) {
	params := paramList(f, func(v *program.Expr) string {
		if v.Mutated {
			return v.Name + "_in: " + p.types[v.Type]
		}
		return p.value(v) + ": " + p.types[v.Type]
	})
	p.begin("fn %s(%s) -> %s", f.Name, params, p.types[f.Result])
	for _, v := range f.Params {
		if v.Mutated {
			p.line("var %s = %s_in;", p.value(v), v.Name)
		}
	}
}
