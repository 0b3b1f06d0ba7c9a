package printer

import (
	"fmt"
	"math"
	"strings"

	"ulpscope/internal/program"
)

// csharpDialect prints C# 7. Every file adds to one partial class, so several can share a project.
// The work is done on structs and spans, which allocate nothing; the forms with arrays and classes call those.
type csharpDialect struct {
	classes bool // the message in hand is the class, whose vectors are arrays
}

var csharpSyntax = syntax{
	dialect: csharpDialect{},
	types: [program.TypeCount]string{
		program.Void: "void", program.Bool: "bool", program.Index: "int", program.Int: "long",
		program.U32: "uint", program.U64: "ulong", program.Long: "long", program.F32: "float", program.F64: "double",
		program.Writer: "Span<byte> data, ref @Cursor", program.Reader: "ReadOnlySpan<byte> data, ref @Cursor",
	},
	layout: bracesOwnLine, indent: "    ", semicolon: ";", nested: true, comment: "//", doc: "//",
	loop: "for (int %[1]s = %[2]d; %[1]s < %[3]d; %[1]s++)", while: "while (%s)",
	table:    [2]string{"static readonly float[] %s = new float[%d] {", "};"},
	infinity: "float.PositiveInfinity", nan: "float.NaN",
	reserved: wordSet("data base byte checked decimal default event fixed in is lock object out params ref short string"),
	intrinsics: map[program.Op]intrinsic{
		program.OpAbs:      {single: "Math.Abs(%s)"},
		program.OpSqrt:     {single: "(float)Math.Sqrt(%s)", double: "Math.Sqrt(%s)", binds: levelUnary},
		program.OpIsNaN:    {single: "float.IsNaN(%s)", double: "double.IsNaN(%s)"},
		program.OpFloor:    {single: "(long)%s", receiver: true, binds: levelUnary},
		program.OpTrunc:    {single: "(long)%s", receiver: true, binds: levelUnary},
		program.OpEven:     {single: "(long)Math.Round(%s)", binds: levelUnary},
		program.OpAway:     {single: "$_round_away(%s)"},
		program.OpFMA:      {single: "$_fma(%s, %s, %s)"},
		program.OpScale:    {single: "$_scale(%s, %s)"},
		program.OpBits:     {single: "$_bits(%s)"},
		program.OpFromBits: {single: "$_from_bits(%s)"},
		program.OpWrapAdd:  {single: "unchecked(%s + %s)"},
		program.OpWrapSub:  {single: "unchecked(%s - %s)"},
	},
	helpers: []helper{
		{"$_round_away", `    // Ties go away from zero. The sum is a double's, so it is exact wherever that matters.
    static long $_round_away(double x) => (long)(x < 0 ? x - 0.5 : x + 0.5);`},
		{"$_fma", `    // Rounds a * b + c once. Unity has no MathF.FusedMultiplyAdd.
    static float $_fma(float a, float b, float c)
    {
        double product = (double)a * b;
        double sum = product + c;
        double part = sum - product;
        double lost = (product - (sum - part)) + (c - part);
        // The second rounding only goes wrong when the first lands halfway between two floats.
        float near = (float)sum;
        double far = sum + (sum - near);
        return Math.Abs(far) <= float.MaxValue && (float)far == far && (far - sum) * lost > 0 ? (float)far : near;
    }`},
		{"$_scale", `    // x times 2 to the power k.
    static double $_scale(double x, long k) => x * BitConverter.Int64BitsToDouble((1023 + k) << 52);`},
		{"$_bits", `    static long $_bits(float x) => unchecked((uint)BitConverter.SingleToInt32Bits(x));`},
		{"$_from_bits", `    static float $_from_bits(long bits) => BitConverter.Int32BitsToSingle(unchecked((int)bits));`},
	},
	stream: csharpStream,
}

