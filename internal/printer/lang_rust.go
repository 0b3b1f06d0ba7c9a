package printer

import (
	"fmt"
	"strings"

	"ulpscope/internal/program"
)

// rustDialect prints Rust 1.77.
type rustDialect struct{}

var rustSyntax = syntax{
	dialect: rustDialect{},
	types: [program.TypeCount]string{
		program.Bool: "bool", program.Index: "usize", program.Int: "i64", program.U32: "u32", program.U64: "u64", program.Long: "i64",
		program.F32: "f32", program.F64: "f64", program.Vec3: "[f32; 3]", program.Vec4: "[f32; 4]", program.Writer: "&mut @Writer", program.Reader: "&mut @Reader",
	},
	indent: "    ", semicolon: ";", braced: true, doc: "///",
	loop: "for %s in %d..%d", while: "while %s",
	infinity: "f32::INFINITY", nan: "f32::NAN",
	intrinsics: map[program.Op]intrinsic{
		program.OpAbs:      {single: "%s.abs()", receiver: true},
		program.OpSqrt:     {single: "%s.sqrt()", receiver: true},
		program.OpIsNaN:    {single: "%s.is_nan()", receiver: true},
		program.OpFloor:    {single: "%s as i64", receiver: true, binds: levelCast},
		program.OpTrunc:    {single: "%s as i64", receiver: true, binds: levelCast},
		program.OpEven:     {single: "%s.round_ties_even() as i64", receiver: true, binds: levelCast},
		program.OpAway:     {single: "%s.round() as i64", receiver: true, binds: levelCast},
		program.OpFMA:      {single: "%s.mul_add(%s, %s)", receiver: true},
		program.OpScale:    {single: "$_scale(%s, %s)"},
		program.OpBits:     {single: "%s.to_bits() as i64", receiver: true, binds: levelCast},
		program.OpFromBits: {single: "f32::from_bits(%s as u32)", receiver: true},
		program.OpWrapAdd:  {single: "%s.wrapping_add(%s)", receiver: true},
		program.OpWrapSub:  {single: "%s.wrapping_sub(%s)", receiver: true},
	},
	helpers: []helper{
		{"$_scale", `/// x times 2 to the power k.
fn $_scale(x: f64, k: i64) -> f64 {
    x * f64::from_bits(((1023 + k) as u64) << 52)
}`},
	},
	stream: `
/// Start with bit 0 and failed false. Afterwards, send (bit + 7) / 8 bytes.
pub struct @Writer<'a> {
    pub data: &'a mut [u8],
    pub bit: usize,
    pub failed: bool,
}

/// Start with bit 0 and failed false.
pub struct @Reader<'a> {
    pub data: &'a [u8],
    pub bit: usize,
    pub failed: bool,
}

fn $_put(w: &mut @Writer, mut value: i64, mut bits: usize) {
    w.failed |= w.bit + bits > w.data.len() * 8;
    while bits > 0 && !w.failed {
        let used = w.bit % 8;
        let n = bits.min(8 - used);
        if used == 0 {
            w.data[w.bit / 8] = 0;
        }
        w.data[w.bit / 8] |= ((value & ((1 << n) - 1)) << used) as u8;
        value >>= n;
        bits -= n;
        w.bit += n;
    }
}

fn $_take(r: &mut @Reader, bits: usize) -> i64 {
    r.failed |= r.bit + bits > r.data.len() * 8;
    let (mut value, mut done) = (0, 0);
    while done < bits && !r.failed {
        let used = r.bit % 8;
        let n = (bits - done).min(8 - used);
        value |= ((r.data[r.bit / 8] >> used) as i64 & ((1 << n) - 1)) << done;
        done += n;
        r.bit += n;
    }
    value
}
`,
}

var rustReserved = wordSet(`abstract as async await become box break const continue crate do dyn else enum extern false final fn for gen if
	impl in let loop macro match mod move mut override priv pub ref return self static struct super trait true try type typeof unsafe
	unsized use virtual where while yield`)

