package codegen

import (
	"math"

	"ulpscope/internal/program"
	"ulpscope/internal/quant/packet"
	"ulpscope/internal/quant/rotation"
)

// A transport carries one value of a field.
type transport struct {
	Type  program.Type
	write func(value *program.Expr) *program.Expr // a call that appends it
	read  *program.Expr                           // the next one from the reader
}

// A streamer makes the transport for one wire. After a failure the stream ignores every call, so the
// message's functions only need to check once, at the end.
type streamer struct {
	program.Scope
	packet.Wire
}

func writer() *program.Expr     { return program.Variable("w", program.Writer) }
func reader() *program.Expr     { return program.Variable("r", program.Reader) }
func width(n int) *program.Expr { return program.Literal(program.Index, n) }

func fail(b *program.Block, stream *program.Expr) { b.Set(stream.Member("failed", program.Bool), true) }

// giveUp fails, and returns a harmless number.
func giveUp(b *program.Block, r, harmless *program.Expr) {
	fail(b, r)
	b.Return(harmless)
}

func (s streamer) transport(f *packet.Field, name string) transport {
	own := streamer{s.Within(name), s.Wire}
	switch {
	case f.Kind == "bool":
		return s.truth()
	case f.Rotation != nil:
		c := f.Rotation.Formula().Define(own.Scope)
		return coded(own.checked(s.pattern(c.Encoder.Result)), c.Encoder.Call, c.Decoder)
	case f.Scalar == nil:
		return s.whole()
	}
	compiled := f.Scalar.Formula().Define(own.Scope)
	encode, decode := compiled.Encoder, compiled.Decoder
	code := encode.Call
	if c := f.Scalar; c.Encode(float32(math.Inf(-1))) < c.Lowest || c.Encode(float32(math.Inf(1))) > c.Highest {
		code = own.Unary("held", "A code beyond the ends would spill into the next field.", program.Variable("x", program.F32), program.Int, func(b *program.Block, x *program.Expr) {
			b.Return(b.Clamp(b.Let("code", encode.Call(x)), c.Lowest, c.Highest))
		}).Call
	}
	return coded(own.checked(s.whole()), code, decode)
}

// coded sends a value as its code.
func coded(codes transport, encode func(...any) *program.Expr, decode *program.Function) transport {
	return transport{
		Type:  decode.Result,
		write: func(value *program.Expr) *program.Expr { return codes.write(encode(value).To(codes.Type)) },
		read:  decode.Call(codes.read.To(decode.Params[0].Type)),
	}
}

func (s streamer) truth() transport {
	w, value := writer(), program.Variable("value", program.Bool)
	put := s.Define("put_bool", "", program.Void, []*program.Expr{w, value}, func(b *program.Block) {
		b.Do(s.Put(w, b.Let("bit", program.Choose(value, program.Integer(1), 0)), width(1)))
	})
	return transport{program.Bool, func(value *program.Expr) *program.Expr { return put.Call(w, value) }, s.Take(reader(), width(1)).Ne(0)}
}

// pattern sends a code of any content.
func (s streamer) pattern(code program.Type) transport {
	if code == program.U32 {
		return transport{program.Int, func(n *program.Expr) *program.Expr { return s.Put(writer(), n, width(s.Bits)) }, s.Take(reader(), width(s.Bits))}
	}
	return transport{program.U64, func(n *program.Expr) *program.Expr { return s.putWide(writer(), n, width(s.Bits)) }, s.takeWide(reader(), width(s.Bits))}
}

// checked adds the refusal of codes that hold something impossible in one of their parts.
func (s streamer) checked(codes transport) transport {
	if len(s.Parts) == 0 {
		return codes
	}
	r := reader()
	codes.read = s.Define("checked", "Takes a code, and refuses one that no encoder writes.", codes.Type, []*program.Expr{r}, func(b *program.Block) {
		code := b.Let("code", codes.read)
		for _, part := range s.Parts {
			fail(b.When(impossible(code.Shr(part.Shift).Low(part.Bits), part)), r)
		}
		b.Return(code)
	}).Call(r)
	return codes
}

