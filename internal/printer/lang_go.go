package printer

import (
	"fmt"
	"go/format"
	"math"

	"ulpscope/internal/program"
)

// goDialect prints Go 1.21, formatted by gofmt.
type goDialect struct{}

var goSyntax = syntax{
	dialect: goDialect{},
	types: [program.TypeCount]string{
		program.Bool: "bool", program.Index: "int", program.Int: "int64", program.U32: "uint32",
		program.U64: "uint64", program.Long: "int64", program.F32: "float32", program.F64: "float64",
		program.Vec3: "[3]float32", program.Vec4: "[4]float32", program.Writer: "*@Writer",
		program.Reader: "*@Reader",
	},
	indent: "\t", layout: bracesAlways, comment: "//", doc: "//",
	table:    [2]string{"var %s = [%d]float32{", "}"},
	reserved: wordSet("case chan default func go import map math package range select switch type var"),
	loop:     "for %[1]s := %[2]d; %[1]s < %[3]d; %[1]s++", while: "for %s",
	infinity: "float32(math.Inf(1))", nan: "float32(math.NaN())",
	intrinsics: map[program.Op]intrinsic{
		program.OpAbs:      {single: "$_abs(%s)", double: "math.Abs(%s)"},
		program.OpSqrt:     {single: "float32(math.Sqrt(float64(%s)))", double: "math.Sqrt(%s)"},
		program.OpIsNaN:    {single: "math.IsNaN(float64(%s))", double: "math.IsNaN(%s)"},
		program.OpFloor:    {single: "int64(%s)"},
		program.OpTrunc:    {single: "int64(%s)"},
		program.OpEven:     {single: "int64(math.RoundToEven(float64(%s)))", double: "int64(math.RoundToEven(%s))"},
		program.OpAway:     {single: "int64(math.Round(float64(%s)))", double: "int64(math.Round(%s))"},
		program.OpFMA:      {single: "$_fma(%s, %s, %s)"},
		program.OpScale:    {single: "math.Ldexp(%s, int(%s))"},
		program.OpBits:     {single: "int64(math.Float32bits(%s))"},
		program.OpFromBits: {single: "math.Float32frombits(uint32(%s))"},
		program.OpWrapAdd:  {single: "%s + %s", binds: levelSum},
		program.OpWrapSub:  {single: "%s - %s", binds: levelSum},
	},
	helpers: []helper{
		{"$_abs", `func $_abs(x float32) float32 { return float32(math.Abs(float64(x))) }`},
		{"$_fma", `// $_fma rounds a*b + c once. Going through math.FMA would round twice.
func $_fma(a, b, c float32) float32 {
	product := float64(float64(a) * float64(b))
	sum := product + float64(c)
	part := sum - product
	lost := (product - (sum - part)) + (float64(c) - part)
	// The second rounding only goes wrong when the first lands halfway between two floats.
	near := float32(sum)
	far := sum + (sum - float64(near))
	if math.Abs(far) <= math.MaxFloat32 && float64(float32(far)) == far && (far-sum)*lost > 0 {
		return float32(far)
	}
	return near
}`},
	},
	stream: `
// @Writer fills Data. Afterwards, send Data[:(Bit+7)/8].
type @Writer struct {
	Data   []byte
	Bit    int
	Failed bool
}

// @Reader reads Data from its start.
type @Reader struct {
	Data   []byte
	Bit    int
	Failed bool
}

func $_put(w *@Writer, value int64, bits int) {
	if w.Bit+bits > len(w.Data)*8 {
		w.Failed = true
	}
	for bits > 0 && !w.Failed {
		used := w.Bit % 8
		n := min(bits, 8-used)
		if used == 0 {
			w.Data[w.Bit/8] = 0
		}
		w.Data[w.Bit/8] |= byte(value&(1<<n-1)) << used
		value >>= n
		bits -= n
		w.Bit += n
	}
}

func $_take(r *@Reader, bits int) int64 {
	if r.Bit+bits > len(r.Data)*8 {
		r.Failed = true
	}
	var value int64
	for done := 0; done < bits && !r.Failed; {
		used := r.Bit % 8
		n := min(bits-done, 8-used)
		value |= (int64(r.Data[r.Bit/8]>>used) & (1<<n - 1)) << done
		done += n
		r.Bit += n
	}
	return value
}
`,
}

// fence converts, which is the one thing that stops Go from fusing.
func (goDialect) fence(p *printer, product *program.Expr) phrase {
	return atom("%s(%s)", p.types[product.Type], p.phrase(product).text)
}

func (goDialect) spell(p *printer, e *program.Expr) (phrase, bool) {
	switch e.Op {
	case program.OpLiteral:
		if e.Type == program.F32 && e.Float == 0 && math.Signbit(e.Float) {
			return atom("float32(math.Copysign(0, -1))"), true
		}
	case program.OpMember:
		return atom("%s.%s", e.Args[0].Name, program.Pascal(e.Name)), true
	case program.OpVector:
		return atom("%s{%s}", p.types[e.Type], p.values(e.Args)), true
	case program.OpConvert:
		return atom("%s(%s)", p.types[e.Type], p.phrase(e.Args[0]).text), true
	}
	return phrase{}, false
}

func (d goDialect) statement(p *printer, s *program.Stmt) bool {
	switch {
	case s.Value.Op == program.OpSelect:
		d.selection(p, s)
	case s.Kind != program.StmtLet:
		return false
	case s.Value.Op == program.OpLiteral && s.Value.Type > program.Index:
		p.line("%s := %s(%s)", p.value(s.Target), p.types[s.Value.Type], p.value(s.Value))
	default:
		p.line("%s := %s", p.value(s.Target), p.value(s.Value))
	}
	return true
}

// selection spells a declaration or a return of cond ? a : b as an if.
func (goDialect) selection(p *printer, s *program.Stmt) {
	cond, yes, no := s.Value.Args[0], s.Value.Args[1], s.Value.Args[2]
	var b program.Block
	if s.Kind == program.StmtReturn {
		b.When(cond).Return(yes)
		b.Return(no)
	} else {
		v := b.Let(s.Target.Name, no)
		b.When(cond).Set(v, yes)
	}
	p.block(&b)
}

func (goDialect) open(p *printer, f *program.Function) {
	params := paramList(f, func(v *program.Expr) string { return p.value(v) + " " + p.typeName(v.Type) })
	p.begin("func %s(%s) %s", f.Name, params, p.types[f.Result])
}

func (goDialect) structure(p *printer, m *program.Message) {
	p.begin("type %sMessage struct", p.program.TypeName())
	for _, f := range m.Members {
		sizes := ""
		if f.Count > 1 {
			sizes = fmt.Sprintf("[%d]", f.Count)
		}
		p.line("%s %s%s // %s", program.Pascal(f.Name), sizes, p.types[f.Type], commentText(f.Note))
	}
	p.end()
}

func (goDialect) frames() (write, read frame) {
	return frame{"func $_write(w *@Writer, m *@Message) bool", "", "return !w.Failed"},
		frame{"func $_read(r *@Reader) (m @Message, ok bool)", "", "if r.Failed {\n\treturn @Message{}, false\n}\nreturn m, true"}
}

func (goDialect) file(p *printer, body string) string {
	body += p.neededHelpers(body)
	source := "package codecs\n"
	if p.mentions(body, "math.") {
		source += "\nimport \"math\"\n"
	}
	source += body
	if formatted, err := format.Source([]byte(source)); err == nil {
		return string(formatted)
	}
	return source
}