func (rustDialect) memberName(name string) string {
	if rustReserved[name] {
		return name + "_"
	}
	return name
}

func (d rustDialect) spell(p *printer, e *program.Expr) (phrase, bool) {
	switch e.Op {
	case program.OpLiteral:
		return p.literal(e, ".0", ""), true
	case program.OpMember:
		return atom("%s.%s", e.Args[0].Name, d.memberName(e.Name)), true
	case program.OpConvert:
		return phrase{p.phrase(e.Args[0]).within(levelCast) + " as " + p.types[e.Type], levelCast}, true
	case program.OpSelect:
		return phrase{fmt.Sprintf("if %s { %s } else { %s }", p.value(e.Args[0]), p.value(e.Args[1]), p.value(e.Args[2])), levelSelect}, true
	}
	return phrase{}, false
}

func (d rustDialect) statement(p *printer, s *program.Stmt) bool {
	switch {
	case s.Kind == program.StmtLet && isConstant(s.Value):
		p.line("let %s: %s = %s;", d.binding(s.Target), p.types[s.Target.Type], p.value(s.Value))
	case s.Kind == program.StmtLet:
		p.line("let %s = %s;", d.binding(s.Target), p.value(s.Value))
	case s.Kind == program.StmtReturn && p.depth == 1:
		p.line("%s", p.value(s.Value))
	default:
		return false
	}
	return true
}

// isConstant reports whether e holds only literals, which leave its type open.
func isConstant(e *program.Expr) bool {
	args := e.Args
	switch e.Op {
	case program.OpLiteral:
		return true
	case program.OpSelect:
		args = args[1:]
	case program.OpVector:
	default:
		return false
	}
	for _, arg := range args {
		if arg.Op != program.OpLiteral {
			return false
		}
	}
	return true
}

func (rustDialect) binding(v *program.Expr) string {
	if v.Mutated && v.Type < program.Writer {
		return "mut " + v.Name
	}
	return v.Name
}

func (d rustDialect) open(p *printer, f *program.Function) {
	access, result := "", ""
	if f.Public {
		access = "pub "
	}
	if f.Result != program.Void {
		result = " -> " + p.types[f.Result]
	}
	params := paramList(f, func(v *program.Expr) string { return d.binding(v) + ": " + p.expand(p.types[v.Type]) })
	p.begin("%sfn %s(%s)%s", access, f.Name, params, result)
}

func (d rustDialect) structure(p *printer, m *program.Message) {
	p.line("#[derive(Clone, Debug, PartialEq)]")
	p.begin("pub struct %sMessage", p.program.TypeName())
	for _, f := range m.Members {
		kind := p.types[f.Type]
		if f.Count > 1 {
			kind = fmt.Sprintf("[%s; %d]", kind, f.Count)
		}
		p.line("pub %s: %s, // %s", d.memberName(f.Name), kind, commentText(f.Note))
	}
	p.end()
	p.line("")
	p.begin("impl Default for %sMessage", p.program.TypeName())
	p.begin("fn default() -> Self")
	p.begin("Self")
	for _, f := range m.Members {
		zero, sizes := p.value(f.Zero()), f.Dimensions()
		for i := range sizes {
			zero = fmt.Sprintf("[%s; %d]", zero, sizes[len(sizes)-1-i])
		}
		p.line("%s: %s,", d.memberName(f.Name), zero)
	}
	p.end()
	p.end()
	p.end()
}

func (rustDialect) frames() (write, read frame) {
	return frame{"pub fn $_write(w: &mut @Writer, m: &@Message) -> bool", "", "!w.failed"},
		frame{"pub fn $_read(r: &mut @Reader) -> Option<@Message>", "let mut m = @Message::default();", "(!r.failed).then_some(m)"}
}

func (rustDialect) file(p *printer, body string) string {
	return strings.TrimPrefix(body+p.neededHelpers(body), "\n")
}
