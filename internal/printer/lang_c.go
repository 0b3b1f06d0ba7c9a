package printer

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"ulpscope/internal/program"
)

// cDialect prints C99 that is also C++11.
type cDialect struct{}

var cSyntax = syntax{
	dialect: cDialect{},
	types: [program.TypeCount]string{
		program.Void: "void", program.Bool: "bool", program.Index: "int", program.Int: "int64_t",
		program.U32: "uint32_t", program.U64: "uint64_t", program.Long: "int64_t", program.F32: "float",
		program.F64: "double", program.Vec3: "float", program.Vec4: "float", program.Writer: "@Writer",
		program.Reader: "@Reader",
	},
	indent: "    ", semicolon: ";", comment: "//", doc: "//",
	table: [2]string{"static const float %s[%d] = {", "};"}, reserved: cReserved,
	loop: "for (int %[1]s = %[2]d; %[1]s < %[3]d; %[1]s++)", while: "while (%s)",
	infinity: "INFINITY", nan: "NAN",
	intrinsics: map[program.Op]intrinsic{
		program.OpAbs:      {single: "fabsf(%s)", double: "fabs(%s)"},
		program.OpSqrt:     {single: "sqrtf(%s)", double: "sqrt(%s)"},
		program.OpIsNaN:    {single: "$_is_nan(%s)"},
		program.OpFloor:    {single: "(int64_t)%s", receiver: true, binds: levelUnary},
		program.OpTrunc:    {single: "(int64_t)%s", receiver: true, binds: levelUnary},
		program.OpEven:     {single: "llrintf(%s)", double: "llrint(%s)"},
		program.OpAway:     {single: "llroundf(%s)", double: "llround(%s)"},
		program.OpFMA:      {single: "fmaf(%s, %s, %s)"},
		program.OpScale:    {single: "ldexp(%s, (int)(%s))"},
		program.OpBits:     {single: "$_bits(%s)"},
		program.OpFromBits: {single: "$_from_bits(%s)"},
		program.OpWrapAdd:  {single: "%s + %s", binds: levelSum},
		program.OpWrapSub:  {single: "%s - %s", binds: levelSum},
	},
	helpers: []helper{
		{"$_is_nan", `// Fast math may take isnan() for false, whatever the pragmas say.
static int $_is_nan(float x) {
    uint32_t pattern;
    memcpy(&pattern, &x, sizeof pattern);
    return (pattern & 0x7FFFFFFF) > 0x7F800000;
}`},
		{"$_mul", `// A product that no compiler can fuse into the sum that follows it.
static float $_mul(float a, float b) {
    volatile float product = a * b;
    return product;
}`},
		{"$_mul64", `// A product of doubles that no compiler can fuse into the sum that follows it.
static double $_mul64(double a, double b) {
    volatile double product = a * b;
    return product;
}`},
		{"$_bits", `static int64_t $_bits(float x) {
    uint32_t pattern;
    memcpy(&pattern, &x, sizeof pattern);
    return pattern;
}`},
		{"$_from_bits", `static float $_from_bits(int64_t bits) {
    uint32_t pattern = (uint32_t)bits;
    float x;
    memcpy(&x, &pattern, sizeof x);
    return x;
}`},
	},
	stream: `
// Start from {buffer, sizeof buffer, 0, false}. Afterwards, send (bit + 7) / 8 bytes.
typedef struct {
    uint8_t *data;
    size_t size;
    size_t bit;
    bool failed;
} @Writer;

// Start from {datagram, length, 0, false}.
typedef struct {
    const uint8_t *data;
    size_t size;
    size_t bit;
    bool failed;
} @Reader;

static void $_put(@Writer *w, int64_t value, int bits) {
    if (w->bit + (size_t)bits > w->size * 8) w->failed = true;
    while (bits > 0 && !w->failed) {
        int used = (int)(w->bit % 8);
        int n = bits < 8 - used ? bits : 8 - used;
        if (used == 0) w->data[w->bit / 8] = 0;
        w->data[w->bit / 8] |= (uint8_t)((value & ((1 << n) - 1)) << used);
        value >>= n;
        bits -= n;
        w->bit += (size_t)n;
    }
}

static int64_t $_take(@Reader *r, int bits) {
    if (r->bit + (size_t)bits > r->size * 8) r->failed = true;
    int64_t value = 0;
    for (int done = 0; done < bits && !r->failed;) {
        int used = (int)(r->bit % 8);
        int n = bits - done < 8 - used ? bits - done : 8 - used;
        value |= (int64_t)((r->data[r->bit / 8] >> used) & ((1 << n) - 1)) << done;
        done += n;
        r->bit += (size_t)n;
    }
    return value;
}
`,
}

