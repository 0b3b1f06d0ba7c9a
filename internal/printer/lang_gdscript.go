package printer

import (
	"fmt"
	"math"
	"math/bits"
	"strconv"
	"strings"

	"ulpscope/internal/program"
)

// gdscriptDialect prints what Godot 3.2 and 4 share. Floats are doubles, so each float32 step is rounded by hand.
// Integers have 64 bits and a sign, so a U64 is held as its pattern.
type gdscriptDialect struct{}

// gdscriptReserved holds the keywords of both versions, the built-in functions, and what every object already has.
var gdscriptReserved = wordSet(`and as assert await break breakpoint class class_name const continue elif else enum export extends
	false for func if in is master mastersync match namespace not null onready or pass preload puppet puppetsync remote remotesync
	return self setget signal slave static super sync tool trait true var void when while yield do case switch bool int float
	abs absf absi acos acosh angle_difference asin asinh atan atan2 atanh bytes2var cartesian2polar ceil char clamp convert cos cosh
	db2linear decimals dectime deg2rad dict2inst ease exp f32 floor fmod fposmod funcref get_stack hash inst2dict instance_from_id
	inverse_lerp is_equal_approx is_inf is_instance_valid is_nan is_zero_approx len lerp lerp_angle linear2db load log max min
	move_toward nearest_po2 ord parse_json polar2cartesian posmod pow print print_debug print_stack printerr printraw prints printt
	push_error push_warning rad2deg rand_range rand_seed randf randi randomize range range_lerp remap round seed sign sin sinh
	smoothstep snapped sqrt step_decimals stepify str str2var tan tanh to_json type_exists typeof validate_json var2bytes var2str
	weakref wrap wrapf wrapi call connect disconnect free get new notification reference script set to_string tr unreference`)

var gdscriptSyntax = syntax{
	dialect: gdscriptDialect{},
	types: [program.TypeCount]string{
		program.Void: "void", program.Bool: "bool", program.Index: "int", program.Int: "int",
		program.U32: "int", program.U64: "int", program.Long: "int", program.F32: "float", program.F64: "float",
		program.Vec3: "Array", program.Vec4: "Array", program.Writer: "@Writer", program.Reader: "@Reader",
	},
	layout: indentation, indent: "\t", spacious: true, comment: "#", doc: "#",
	loop: "for %s in range(%d, %d)", idle: "_", while: "while %s",
	table:    [2]string{"const %s = [ # %d values", "]"},
	infinity: "INF", nan: "NAN",
	words:    map[string]string{"&&": "and", "||": "or", "!": "not "},
	reserved: gdscriptReserved,
	intrinsics: map[program.Op]intrinsic{
		program.OpAbs:      {single: "abs(%s)"},
		program.OpSqrt:     {single: "f32(sqrt(%s))", double: "sqrt(%s)"},
		program.OpIsNaN:    {single: "is_nan(%s)"},
		program.OpFloor:    {single: "int(%s)"},
		program.OpTrunc:    {single: "int(%s)"},
		program.OpEven:     {single: "_round_even(%s)"},
		program.OpAway:     {single: "int(round(%s))"},
		program.OpFMA:      {single: "_fma(%s, %s, %s)"},
		program.OpScale:    {single: "%s * pow(2.0, %s)", receiver: true, binds: levelProduct},
		program.OpBits:     {single: "_bits(%s)"},
		program.OpFromBits: {single: "_from_bits(%s)"},
		program.OpWrapAdd:  {single: "%s + %s", binds: levelSum},
		program.OpWrapSub:  {single: "%s - %s", binds: levelSum},
	},
	helpers: []helper{
		{"f32", `# Rounds to the nearest float32. A Color holds those in every build, and a Vector2 does not.
static func f32(x: float) -> float:
	return Color(x, 0, 0).r`},
		{"_round_even", `# round() sends ties away from zero; this sends them to the even neighbour.
static func _round_even(x: float) -> int:
	var below: int = int(floor(x))
	var rest: float = x - floor(x)
	return below + 1 if rest > 0.5 or (rest == 0.5 and (below & 1) == 1) else below`},
		{"_fma", `# Rounds a * b + c once, to float32.
static func _fma(a: float, b: float, c: float) -> float:
	var product: float = a * b
	var sum: float = product + c
	var part: float = sum - product
	var lost: float = product - (sum - part) + (c - part)
	# The second rounding only goes wrong when the first lands halfway between two floats.
	var near: float = f32(sum)
	var far: float = sum + (sum - near)
	return far if not is_inf(far) and f32(far) == far and (far - sum) * lost > 0.0 else near`},
		{"_bits", `static func _bits(x: float) -> int:
	var buffer := StreamPeerBuffer.new()
	buffer.put_float(x)
	buffer.seek(0)
	return buffer.get_32() & 0xFFFFFFFF`},
		{"_from_bits", `static func _from_bits(bits: int) -> float:
	var buffer := StreamPeerBuffer.new()
	buffer.put_u32(bits & 0xFFFFFFFF)
	buffer.seek(0)
	return buffer.get_float()`},
		{"_shift_down", `# Shifts all 64 bits, the sign among them. Godot 4 refuses to shift a negative number.
static func _shift_down(pattern: int, n: int) -> int:
	var rest: int = (pattern & 0x7FFFFFFFFFFFFFFF) >> n
	return rest | (1 << (63 - n)) if pattern < 0 else rest`},
		{"_unsigned", `# Flips the top bit, so that patterns compare as numbers without a sign do.
static func _unsigned(pattern: int) -> int:
	return pattern ^ (-9223372036854775807 - 1)`},
		{"_divide", `# Divides patterns as numbers without a sign.
static func _divide(a: int, b: int) -> int:
	var quotient: int = 0 if b < 0 else _shift_down(a, 1) / b * 2
	return quotient + 1 if _unsigned(a - quotient * b) >= _unsigned(b) else quotient`},
	},
	stream: `

# Collects at most size bytes in data. Send PackedByteArray(data), which is PoolByteArray(data) in Godot 3.
class @Writer:
	var data: Array = []
	var size: int
	var bit: int = 0
	var failed: bool = false

	func _init(most_bytes: int) -> void:
		size = most_bytes


# Reads any array of bytes from its start.
class @Reader:
	var data
	var bit: int = 0
	var failed: bool = false

	func _init(datagram) -> void:
		data = datagram


static func $_put(w: @Writer, value: int, bits: int) -> void:
	if w.bit + bits > w.size * 8:
		w.failed = true
	while bits > 0 and not w.failed:
		var used: int = w.bit % 8
		var n: int = bits if bits < 8 - used else 8 - used
		if used == 0:
			w.data.append(0)
		w.data[w.bit >> 3] |= (value & ((1 << n) - 1)) << used
		value >>= n
		bits -= n
		w.bit += n


static func $_take(r: @Reader, bits: int) -> int:
	if r.bit + bits > r.data.size() * 8:
		r.failed = true
	var value: int = 0
	var done: int = 0
	while done < bits and not r.failed:
		var used: int = r.bit % 8
		var n: int = bits - done if bits - done < 8 - used else 8 - used
		value |= ((r.data[r.bit >> 3] >> used) & ((1 << n) - 1)) << done
		done += n
		r.bit += n
	return value
`,
}

