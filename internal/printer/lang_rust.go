package printer

import (
	"fmt"
	"slices"
	"strings"

	"ulpscope/internal/program"
)

// rustDialect prints Rust 1.77.
type rustDialect struct{}

var rustSyntax = syntax{
	dialect: rustDialect{},
	types: [program.TypeCount]string{
		program.Bool: "bool", program.Index: "usize", program.Int: "i64", program.U32: "u32", program.U64: "u64",
		program.Long: "i64", program.F32: "f32", program.F64: "f64", program.Vec3: "[f32; 3]",
		program.Vec4: "[f32; 4]", program.Writer: "&mut @Writer", program.Reader: "&mut @Reader",
	},
	indent: "    ", semicolon: ";", layout: bracesAlways, comment: "//", doc: "///",
	clamp:    "%s.clamp(%s, %s)",
	table:    [2]string{"#[allow(clippy::approx_constant, clippy::excessive_precision)]\nstatic %s: [f32; %d] = [", "];"},
	reserved: rustReserved,
	loop:     "for %s in %d..%d", idle: "_", while: "while %s",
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

var rustReserved = wordSet(`
	abstract as async await become box break const continue crate do dyn else enum extern false final fn for gen if
	impl in let loop macro match mod move mut override priv pub ref return self static struct super trait true try
	type typeof unsafe unsized use virtual where while yield`)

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
	case program.OpTable:
		return phrase{text: strings.ToUpper(e.Name)}, true
	case program.OpConvert:
		if p.types[e.Type] == p.types[e.Args[0].Type] {
			return p.phrase(e.Args[0]), true
		}
		return phrase{p.phrase(e.Args[0]).within(levelCast) + " as " + p.types[e.Type], levelCast}, true
	case program.OpSelect:
		text := fmt.Sprintf("if %s { %s } else { %s }", p.value(e.Args[0]), p.value(e.Args[1]), p.value(e.Args[2]))
		return phrase{text, levelSelect}, true
	}
	return phrase{}, false
}

func (d rustDialect) statement(p *printer, s *program.Stmt) bool {
	switch {
	case s.Kind == program.StmtLet && isConstant(s.Value):
		p.line("let %s: %s = %s;", d.binding(p, s.Target), p.types[s.Target.Type], p.value(s.Value))
	case s.Kind == program.StmtLet:
		p.line("let %s = %s;", d.binding(p, s.Target), p.value(s.Value))
	case s.Kind == program.StmtIf && len(s.Body.Stmts) == 1 && s.Body.Stmts[0].Kind == program.StmtIf && s.Body.Stmts[0].Note == "":
		inner := s.Body.Stmts[0]
		p.branch(&program.Stmt{Kind: program.StmtIf, Value: s.Value.And(inner.Value), Body: inner.Body})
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

func (rustDialect) binding(p *printer, v *program.Expr) string {
	if v.Mutated && !v.Type.IsStream() {
		return "mut " + p.value(v)
	}
	return p.value(v)
}

func (d rustDialect) open(p *printer, f *program.Function) {
	access, result := "", ""
	if f.Public {
		access = "pub "
	}
	if f.Result != program.Void {
		result = " -> " + p.types[f.Result]
	}
	params := paramList(f, func(v *program.Expr) string { return d.binding(p, v) + ": " + p.typeName(v.Type) })
	d.allow(p, f)
	p.begin("%sfn %s(%s)%s", access, f.Name, params, result)
}

func (d rustDialect) structure(p *printer, m *program.Message) {
	// An array has a default only up to 32 elements.
	derived := !slices.ContainsFunc(m.Members, func(f program.Member) bool { return f.Count > 32 })
	if derived {
		p.line("#[derive(Clone, Debug, Default, PartialEq)]")
	} else {
		p.line("#[derive(Clone, Debug, PartialEq)]")
	}
	p.begin("pub struct %sMessage", p.program.TypeName())
	for _, f := range m.Members {
		kind := p.types[f.Type]
		if f.Count > 1 {
			kind = fmt.Sprintf("[%s; %d]", kind, f.Count)
		}
		p.line("pub %s: %s, // %s", d.memberName(f.Name), kind, commentText(f.Note))
	}
	p.end()
	if derived {
		return
	}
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
	write = frame{
		signature: "#[allow(non_snake_case, clippy::needless_range_loop)]\n" +
			"pub fn $_write(w: &mut @Writer, m: &@Message) -> bool",
		last: "!w.failed",
	}
	read = frame{
		signature: "#[allow(non_snake_case, clippy::needless_range_loop, clippy::field_reassign_with_default)]\n" +
			"pub fn $_read(r: &mut @Reader) -> Option<@Message>",
		first: "let mut m = @Message::default();",
		last:  "(!r.failed).then_some(m)",
	}
	return write, read
}

func (rustDialect) file(p *printer, body string) string {
	return strings.TrimPrefix(body+p.neededHelpers(body), "\n")
}