// cReserved holds the words of C and C++, and lower-case macros, that cannot name a member.
var cReserved = wordSet(`
	alignas alignof and and_eq asm auto bitand bitor bool break case catch char class compl complex concept const
	const_cast consteval constexpr constinit continue co_await co_return co_yield decltype default delete do double
	dynamic_cast else enum errno explicit export extern false far float for friend goto i386 if inline int linux
	long math_errhandling mutable namespace near new noexcept not not_eq nullptr operator or or_eq private protected
	public register reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast
	stderr stdin stdout struct switch template this thread_local throw true try typedef typeid typename typeof
	typeof_unqual union unix unsigned using virtual void volatile while xor xor_eq`)

func (cDialect) memberName(name string) string {
	if cReserved[name] || strings.HasSuffix(name, "_t") {
		return name + "_"
	}
	return name
}

func (cDialect) fence(p *printer, product *program.Expr) phrase {
	name := p.program.Name + "_mul"
	if product.Type == program.F64 {
		name += "64"
	}
	return atom("%s(%s, %s)", name, p.phrase(product.Args[0]).text, p.phrase(product.Args[1]).text)
}

func (d cDialect) spell(p *printer, e *program.Expr) (phrase, bool) {
	switch e.Op {
	case program.OpLiteral:
		switch {
		case e.Type == program.F32:
			return p.literal(e, ".0", "f"), true
		case e.Type == program.U64 && uint64(e.Integer) > math.MaxInt32:
			return p.literal(e, "", "ull"), true
		case e.Integer == math.MinInt64:
			return atom("INT64_MIN"), true
		}
		return p.literal(e, ".0", ""), true
	case program.OpMember:
		if owner := e.Args[0]; owner.Name != "m" || p.current != p.program.Message.Read {
			return atom("%s->%s", owner.Name, d.memberName(e.Name)), true
		}
		return atom("m.%s", d.memberName(e.Name)), true
	case program.OpIsNaN:
		if e.Args[0].Type == program.F64 {
			return p.phrase(e.Args[0].To(program.F32).IsNaN()), true
		}
	case program.OpVector:
		return atom("{%s}", p.values(e.Args)), true
	}
	return phrase{}, false
}

func (d cDialect) statement(p *printer, s *program.Stmt) bool {
	switch v := s.Value; {
	case s.Kind == program.StmtLet && v.IsProduct():
		d.rounded(p, p.value(s.Target), v)
	case s.Kind == program.StmtReturn && v.IsProduct():
		d.rounded(p, "result", v)
		p.line("return result;")
	case s.Kind == program.StmtLet && v.Op == program.OpCall && v.Type.IsVector():
		p.line("float %s[%d];", p.value(s.Target), v.Type.Size())
		p.line("%s(%s, %s);", v.Name, p.values(v.Args), p.value(s.Target))
	case s.Kind == program.StmtLet && v.Type.IsVector():
		p.line("float %s[%d] = %s;", p.value(s.Target), v.Type.Size(), p.value(v))
	case s.Kind == program.StmtSet && v.Type.IsVector():
		p.line("%s(%s, %s);", v.Name, p.values(v.Args), p.value(s.Target))
	case s.Kind == program.StmtReturn && v.Type.IsVector():
		d.returnVector(p, v)
	default:
		return false
	}
	return true
}

func (cDialect) returnVector(p *printer, v *program.Expr) {
	switch v.Op {
	case program.OpVector:
		for i, component := range v.Args {
			p.line("out[%d] = %s;", i, p.value(component))
		}
	case program.OpCall:
		p.line("%s(%s, out);", v.Name, p.values(v.Args))
	default:
		p.line("memcpy(out, %[1]s, sizeof %[1]s);", p.value(v))
	}
	if p.depth > 1 {
		p.line("return;")
	}
}

// rounded declares a product as volatile, which is the one thing that stops GCC from fusing it.
func (cDialect) rounded(p *printer, name string, product *program.Expr) {
	p.line("volatile %s %s = %s; // volatile: never fused into a sum", p.types[product.Type], name, p.phrase(product).text)
}

