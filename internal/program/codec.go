package program

// A Codec is the formula of anything that turns one, three or four floats into an integer code, and back.
type Codec struct {
	Size  int    // floats in a value
	Width int    // bits in a code
	Input string // the name of encode's parameter: x for a scalar and v for a vector, unless given

	// Encode and Decode fill in the bodies. A scalar is an F32 with an Int code; a vector's code is CodeType(Width).
	Encode, Decode       func(b *Block, argument *Expr)
	EncodeDoc, DecodeDoc string

	// Min and Max are a scalar's range.
	Min, Max float32
	// Probes are a vector's ordinary and awkward inputs. The self-test checks them, and changes of code between them.
	Probes [][4]float32
	// Noun says what a vector is: "rotation", "direction" or "colour". It chooses the engine's type in examples.
	Noun string
}

// Compiled is a codec's pair of functions.
type Compiled struct {
	Codec
	Encoder, Decoder *Function
}

// Program returns the program that defines NAME_encode and NAME_decode.
func (c Codec) Program(o Options) *Program {
	p, s := New(o)
	p.Codec = c.Define(s)
	if o.SelfTest {
		p.Codec.defineSelfTest(s)
	}
	return p
}

// Compile returns the codec's functions, ready to be run or traced.
func (c Codec) Compile() *Compiled { return c.Program(Options{Name: "codec"}).Codec }

// Define adds the codec's encode and decode to a scope.
func (c Codec) Define(s Scope) *Compiled {
	value, code := Variable("x", F32), Variable("code", Int)
	if c.Size > 1 {
		value = Variable("v", VectorType(c.Size))
		code.Type = CodeType(c.Width)
	}
	if c.Input != "" {
		value.Name = c.Input
	}
	compiled := &Compiled{Codec: c}
	compiled.Encoder = s.Unary("encode", c.EncodeDoc, value, code.Type, c.Encode)
	compiled.Decoder = s.Unary("decode", c.DecodeDoc, code, value.Type, c.Decode)
	compiled.Encoder.Entry = true
	s.program.Codecs = append(s.program.Codecs, compiled)
	return compiled
}

// Argument makes the encoder's argument from the first Size floats.
func (c *Compiled) Argument(v [4]float32) Value {
	if c.Size == 1 {
		return FloatValue(v[0])
	}
	return Value{Type: VectorType(c.Size), Vector: v}
}

// Code runs the encoder on the first Size floats of v. A negative code comes as two's complement.
func (c *Compiled) Code(v [4]float32) uint64 { return c.codeWith(v, 0) }

// Decoded runs the decoder. A scalar comes back as the first float.
func (c *Compiled) Decoded(code uint64) [4]float32 { return c.decodedWith(code, 0) }

func (c *Compiled) codeWith(v [4]float32, f fault) uint64 {
	m := machine{fault: f}
	return uint64(m.call(c.Encoder, c.Argument(v)).Integer)
}

func (c *Compiled) decodedWith(code uint64, f fault) [4]float32 {
	m := machine{fault: f}
	result := m.call(c.Decoder, Value{Type: c.Encoder.Result, Integer: int64(code)})
	if c.Size == 1 {
		return [4]float32{float32(result.Float)}
	}
	return result.Vector
}
