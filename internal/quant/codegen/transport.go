package codegen

import (
	"math"

	"ulpscope/internal/program"
	"ulpscope/internal/quant"
	"ulpscope/internal/quant/packet"
	"ulpscope/internal/quant/rotation"
)

type (
	expr  = program.Expr
	block = program.Block
)

// A transport carries one value of a field.
type transport struct {
	carries program.Type
	write   func(value *expr) *expr // a call that appends it
	read    *expr                   // the next one from the reader
}

// A streamer makes the transport for one wire. After a failure the stream ignores every call, so the
// message's functions only need to check once, at the end.
type streamer struct {
	program.Scope
	packet.Wire
}

func writer() *expr     { return program.Variable("w", program.Writer) }
func reader() *expr     { return program.Variable("r", program.Reader) }
func width(n int) *expr { return program.Literal(program.Index, n) }

func fail(b *block, stream *expr) { b.Set(stream.Member("failed", program.Bool), true) }

// giveUp fails, and returns a harmless number.
func giveUp(b *block, r, harmless *expr) {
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
	c := f.Scalar.Formula().Define(own.Scope)
	encode := own.held(f.Scalar, c.Encoder)
	return coded(own.checked(s.whole()), encode.Call, c.Decoder)
}

// held returns an encoder whose codes stay within the field, which is the codec's own if that clamps.
func (s streamer) held(c *quant.Codec, encode *program.Function) *program.Function {
	infinity := float32(math.Inf(1))
	if c.Encode(-infinity) >= c.Lowest && c.Encode(infinity) <= c.Highest {
		return encode
	}
	const doc = "A code beyond the ends would spill into the next field."
	return s.Unary("held", doc, program.Variable("x", program.F32), program.Int, func(b *block, x *expr) {
		b.Return(b.Clamp(b.Let("code", encode.Call(x)), c.Lowest, c.Highest))
	})
}

// coded sends a value as its code.
func coded(codes transport, encode func(...any) *expr, decode *program.Function) transport {
	return transport{
		carries: decode.Result,
		write:   func(value *expr) *expr { return codes.write(encode(value).To(codes.carries)) },
		read:    decode.Call(codes.read.To(decode.Params[0].Type)),
	}
}

func (s streamer) truth() transport {
	w, value := writer(), program.Variable("value", program.Bool)
	put := s.Define("put_bool", "", program.Void, []*expr{w, value}, func(b *block) {
		b.Do(s.Put(w, b.Let("bit", program.Choose(value, program.Integer(1), 0)), width(1)))
	})
	return transport{
		carries: program.Bool,
		write:   func(value *expr) *expr { return put.Call(w, value) },
		read:    s.Take(reader(), width(1)).Ne(0),
	}
}

// pattern sends a code of any content.
func (s streamer) pattern(code program.Type) transport {
	bits := width(s.Bits)
	if code == program.U32 {
		return transport{program.Int, func(n *expr) *expr { return s.Put(writer(), n, bits) }, s.Take(reader(), bits)}
	}
	return transport{program.U64, func(n *expr) *expr { return s.putWide(writer(), n, bits) }, s.takeWide(reader(), bits)}
}

// checked adds the refusal of codes that hold something impossible in one of their parts.
func (s streamer) checked(codes transport) transport {
	if len(s.Parts) == 0 {
		return codes
	}
	const doc = "Takes a code, and refuses one that no encoder writes."
	codes.read = s.Unary("checked", doc, reader(), codes.carries, func(b *block, r *expr) {
		code := b.Let("code", codes.read)
		for _, part := range s.Parts {
			fail(b.When(impossible(code.Shr(part.Shift).Low(part.Bits), part)), r)
		}
		b.Return(code)
	}).Call(reader())
	return codes
}

func impossible(pattern *expr, part rotation.Field) *expr {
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

// lowerHalf declares how many of the bits go in the first of two steps.
func lowerHalf(b *block, bits *expr) *expr {
	return b.Let("first", program.Choose(bits.Lt(32), bits, 32))
}

func (s streamer) putWide(args ...any) *expr {
	w, value, bits := writer(), program.Variable("value", program.U64), program.Variable("bits", program.Index)
	return s.Define("put_wide", "", program.Void, []*expr{w, value, bits}, func(b *block) {
		first := lowerHalf(b, bits)
		b.Do(s.Put(w, value.Low(32).To(program.Int), first))
		b.Do(s.Put(w, value.Shr(32).To(program.Int), bits.Sub(first)))
	}).Call(args...)
}

func (s streamer) takeWide(args ...any) *expr {
	r, bits := reader(), program.Variable("bits", program.Index)
	return s.Define("take_wide", "", program.U64, []*expr{r, bits}, func(b *block) {
		first := lowerHalf(b, bits)
		lower := b.Let("lower", s.Take(r, first).To(program.U64))
		b.Return(lower.Join(s.Take(r, bits.Sub(first)).To(program.U64).Shl(32)))
	}).Call(args...)
}