// vectorType names the struct for a vector. Only a message's is public, since only a message holds one.
func (csharpDialect) vectorType(p *printer, t program.Type) string {
	if p.program.Message != nil {
		return fmt.Sprint(p.program.TypeName(), "Float", t.Size())
	}
	return fmt.Sprint(p.program.Name, "_Float", t.Size())
}

func (d csharpDialect) typeName(p *printer, t program.Type) string {
	if t.IsVector() {
		return d.vectorType(p, t)
	}
	return p.typeName(t)
}

// functionName leaves a vector function's own name to the form that returns an array.
func (csharpDialect) functionName(name string, result program.Type) string {
	if result.IsVector() {
		return name + "_struct"
	}
	return name
}

var csharpAxes = []string{"X", "Y", "Z", "W"}

func (d csharpDialect) spell(p *printer, e *program.Expr) (phrase, bool) {
	switch e.Op {
	case program.OpLiteral:
		return d.literal(p, e), true
	case program.OpMember:
		return atom("%s.%s", e.Args[0].Name, d.memberName(p, e.Name)), true
	case program.OpIndex:
		if e.Args[0].Op == program.OpVar && e.Args[1].Op == program.OpLiteral {
			return atom("%s.%s", p.value(e.Args[0]), csharpAxes[e.Args[1].Integer]), true
		}
	case program.OpVector:
		return atom("new %s(%s)", d.vectorType(p, e.Type), p.values(e.Args)), true
	case program.OpCall:
		return atom("%s(%s)", d.functionName(e.Name, e.Type), d.arguments(p, e.Args)), true
	case program.OpConvert:
		if e.Type.IsBig() && e.Args[0].Type.IsBig() {
			return atom("unchecked((%s)%s)", p.types[e.Type], p.phrase(e.Args[0]).within(levelAtom)), true
		}
	case "+", "-", "*", "/":
		// The language defines a cast as a rounding, even on a runtime that keeps more precision.
		if e.Type == program.F32 {
			return phrase{"(float)(" + p.infix(e, string(e.Op)).text + ")", levelUnary}, true
		}
	}
	return phrase{}, false
}

func (csharpDialect) literal(p *printer, e *program.Expr) phrase {
	switch {
	case e.Type == program.F32 && roundsTwiceWrongly(e.Float): // as Mono's compiler reads it
		return p.literal(program.Literal(program.F64, e.Float), "", "f")
	case e.Type == program.F32:
		return p.literal(e, "", "f")
	case e.Type == program.Long && e.Integer == math.MinInt64:
		return atom("long.MinValue")
	}
	return p.literal(e, ".0", "")
}

func (csharpDialect) arguments(p *printer, args []*program.Expr) string {
	list := make([]string, len(args))
	for i, arg := range args {
		list[i] = p.value(arg)
		if arg.Type.IsStream() {
			list[i] = "data, ref " + list[i]
		}
	}
	return strings.Join(list, ", ")
}

func (d csharpDialect) statement(p *printer, s *program.Stmt) bool {
	switch v := s.Value; {
	case !v.Type.IsVector():
		return false
	case s.Kind == program.StmtLet:
		p.line("var %s = %s;", p.value(s.Target), p.value(v))
	case s.Kind == program.StmtSet && d.classes:
		p.line("%s(%s, %s);", v.Name, d.arguments(p, v.Args), p.value(s.Target))
	default:
		return false
	}
	return true
}

func csharpAccess(f *program.Function) string {
	if f.Public {
		return "public static"
	}
	return "static"
}

func (d csharpDialect) open(p *printer, f *program.Function) {
	access := csharpAccess(f)
	params := paramList(f, func(v *program.Expr) string {
		if v.Type.IsVector() {
			access = "static"
		}
		return d.typeName(p, v.Type) + " " + p.value(v)
	})
	if f.Result.IsVector() {
		access = "static"
	}
	if f.Opaque {
		p.line("[System.Runtime.CompilerServices.MethodImpl(System.Runtime.CompilerServices.MethodImplOptions.NoInlining)]")
	}
	p.begin("%s %s %s(%s)", access, d.typeName(p, f.Result), d.functionName(f.Name, f.Result), params)
}