func (d gdscriptDialect) spell(p *printer, e *program.Expr) (phrase, bool) {
	switch e.Op {
	case program.OpLiteral:
		return d.literal(p, e), true
	case program.OpTable:
		return phrase{text: strings.ToUpper(e.Name)}, true
	case program.OpIndex:
		if e.Args[0].Op == program.OpTable {
			return atom("f32(%s[%s])", p.value(e.Args[0]), p.value(e.Args[1])), true
		}
	case program.OpMember:
		return atom("%s.%s", e.Args[0].Name, p.unreserved(e.Name)), true
	case program.OpSelect:
		return p.trailingCondition(e), true
	case program.OpConvert:
		return d.conversion(p, e.Args[0], e.Type), true
	case "+", "-", "*", "/":
		if e.Type == program.F32 {
			return atom("f32(%s)", p.infix(e, string(e.Op)).text), true
		}
	}
	if len(e.Args) == 2 && e.Args[0].Type == program.U64 {
		return d.unsigned(p, e)
	}
	return phrase{}, false
}

// unsigned spells the operations on a U64 that would go wrong when its top bit is taken for a sign.
func (gdscriptDialect) unsigned(p *printer, e *program.Expr) (phrase, bool) {
	left, right := e.Args[0], e.Args[1]
	switch e.Op {
	case ">>":
		return atom("_shift_down(%s)", p.values(e.Args)), true
	case "/":
		if divisor := uint64(right.Integer); right.Op == program.OpLiteral && bits.OnesCount64(divisor) == 1 {
			return p.phrase(left.Shr(bits.TrailingZeros64(divisor))), true
		}
		return atom("_divide(%s)", p.values(e.Args)), true
	case "<", "<=", ">", ">=":
		return phrase{fmt.Sprintf("_unsigned(%s) %s _unsigned(%s)", p.value(left), e.Op, p.value(right)), levelCompare}, true
	}
	return phrase{}, false
}