func impossible(pattern *program.Expr, part rotation.Field) *program.Expr {
	firstNegative := part.Min + 1<<part.Bits
	switch {
	case part.Min < 0 && firstNegative == part.Max+2:
		return pattern.Eq(part.Max + 1)
	case part.Min < 0:
		return pattern.Gt(part.Max).And(pattern.Lt(firstNegative))
	case part.Min > 0:
		return pattern.Lt(part.Min).Or(pattern.Gt(part.Max))
	}
	return pattern.Gt(part.Max)
}

// numberType is the plainest type that holds the wire's numbers. Within ±2^51, even their zigzags and
// differences are exact in TypeScript.
func (s streamer) numberType() program.Type {
	const plain = 1 << 51
	switch {
	case !s.Signed && s.High > plain:
		return program.U64
	case s.Signed && (int64(s.Low) < -plain || int64(s.High) > plain):
		return program.Long
	}
	return program.Int
}

// whole sends a whole number through a pair of functions that check its range, and that like fields share.
func (s streamer) whole() transport {
	t := s.numberType()
	w, r, value, low, high := writer(), reader(), program.Variable("value", t), program.Variable("low", t), program.Variable("high", t)
	limits, arguments := []*program.Expr{low, high}, []any{s.Low, s.High}
	var name string
	var write func(b *program.Block)
	var read func(b *program.Block) *program.Expr
	if s.Form == packet.Varint {
		name, write, read = s.varint(w, r, value)
	} else {
		bits := program.Variable("bits", program.Index)
		limits, arguments = append(limits, bits), append(arguments, s.Bits)
		name, write, read = s.fixedWidth(w, r, value, low, high, bits)
	}
	name += map[program.Type]string{program.U64: "_u64", program.Long: "_i64"}[t]

	put := s.Define("put_"+name, "", program.Void, append([]*program.Expr{w, value}, limits...), func(b *program.Block) {
		fail(b.When(value.Ge(low).And(value.Le(high)).Not()), w)
		write(b.When(w.Member("failed", program.Bool).Not()))
	})
	take := s.Define("take_"+name, "", t, append([]*program.Expr{r}, limits...), func(b *program.Block) {
		got := read(b)
		giveUp(b.When(got.Lt(low).Or(got.Gt(high))), r, low)
		b.Return(got)
	})
	return transport{t, func(n *program.Expr) *program.Expr { return put.Call(append([]any{w, n}, arguments...)...) }, take.Call(append([]any{r}, arguments...)...)}
}

func (s streamer) fixedWidth(w, r, value, low, high, bits *program.Expr) (name string, write func(*program.Block), read func(*program.Block) *program.Expr) {
	switch {
	case s.Form == packet.Twos:
		turn := high.Add(1).Mul(2)
		return "twos", func(b *program.Block) {
				b.Do(s.Put(w, b.Let("pattern", program.Choose(value.Lt(0), value.Add(turn), value)), bits))
			},
			func(b *program.Block) *program.Expr {
				n := b.Let("value", s.Take(r, bits))
				b.When(n.Gt(high)).Set(n, n.Sub(turn))
				return n
			}
	case value.Type == program.Int:
		return "int", func(b *program.Block) { b.Do(s.Put(w, value.Sub(low), bits)) },
			func(b *program.Block) *program.Expr { return b.Let("value", s.Take(r, bits).Add(low)) }
	}
	// A sum that wraps lands below low, and so is refused.
	return "int", func(b *program.Block) {
			b.Do(s.putWide(w, program.Node(program.OpWrapSub, program.U64, value.To(program.U64), low.To(program.U64)), bits))
		},
		func(b *program.Block) *program.Expr {
			return b.Let("value", program.Node(program.OpWrapAdd, program.U64, s.takeWide(r, bits), low.To(program.U64)).To(value.Type))
		}
}

// lowerHalf declares how many of the bits go in the first of two steps.
func lowerHalf(b *program.Block, bits *program.Expr) *program.Expr {
	return b.Let("first", program.Choose(bits.Lt(32), bits, 32))
}