func (d csharpDialect) accompany(p *printer, f *program.Function) {
	if m := p.program.Message; m != nil && (f == m.Write || f == m.Read) {
		d.classForm(p, f)
	}
	for _, c := range p.program.Codecs {
		switch {
		case c.Size == 1:
		case f == c.Encoder:
			d.encoderForms(p, f)
		case f == c.Decoder:
			d.decoderForms(p, f)
		}
	}
}

// eachAxis joins a format, which gets a component's number, its parameter's name and its field's name.
func eachAxis(t program.Type, format, separator string) string {
	list := make([]string, t.Size())
	for i := range list {
		list[i] = fmt.Sprintf(format, i, strings.ToLower(csharpAxes[i]), csharpAxes[i])
	}
	return strings.Join(list, separator)
}

func (d csharpDialect) encoderForms(p *printer, f *program.Function) {
	v := f.Params[0]
	head := fmt.Sprintf("%s %s %s", csharpAccess(f), p.types[f.Result], f.Name)
	call := fmt.Sprintf("%s(new %s", f.Name, d.vectorType(p, v.Type))
	p.line("")
	if f.Public {
		p.line("%s(%s) => %s(%s));", head, eachAxis(v.Type, "float %[2]s", ", "), call, eachAxis(v.Type, "%[2]s", ", "))
	}
	p.line("%s(float[] %s) => %s(%s));", head, v.Name, call, eachAxis(v.Type, v.Name+"[%[1]d]", ", "))
}

func (d csharpDialect) decoderForms(p *printer, f *program.Function) {
	code := p.types[f.Params[0].Type] + " code"
	form := func(result, params, last string) {
		p.line("")
		p.begin("%s %s %s(%s)", csharpAccess(f), result, f.Name, params)
		p.line("var v = %s(code);", d.functionName(f.Name, f.Result))
		p.verbatim(last)
		p.end()
	}
	if !f.Public {
		form("void", code+", float[] into", eachAxis(f.Result, "into[%[1]d] = v.%[3]s;", "\n"))
		return
	}
	form("void", code+", "+eachAxis(f.Result, "out float %[2]s", ", "), eachAxis(f.Result, "%[2]s = v.%[3]s;", "\n"))
	form("float[]", code, "return new[] { "+eachAxis(f.Result, "v.%[3]s", ", ")+" };")
}

// vectorStruct prints the type that stands in for an array of three or four floats.
func (d csharpDialect) vectorStruct(p *printer, t program.Type) {
	access, name := "", d.vectorType(p, t)
	if p.program.Message != nil {
		access = "public "
	}
	p.line("")
	p.begin("%sstruct %s", access, name)
	p.line("public float %s;", eachAxis(t, "%[3]s", ", "))
	p.line("")
	p.line("public %s(%s) { %s }", name, eachAxis(t, "float %[2]s", ", "), eachAxis(t, "%[3]s = %[2]s;", " "))
	p.line("")
	p.begin("public float this[int i]")
	get, set, last := "", "", csharpAxes[t.Size()-1]
	for i, axis := range csharpAxes[:t.Size()-1] {
		get += fmt.Sprintf("i == %d ? %s : ", i, axis)
		set += fmt.Sprintf("if (i == %d) %s = value; else ", i, axis)
	}
	p.line("get => %s%s;", get, last)
	p.line("set { %s%s = value; }", set, last)
	p.end()
	p.end()
}

func (d csharpDialect) file(p *printer, body string) string {
	p.out.Reset()
	for _, t := range []program.Type{program.Vec3, program.Vec4} {
		if p.mentions(body, d.vectorType(p, t)) {
			d.vectorStruct(p, t)
		}
	}
	return "using System;\n\npublic static partial class Codecs\n{" + body + p.neededHelpers(body) + p.out.String() + "}\n"
}
