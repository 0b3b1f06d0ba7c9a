package codegen

import (
	"math"

	"ulpscope/internal/program"
	"ulpscope/internal/quant/packet"
)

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

// A form is one way to send a whole number that is known to be in range.
type form struct {
	name  string
	write func(b *block)
	read  func(b *block) *expr
}

// numberParams are the parameters of the functions that send a whole number.
type numberParams struct{ w, r, value, low, high, bits *expr }

var typeSuffixes = map[program.Type]string{program.U64: "_u64", program.Long: "_i64"}

// whole sends a whole number through a pair of functions that check its range, and that like fields share.
func (s streamer) whole() transport {
	t := s.numberType()
	p := numberParams{
		w: writer(), r: reader(), bits: program.Variable("bits", program.Index),
		value: program.Variable("value", t), low: program.Variable("low", t), high: program.Variable("high", t),
	}
	limits := []*expr{p.low, p.high}
	arguments := []any{s.Low, s.High}
	if s.Form != packet.Varint {
		limits = append(limits, p.bits)
		arguments = append(arguments, s.Bits)
	}
	f := s.form(p)
	name := f.name + typeSuffixes[t]

	put := s.Define("put_"+name, "", program.Void, append([]*expr{p.w, p.value}, limits...), func(b *block) {
		fail(b.When(p.value.Ge(p.low).And(p.value.Le(p.high)).Not()), p.w)
		f.write(b.When(p.w.Member("failed", program.Bool).Not()))
	})
	take := s.Define("take_"+name, "", t, append([]*expr{p.r}, limits...), func(b *block) {
		got := f.read(b)
		giveUp(b.When(got.Lt(p.low).Or(got.Gt(p.high))), p.r, p.low)
		b.Return(got)
	})
	return transport{
		carries: t,
		write:   func(n *expr) *expr { return put.Call(append([]any{p.w, n}, arguments...)...) },
		read:    take.Call(append([]any{p.r}, arguments...)...),
	}
}

func (s streamer) form(p numberParams) form {
	switch {
	case s.Form == packet.Varint && s.Signed:
		return s.zigzag(p)
	case s.Form == packet.Varint:
		return s.varint(p)
	case s.Form == packet.Twos:
		return s.twosComplement(p)
	case p.value.Type.IsBig():
		return s.wideOffset(p)
	}
	return s.offset(p)
}

func (s streamer) offset(p numberParams) form {
	return form{
		name:  "int",
		write: func(b *block) { b.Do(s.Put(p.w, p.value.Sub(p.low), p.bits)) },
		read:  func(b *block) *expr { return b.Let("value", s.Take(p.r, p.bits).Add(p.low)) },
	}
}

// wideOffset works modulo 2^64. A sum that wraps lands below low, and so is refused.
func (s streamer) wideOffset(p numberParams) form {
	low := p.low.To(program.U64)
	return form{
		name:  "int",
		write: func(b *block) { b.Do(s.putWide(p.w, p.value.To(program.U64).WrapSub(low), p.bits)) },
		read:  func(b *block) *expr { return b.Let("value", s.takeWide(p.r, p.bits).WrapAdd(low).To(p.value.Type)) },
	}
}

func (s streamer) twosComplement(p numberParams) form {
	turn := p.high.Add(1).Mul(2)
	return form{
		name: "twos",
		write: func(b *block) {
			pattern := b.Let("pattern", program.Choose(p.value.Lt(0), p.value.Add(turn), p.value))
			b.Do(s.Put(p.w, pattern, p.bits))
		},
		read: func(b *block) *expr {
			n := b.Let("value", s.Take(p.r, p.bits))
			b.When(n.Gt(p.high)).Set(n, n.Sub(turn))
			return n
		},
	}
}

func (s streamer) varint(p numberParams) form {
	return form{
		name:  "varint",
		write: func(b *block) { b.Do(s.putLEB128(p.value.Type).Call(p.w, p.value)) },
		read:  func(b *block) *expr { return b.Let("value", s.takeLEB128(p.value.Type).Call(p.r)) },
	}
}

func (s streamer) zigzag(p numberParams) form {
	raw := program.Int
	if p.value.Type.IsBig() {
		raw = program.U64
	}
	return form{
		name: "zigzag",
		write: func(b *block) {
			odd := p.value.Add(1).Neg().To(raw).Mul(2).Add(1)
			b.Note("Zigzag: 0, -1, 1, -2 become 0, 1, 2, 3.")
			zigzag := b.Let("zigzag", program.Choose(p.value.Lt(0), odd, p.value.To(raw).Mul(2)))
			b.Do(s.putLEB128(raw).Call(p.w, zigzag))
		},
		read: func(b *block) *expr {
			zigzag := b.Let("zigzag", s.takeLEB128(raw).Call(p.r))
			half := b.Let("half", zigzag.Div(2).To(p.value.Type))
			return b.Let("value", program.Choose(zigzag.Low(1).Eq(0), half, half.Neg().Sub(1)))
		},
	}
}

func (s streamer) putLEB128(t program.Type) *program.Function {
	const doc = "Seven bits a byte, lowest first. A byte's top bit says that another follows."
	w, value := writer(), program.Variable("value", t)
	return s.Define("put_leb128"+typeSuffixes[t], doc, program.Void, []*expr{w, value}, func(b *block) {
		more := b.While(value.Ge(128))
		more.Do(s.Put(w, value.Low(7).To(program.Int).Add(128), width(8)))
		more.Set(value, value.Div(128))
		b.Do(s.Put(w, value.To(program.Int), width(8)))
	})
}

func (s streamer) takeLEB128(t program.Type) *program.Function {
	const doc = "Refuses a number that overflows, or is padded with a zero byte."
	most := program.Literal(t, uint64(math.MaxUint64))
	if t == program.Int {
		most = program.Integer(1<<53 - 1)
	}
	most.Hex = true
	return s.Unary("take_leb128"+typeSuffixes[t], doc, reader(), t, func(b *block, r *expr) {
		group := b.Let("group", s.Take(r, width(8)).To(t))
		value := b.Let("value", group.Low(7))
		weight := b.Let("weight", program.Literal(t, 1))
		more := b.While(group.Ge(128))
		more.Set(group, s.Take(r, width(8)).To(t))
		room := more.Let("room", most.Div(weight).Div(128))
		giveUp(more.When(group.Eq(0).Or(room.Eq(0)).Or(group.Low(7).Gt(room))), r, program.Literal(t, 0))
		more.Set(weight, weight.Mul(128))
		more.Set(value, value.Add(group.Low(7).Mul(weight)))
		b.Return(value)
	})
}