func (s streamer) putWide(args ...any) *program.Expr {
	w, value, bits := writer(), program.Variable("value", program.U64), program.Variable("bits", program.Index)
	return s.Define("put_wide", "", program.Void, []*program.Expr{w, value, bits}, func(b *program.Block) {
		first := lowerHalf(b, bits)
		b.Do(s.Put(w, value.Low(32).To(program.Int), first))
		b.Do(s.Put(w, value.Shr(32).To(program.Int), bits.Sub(first)))
	}).Call(args...)
}

func (s streamer) takeWide(args ...any) *program.Expr {
	r, bits := reader(), program.Variable("bits", program.Index)
	return s.Define("take_wide", "", program.U64, []*program.Expr{r, bits}, func(b *program.Block) {
		first := lowerHalf(b, bits)
		lower := b.Let("lower", s.Take(r, first).To(program.U64))
		b.Return(lower.Join(s.Take(r, bits.Sub(first)).To(program.U64).Shl(32)))
	}).Call(args...)
}

func (s streamer) varint(w, r, value *program.Expr) (name string, write func(*program.Block), read func(*program.Block) *program.Expr) {
	raw := program.Int
	if value.Type.IsBig() {
		raw = program.U64
	}
	if !s.Signed {
		return "varint", func(b *program.Block) { b.Do(s.putLEB128(raw).Call(w, value)) },
			func(b *program.Block) *program.Expr { return b.Let("value", s.takeLEB128(raw).Call(r)) }
	}
	write = func(b *program.Block) {
		b.Note("Zigzag: 0, -1, 1, -2 become 0, 1, 2, 3.")
		zigzag := b.Let("zigzag", program.Choose(value.Lt(0), value.Add(1).Neg().To(raw).Mul(2).Add(1), value.To(raw).Mul(2)))
		b.Do(s.putLEB128(raw).Call(w, zigzag))
	}
	return "zigzag", write, func(b *program.Block) *program.Expr {
		zigzag := b.Let("zigzag", s.takeLEB128(raw).Call(r))
		half := b.Let("half", zigzag.Div(2).To(value.Type))
		return b.Let("value", program.Choose(zigzag.Low(1).Eq(0), half, half.Neg().Sub(1)))
	}
}

var leb128Names = map[program.Type]string{program.Int: "leb128", program.U64: "leb128_u64"}

func (s streamer) putLEB128(t program.Type) *program.Function {
	w, value := writer(), program.Variable("value", t)
	return s.Define("put_"+leb128Names[t], "Seven bits a byte, lowest first. A byte's top bit says that another follows.", program.Void, []*program.Expr{w, value}, func(b *program.Block) {
		more := b.While(value.Ge(128))
		more.Do(s.Put(w, value.Low(7).To(program.Int).Add(128), width(8)))
		more.Set(value, value.Div(128))
		b.Do(s.Put(w, value.To(program.Int), width(8)))
	})
}

func (s streamer) takeLEB128(t program.Type) *program.Function {
	r, most := reader(), program.Literal(t, uint64(math.MaxUint64))
	if t == program.Int {
		most = program.Integer(1<<53 - 1)
	}
	most.Hex = true
	return s.Define("take_"+leb128Names[t], "Refuses a number that overflows, or is padded with a zero byte.", t, []*program.Expr{r}, func(b *program.Block) {
		group := b.Let("group", s.Take(r, width(8)).To(t))
		value, weight := b.Let("value", group.Low(7)), b.Let("weight", program.Literal(t, 1))
		more := b.While(group.Ge(128))
		more.Set(group, s.Take(r, width(8)).To(t))
		room := more.Let("room", most.Div(weight).Div(128))
		giveUp(more.When(group.Eq(0).Or(room.Eq(0)).Or(group.Low(7).Gt(room))), r, program.Literal(t, 0))
		more.Set(weight, weight.Mul(128))
		more.Set(value, value.Add(group.Low(7).Mul(weight)))
		b.Return(value)
	})
}
