package printer

import (
	"fmt"
	"math"
	"strings"

	"ulpscope/internal/program"
)

// csharpDialect prints C# 7. Every snippet adds to one partial class, so several can share a project.
type csharpDialect struct{}

var csharpSyntax = syntax{
	dialect: csharpDialect{},
	types: [program.TypeCount]string{
		program.Void: "void", program.Bool: "bool", program.Index: "int", program.Int: "long", program.U32: "uint", program.U64: "ulong", program.Long: "long",
		program.F32: "float", program.F64: "double", program.Vec3: "float[]", program.Vec4: "float[]", program.Writer: "@Writer", program.Reader: "@Reader",
	},
	indent: "    ", semicolon: ";", ownLine: true, nested: true, doc: "//",
	loop: "for (int %[1]s = %[2]d; %[1]s < %[3]d; %[1]s++)", while: "while (%s)",
	infinity: "float.PositiveInfinity", nan: "float.NaN",
	intrinsics: map[program.Op]intrinsic{
		program.OpAbs:      {single: "Math.Abs(%s)"},
		program.OpSqrt:     {single: "MathF.Sqrt(%s)", double: "Math.Sqrt(%s)"},
		program.OpIsNaN:    {single: "float.IsNaN(%s)", double: "double.IsNaN(%s)"},
		program.OpFloor:    {single: "(long)%s", receiver: true, binds: levelUnary},
		program.OpTrunc:    {single: "(long)%s", receiver: true, binds: levelUnary},
		program.OpEven:     {single: "(long)MathF.Round(%s)", double: "(long)Math.Round(%s)", binds: levelUnary},
		program.OpAway:     {single: "(long)Math.Round((double)(%s), MidpointRounding.AwayFromZero)", binds: levelUnary},
		program.OpFMA:      {single: "MathF.FusedMultiplyAdd(%s, %s, %s)"},
		program.OpScale:    {single: "$_scale(%s, %s)"},
		program.OpBits:     {single: "$_bits(%s)"},
		program.OpFromBits: {single: "$_from_bits(%s)"},
		program.OpWrapAdd:  {single: "unchecked(%s + %s)"},
		program.OpWrapSub:  {single: "unchecked(%s - %s)"},
	},
	helpers: []helper{
		{"$_scale", `    // x times 2 to the power k.
    static double $_scale(double x, long k) => x * BitConverter.Int64BitsToDouble((1023 + k) << 52);`},
		{"$_bits", `    static long $_bits(float x) => unchecked((uint)BitConverter.SingleToInt32Bits(x));`},
		{"$_from_bits", `    static float $_from_bits(long bits) => BitConverter.Int32BitsToSingle(unchecked((int)bits));`},
	},
	stream: `
// Afterwards, send (Bit + 7) / 8 bytes of Data.
public sealed class @Writer
{
    public byte[] Data;
    public long Bit;
    public bool Failed;

    public @Writer(byte[] buffer) { Data = buffer; }
}

public sealed class @Reader
{
    public byte[] Data;
    public long Size;
    public long Bit;
    public bool Failed;

    public @Reader(byte[] datagram, int length) { Data = datagram; Size = Math.Min(length, datagram.Length); }
}

static void $_put(@Writer w, long value, int bits)
{
    if (w.Bit + bits > w.Data.Length * 8L) w.Failed = true;
    while (bits > 0 && !w.Failed)
    {
        int used = (int)(w.Bit % 8);
        int n = Math.Min(bits, 8 - used);
        if (used == 0) w.Data[w.Bit / 8] = 0;
        w.Data[w.Bit / 8] |= (byte)((value & ((1 << n) - 1)) << used);
        value >>= n;
        bits -= n;
        w.Bit += n;
    }
}

static long $_take(@Reader r, int bits)
{
    if (r.Bit + bits > r.Size * 8) r.Failed = true;
    long value = 0;
    for (int done = 0; done < bits && !r.Failed;)
    {
        int used = (int)(r.Bit % 8);
        int n = Math.Min(bits - done, 8 - used);
        value |= (long)((r.Data[r.Bit / 8] >> used) & ((1 << n) - 1)) << done;
        done += n;
        r.Bit += n;
    }
    return value;
}
`,
}

var csharpInherited = wordSet("Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString")

func (csharpDialect) memberName(p *printer, name string) string {
	if name = program.Pascal(name); csharpInherited[name] || name == p.program.TypeName()+"Message" {
		return name + "_"
	}
	return name
}

// fence casts, which the language defines as a rounding even on a runtime that keeps more precision.
func (csharpDialect) fence(p *printer, product *program.Expr) phrase {
	return phrase{fmt.Sprintf("(%s)(%s)", p.types[product.Type], p.phrase(product).text), levelUnary}
}

func (d csharpDialect) spell(p *printer, e *program.Expr) (phrase, bool) {
	switch e.Op {
	case program.OpLiteral:
		switch {
		case e.Type == program.F32:
			return p.literal(e, "", "f"), true
		case e.Type == program.Long && e.Integer == math.MinInt64:
			return atom("long.MinValue"), true
		}
		return p.literal(e, ".0", ""), true
	case program.OpMember:
		return atom("%s.%s", e.Args[0].Name, d.memberName(p, e.Name)), true
	case program.OpVector:
		return atom("new[] { %s }", p.values(e.Args)), true
	case program.OpConvert:
		if e.Type.IsBig() && e.Args[0].Type.IsBig() {
			return atom("unchecked((%s)%s)", p.types[e.Type], p.phrase(e.Args[0]).within(levelAtom)), true
		}
	}
	return phrase{}, false
}

func (csharpDialect) statement(*printer, *program.Stmt) bool { return false }

func (csharpDialect) open(p *printer, f *program.Function) {
	access := ""
	if f.Public {
		access = "public "
	}
	params := paramList(f, func(v *program.Expr) string { return p.expand(p.types[v.Type]) + " " + v.Name })
	p.begin("%sstatic %s %s(%s)", access, p.types[f.Result], f.Name, params)
}

func (d csharpDialect) structure(p *printer, m *program.Message) {
	p.begin("public sealed class %sMessage", p.program.TypeName())
	for _, f := range m.Members {
		kind, start := p.types[f.Type], ""
		switch sizes := f.Dimensions(); len(sizes) {
		case 1:
			kind = strings.TrimSuffix(kind, "[]")
			kind, start = kind+"[]", fmt.Sprintf(" = new %s[%d]", kind, sizes[0])
		case 2:
			kind, start = "float[][]", fmt.Sprintf(" = Array.ConvertAll(new int[%d], _ => new float[%d])", sizes[0], sizes[1])
		}
		p.line("public %s %s%s; // %s", kind, d.memberName(p, f.Name), start, commentText(f.Note))
	}
	p.end()
}

func (csharpDialect) frames() (write, read frame) {
	return frame{"public static bool $_write(@Writer w, @Message m)", "", "return !w.Failed;"},
		frame{"public static bool $_read(@Reader r, out @Message m)", "m = new @Message();", "if (r.Failed) m = new @Message();\nreturn !r.Failed;"}
}

func (csharpDialect) file(p *printer, body string) string {
	return "using System;\n\npublic static partial class Codecs\n{" + body + p.neededHelpers(body) + "}\n"
}
