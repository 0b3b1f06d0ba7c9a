package source

import (
	"fmt"
	"math"
	"strings"

	"ulpscope/internal/printer"
	"ulpscope/internal/program"
	"ulpscope/internal/quant/codegen"
	"ulpscope/internal/show"
	"ulpscope/internal/snapshot"
)

// A field says how to move one member between the struct and the lanes.
type field struct {
	member   string // with [i] if it repeats
	count    int
	isVector bool
	parts    []part
	conversion
}

// A conversion names the functions between a value and its number, which counts from 0.
type conversion struct {
	fits         string // for whole numbers
	pack, unpack string
	number       numberType
	// An angle's pack gives a code that has yet to be shifted by offset, and wrapped.
	turn, offset int64
}

// A part is one lane of a number.
type part struct {
	lane        string // an expression
	shift, mask int
}

// defineFields gives the program its struct, and the functions that convert each member.
func defineFields(p *program.Program, scope program.Scope, schema *snapshot.Schema, language printer.Language) []field {
	members := codegen.Members(schema.Packet)
	p.Message = &program.Message{Doc: "One entity.", Members: members}
	shared := map[string]conversion{}
	fields := make([]field, len(members))
	for i, f := range schema.Fields {
		members[i].Note = note(f)
		key := fmt.Sprint(f.Spelling(), f.Turn)
		if _, known := shared[key]; !known {
			own := scope.Within(members[i].Name)
			switch {
			case f.Rotation != nil:
				shared[key] = convertVector(p, own, f, language)
			case f.Scalar != nil:
				shared[key] = convertScalar(own, f)
			case members[i].Type == program.Bool:
				shared[key] = convertBool(own)
			default:
				shared[key] = convertWhole(own, f, members[i].Type)
			}
		}
		fields[i] = field{
			member:     language.MemberName(p, members[i].Name),
			count:      f.Count,
			isVector:   f.Rotation != nil,
			parts:      parts(f),
			conversion: shared[key],
		}
		if f.Count > 1 {
			fields[i].member += "[i]"
		}
	}
	return fields
}

func note(f *snapshot.Field) string {
	notes := []string{strings.Join(f.From, ", ")}
	if low, high := f.Range(); f.Wraps() {
		notes = append(notes, "any angle")
	} else if f.Rotation == nil && f.Kind != "bool" {
		notes = append(notes, show.Sig(low, 8)+" to "+show.Sig(high, 8))
	}
	if bound := f.Bound(); bound > 0 && !math.IsInf(bound, 0) {
		notes = append(notes, "within "+show.Up(bound, 3))
		if f.Circular || f.Rotation != nil {
			notes[len(notes)-1] += " degrees"
		}
	}
	return strings.Join(notes, "; ")
}

func parts(f *snapshot.Field) []part {
	list := make([]part, len(f.Lanes))
	for j, lane := range f.Lanes {
		index := fmt.Sprint(f.FirstLane + j)
		switch {
		case f.Count > 1 && len(f.Lanes) > 1:
			index += fmt.Sprintf(" + %d * i", len(f.Lanes))
		case f.Count > 1:
			index = strings.TrimPrefix(index+" + i", "0 + ")
		}
		list[j] = part{lane: index, shift: lane.Shift, mask: 1<<lane.Bits() - 1}
	}
	return list
}

type (
	expr  = program.Expr
	block = program.Block
)

func convertVector(p *program.Program, scope program.Scope, f *snapshot.Field, language printer.Language) conversion {
	first := len(p.Functions)
	codec := f.Rotation.Formula().Define(scope)
	if language.Key == "typescript" && codec.Width <= doubleBits {
		holdInDoubles(p.Functions[first:])
	}
	c := conversion{pack: codec.Encoder.Name, unpack: codec.Decoder.Name}
	switch codec.Encoder.Result {
	case program.U32:
		c.number = shortCode
	case program.U64:
		c.number = wideNumber
	}
	return c
}

// unpacker defines the way back from a number. Only a damaged packet holds one beyond the last.
func unpacker(scope program.Scope, f *snapshot.Field, number, result program.Type, value func(*expr) *expr) string {
	return scope.Unary("value", "", program.Variable("n", number), result, func(b *block, n *expr) {
		if last := f.Last(); len(f.Lanes) > 1 && last != math.MaxUint64 {
			b.When(n.Gt(last)).Set(n, last)
		}
		b.Return(value(n))
	}).Name
}

func convertScalar(scope program.Scope, f *snapshot.Field) conversion {
	codec, lowest := f.Scalar.Formula().Define(scope), f.Scalar.Lowest
	c := conversion{pack: codec.Encoder.Name, turn: f.Turn, offset: -lowest}
	if f.Turn == 0 {
		c.pack = scope.Unary("number", "", program.Variable("x", program.F32), program.Int, func(b *block, x *expr) {
			code := b.Let("code", codec.Encoder.Call(x))
			b.Return(b.Clamp(code, lowest, f.Scalar.Highest).Sub(lowest))
		}).Name
	}
	decode := func(n *expr) *expr { return codec.Decoder.Call(n.Add(lowest)) }
	c.unpack = unpacker(scope, f, program.Int, program.F32, decode)
	return c
}

func convertBool(scope program.Scope) conversion {
	value, n := program.Variable("value", program.Bool), program.Variable("n", program.Int)
	pack := scope.Unary("number", "", value, program.Int, func(b *block, value *expr) {
		b.Return(b.Let("n", program.Choose(value, program.Integer(1), 0)))
	})
	unpack := scope.Unary("value", "", n, program.Bool, func(b *block, n *expr) { b.Return(n.Ne(0)) })
	return conversion{pack: pack.Name, unpack: unpack.Name}
}

func convertWhole(scope program.Scope, f *snapshot.Field, member program.Type) (c conversion) {
	low, high := f.Wire.Low, f.Wire.High
	if f.Last() != math.MaxUint64 {
		c.fits = scope.Unary("fits", "", program.Variable("value", member), program.Bool, func(b *block, value *expr) {
			b.Return(within(value, low, high))
		}).Name
	}
	number := program.Int
	from := func(value *expr) *expr { return value.Sub(int64(low)) }
	back := func(n *expr) *expr { return n.Add(int64(low)) }
	if member.IsBig() {
		c.number, number = wideNumber, program.U64
		offset := func() *expr { return program.Literal(number, low) }
		from = func(value *expr) *expr { return value.To(number).WrapSub(offset()) }
		back = func(n *expr) *expr { return n.WrapAdd(offset()).To(member) }
	}
	c.pack = scope.Unary("number", "", program.Variable("value", member), number, func(b *block, value *expr) {
		b.Return(from(value))
	}).Name
	c.unpack = unpacker(scope, f, number, member, back)
	return c
}

// within leaves out a comparison that the type makes always true, which compilers warn of.
func within(value *expr, low, high uint64) *expr {
	least, most := uint64(1<<63), uint64(math.MaxInt64)
	if value.Type == program.U64 {
		least, most = 0, math.MaxUint64
	}
	switch {
	case low == least:
		return value.Le(high)
	case high == most:
		return value.Ge(low)
	}
	return value.Ge(low).And(value.Le(high))
}
