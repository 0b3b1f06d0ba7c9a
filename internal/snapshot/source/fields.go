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

// A field tells a template how to move one member between the struct and the lanes.
type field struct {
	Member string // with [i] if it repeats
	Count  int
	Vector bool
	Parts  []part
	conversion
}

// A conversion names the functions between a value and its number, which counts from 0.
type conversion struct {
	Fits         string // for whole numbers
	Pack, Unpack string
	// The number's type is a uint32 if Code, a uint64 if Wide, and otherwise an int64 that a double can hold.
	Code, Wide bool
	// An angle's Pack gives a code that has yet to be shifted by Offset, and wrapped.
	Turn, Offset int64
}

// A part is one lane of a number.
type part struct {
	Lane        string // an expression
	Shift, Mask int
	Scale       uint64 // 2^Shift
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
			shared[key] = convert(scope.Within(members[i].Name), f, members[i].Type)
		}
		fields[i] = field{
			Member:     language.MemberName(p, members[i].Name),
			Count:      f.Count,
			Vector:     f.Rotation != nil,
			Parts:      parts(f),
			conversion: shared[key],
		}
		if f.Count > 1 {
			fields[i].Member += "[i]"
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
		list[j] = part{Lane: fmt.Sprint(f.FirstLane + j), Shift: lane.Shift, Scale: 1 << lane.Shift, Mask: 1<<lane.Bits() - 1}
		switch {
		case f.Count > 1 && len(f.Lanes) > 1:
			list[j].Lane += fmt.Sprintf(" + %d * i", len(f.Lanes))
		case f.Count > 1:
			list[j].Lane = strings.TrimPrefix(list[j].Lane+" + i", "0 + ")
		}
	}
	return list
}

func convert(scope program.Scope, f *snapshot.Field, member program.Type) conversion {
	switch {
	case f.Rotation != nil:
		c := f.Rotation.Formula().Define(scope)
		return conversion{
			Pack:   c.Encoder.Name,
			Unpack: c.Decoder.Name,
			Code:   c.Encoder.Result == program.U32,
			Wide:   c.Encoder.Result == program.U64,
		}
	case f.Scalar != nil:
		return convertScalar(scope, f)
	case member == program.Bool:
		return convertBool(scope)
	}
	return convertWhole(scope, f, member)
}

// unpacker defines the way back from a number. Only a damaged packet holds one beyond the last.
func unpacker(
	scope program.Scope,
	f *snapshot.Field,
	number, result program.Type,
	value func(*program.Expr) *program.Expr,
) string {
	return scope.Unary("value", "", program.Variable("n", number), result, func(b *program.Block, n *program.Expr) {
		if last := f.Last(); len(f.Lanes) > 1 && last != math.MaxUint64 {
			b.When(n.Gt(last)).Set(n, last)
		}
		b.Return(value(n))
	}).Name
}

func convertScalar(scope program.Scope, f *snapshot.Field) conversion {
	codec, lowest := f.Scalar.Formula().Define(scope), f.Scalar.Lowest
	c := conversion{Pack: codec.Encoder.Name, Turn: f.Turn, Offset: -lowest}
	if f.Turn == 0 {
		c.Pack = scope.Unary(
			"number",
			"",
			program.Variable("x", program.F32),
			program.Int,
			func(b *program.Block, x *program.Expr) {
				code := b.Let("code", codec.Encoder.Call(x))
				b.Return(b.Clamp(code, lowest, f.Scalar.Highest).Sub(lowest))
			},
		).Name
	}
	c.Unpack = unpacker(
		scope,
		f,
		program.Int,
		program.F32,
		func(n *program.Expr) *program.Expr { return codec.Decoder.Call(n.Add(lowest)) },
	)
	return c
}

func convertBool(scope program.Scope) conversion {
	pack := scope.Unary(
		"number",
		"",
		program.Variable("value", program.Bool),
		program.Int,
		func(b *program.Block, value *program.Expr) {
			b.Return(b.Let("n", program.Choose(value, program.Integer(1), 0)))
		},
	)
	unpack := scope.Unary("value", "", program.Variable("n", program.Int), program.Bool, func(b *program.Block, n *program.Expr) {
		b.Return(n.Ne(0))
	})
	return conversion{Pack: pack.Name, Unpack: unpack.Name}
}

func convertWhole(scope program.Scope, f *snapshot.Field, member program.Type) conversion {
	c := conversion{Wide: member.IsBig()}
	low, high := f.Wire.Low, f.Wire.High
	if f.Last() != math.MaxUint64 {
		c.Fits = scope.Unary(
			"fits",
			"",
			program.Variable("value", member),
			program.Bool,
			func(b *program.Block, value *program.Expr) {
				b.Return(within(value, low, high))
			},
		).Name
	}
	number := program.Int
	from := func(value *program.Expr) *program.Expr { return value.Sub(int64(low)) }
	back := func(n *program.Expr) *program.Expr { return n.Add(int64(low)) }
	if c.Wide {
		number = program.U64
		offset := func() *program.Expr { return program.Literal(number, low) }
		from = func(value *program.Expr) *program.Expr { return value.To(number).WrapSub(offset()) }
		back = func(n *program.Expr) *program.Expr { return n.WrapAdd(offset()).To(member) }
	}
	c.Pack = scope.Unary("number", "", program.Variable("value", member), number, func(b *program.Block, value *program.Expr) {
		b.Return(from(value))
	}).Name
	c.Unpack = unpacker(scope, f, number, member, back)
	return c
}

// within leaves out a comparison that the type makes always true, which compilers warn of.
func within(value *program.Expr, low, high uint64) *program.Expr {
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