func (cDialect) open(p *printer, f *program.Function) {
	params := paramList(f, func(v *program.Expr) string {
		switch {
		case v.Type.IsVector():
			return fmt.Sprintf("const float %s[%d]", p.value(v), v.Type.Size())
		case v.Type.IsStream():
			return p.typeName(v.Type) + " *" + v.Name
		}
		return p.types[v.Type] + " " + p.value(v)
	})
	result := p.types[f.Result]
	if f.Result.IsVector() {
		result, params = "void", fmt.Sprintf("%s, float out[%d]", params, f.Result.Size())
	}
	if params == "" {
		params = "void"
	}
	if !f.Public {
		result = "static " + result
	}
	p.begin("%s %s(%s)", result, f.Name, params)
	if !f.Opaque {
		return
	}
	p.line("// Hide the constants, or the compiler would test its own arithmetic and not the code that it made.")
	for _, v := range f.Params {
		p.line("%[1]s = *(volatile %[2]s *)&%[1]s;", p.value(v), p.types[v.Type])
	}
}

func (d cDialect) structure(p *printer, m *program.Message) {
	p.begin("typedef struct")
	for _, f := range m.Members {
		sizes := ""
		for _, n := range f.Dimensions() {
			sizes += fmt.Sprintf("[%d]", n)
		}
		p.line("%s %s%s; // %s", p.types[f.Type], d.memberName(f.Name), sizes, commentText(f.Note))
	}
	p.depth--
	p.verbatim("} @Message;")
}

func (cDialect) frames() (write, read frame) {
	return frame{"bool $_write(@Writer *w, const @Message *m)", "", "return !w->failed;"},
		frame{"bool $_read(@Reader *r, @Message *out)", "@Message m;", "if (!r->failed) *out = m;\nreturn !r->failed;"}
}

// cStrictly opens a stretch of code that fast math may not rewrite, and cLoosely closes it.
const cStrictly = `
// Fast math (-ffast-math, or /fp:fast as Unreal has it) would change codes, so it is off until the end of this file.
#if defined(FLT_EVAL_METHOD) && (FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2)
#error "x87 arithmetic (-mfpmath=387, /arch:IA32) would change codes: use -msse2 -mfpmath=sse or /arch:SSE2."
#elif defined(__clang__) && defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__ && \
    (__clang_major__ >= 17 || !defined(__x86_64__) || defined(__APPLE__))
#error "In this Clang, no pragma fully undoes -ffast-math or -ffinite-math-only: compile this file with -fno-fast-math."
#elif defined(_MSC_VER) || (defined(__clang__) && (defined(__x86_64__) || __clang_major__ >= 16))
#pragma float_control(precise, on, push)
#elif defined(__GCC_IEC_559) && __GCC_IEC_559 == 0
#pragma GCC push_options
#pragma GCC optimize("no-fast-math")
#endif
`

const cLoosely = `
#if defined(_MSC_VER) || (defined(__clang__) && (defined(__x86_64__) || __clang_major__ >= 16))
#pragma float_control(pop)
#elif defined(__GCC_IEC_559) && __GCC_IEC_559 == 0
#pragma GCC pop_options
#endif
`

// cNeedsSubnormals is for the codecs that no pragma can save, because fast math also sets the processor's mode.
const cNeedsSubnormals = `
#ifdef __FAST_MATH__
#error "-ffast-math flushes subnormals to zero, and this codec needs them: compile and link with -fno-fast-math."
#endif
`

func (cDialect) file(p *printer, body string) string {
	body = body[:p.typesEnd] + p.neededHelpers(body) + body[p.typesEnd:]
	includes := "#include <float.h>\n#include <math.h>\n"
	if p.mentions(body, "bool ") {
		includes += "#include <stdbool.h>\n"
	}
	includes += "#include <stdint.h>\n"
	if p.program.Message != nil || p.mentions(body, "memcpy(") {
		includes += "#include <string.h>\n"
	}
	if slices.ContainsFunc(p.program.Codecs, (*program.Compiled).NeedsSubnormals) {
		includes += cNeedsSubnormals
	}
	if slices.ContainsFunc(p.program.Codecs, func(c *program.Compiled) bool { return c.Size > 1 }) {
		includes += "\n// In a program linked with -ffast-math, a component or a square below 1.2e-38 counts as zero."
	}
	return includes + cStrictly + body + cLoosely
}