func (gdscriptDialect) conversion(p *printer, from *program.Expr, to program.Type) phrase {
	value := p.phrase(from)
	switch {
	case to == program.F32:
		return atom("f32(%s)", value.text)
	case to == program.F64 && !from.Type.IsFloat():
		return phrase{value.within(levelProduct) + " * 1.0", levelProduct} // in Godot 3, float() rounds to float32
	}
	return value
}

// literal allows for Godot's reading of decimals, which can miss by a few units in a double's last place.
func (d gdscriptDialect) literal(p *printer, e *program.Expr) phrase {
	x := e.Float
	switch {
	case !e.Type.IsFloat() && e.Integer == math.MinInt64:
		return atom("(-9223372036854775807 - 1)")
	case !e.Type.IsFloat() && e.Integer < 0:
		return p.literal(program.Literal(program.Long, e.Integer), "", "")
	case x == 0 && math.Signbit(x):
		return atom("_from_bits(0x80000000)") // the constant would become +0
	case !e.Type.IsFloat() || readsExactly(x):
		return p.literal(e, ".0", "")
	case e.Type == program.F32 && p.current == nil: // a table is constant, so its entries are rounded as they are read
		return phrase{text: d.digits(x)}
	case e.Type == program.F32:
		return atom("f32(%s)", d.digits(x))
	}
	fraction, exponent := math.Frexp(x)
	whole := int64(fraction * (1 << 53))
	zeros := bits.TrailingZeros64(uint64(whole))
	return atom("(%d * pow(2.0, %d))", whole>>zeros, exponent-53+zeros)
}

// readsExactly reports whether x is so plain that any way of reading its digits gives it.
func readsExactly(x float64) bool {
	size := math.Abs(x)
	return !(size <= math.MaxFloat64) || size < 1e15 && size == math.Trunc(size) || size < 1e4 && size*8 == math.Trunc(size*8)
}

// digits writes a float32 with digits that still round to it if they are read a little wrongly.
func (gdscriptDialect) digits(x float64) string {
	text := shortest(x, program.F32)
	read, _ := strconv.ParseFloat(text, 64)
	if float32(read*(1-1e-13)) != float32(x) || float32(read*(1+1e-13)) != float32(x) {
		text = strconv.FormatFloat(x, 'e', 10, 64)
	}
	if digits, power, found := strings.Cut(text, "e"); !strings.Contains(digits, ".") {
		if text = digits + ".0"; found {
			text += "e" + power
		}
	}
	return text
}

func (gdscriptDialect) statement(p *printer, s *program.Stmt) bool {
	if s.Kind != program.StmtLet {
		return false
	}
	p.line("var %s: %s = %s", p.value(s.Target), p.types[s.Target.Type], p.value(s.Value))
	return true
}

func (gdscriptDialect) open(p *printer, f *program.Function) {
	params := paramList(f, func(v *program.Expr) string { return p.value(v) + ": " + p.typeName(v.Type) })
	p.begin("static func %s(%s) -> %s", f.Name, params, p.types[f.Result])
	if !f.Entry {
		return
	}
	if v := f.Params[0]; v.Type.IsVector() {
		p.line("%s = [%s]", p.value(v), eachAxis(v.Type, "f32("+p.value(v)+"[%[1]d])", ", "))
	} else {
		p.line("%[1]s = f32(%[1]s)", p.value(v))
	}
}

func (gdscriptDialect) structure(p *printer, m *program.Message) {
	p.begin("class %sMessage", p.program.TypeName())
	var fills []string
	for _, f := range m.Members {
		name, kind, zero := p.unreserved(f.Name), p.types[f.Type], p.value(f.Zero())
		if f.Type.IsVector() {
			zero = "[" + zero + strings.Repeat(", "+zero, f.Type.Size()-1) + "]"
		}
		if f.Count > 1 {
			fills = append(fills, fmt.Sprintf("for _i in range(%d):\n\t%s.append(%s)", f.Count, name, zero))
			kind, zero = "Array", "[]"
		}
		p.line("var %s: %s = %s # %s", name, kind, zero, commentText(f.Note))
	}
	if len(fills) > 0 {
		p.line("")
		p.begin("func _init() -> void")
		p.verbatim(strings.Join(fills, "\n"))
		p.end()
	}
	p.end()
}

func (gdscriptDialect) frames() (write, read frame) {
	return frame{"static func $_write(w: @Writer, m: @Message) -> bool", "", "return not w.failed"},
		frame{"static func $_read(r: @Reader) -> @Message", "var m := @Message.new()", "if r.failed:\n\treturn null\nreturn m"}
}

func (gdscriptDialect) file(p *printer, body string) string {
	return strings.TrimLeft(body+p.neededHelpers(body), "\n")
}
