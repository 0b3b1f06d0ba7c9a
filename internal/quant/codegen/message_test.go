package codegen

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"ulpscope/internal/number"
	"ulpscope/internal/program"
	"ulpscope/internal/quant/packet"
)

var messageCases = []string{
	"opcode enum values=15\nturn range min=-30 max=30 steps=254",
	"only bool",
	"id varint max=16383\nposition range min=-256 max=256 bits=18 count=3\nrotation quat-smallest-three bits=9\nat_rest bool count=3",
	"a varint min=-100 max=70000\nb varint min=5 max=200 count=2\nc fixed min=-900 max=900 resolution=0.01 varint=true\nd enum values=1\ne int min=-8 max=6",
	"a raw bits=64\nb raw bits=33\nc int min=-9223372036854775808 max=9223372036854775807\nd int min=18446744073709551610 max=18446744073709551615\n" +
		"e int min=-9223372036854775807 max=-9223372036854775000\nf raw bits=96\ng int min=-2251799813685248 max=2251799813685248\nh raw bits=32",
	"a varint max=18446744073709551615\nb varint min=-9223372036854775808 max=9223372036854775807\nc varint min=-2251799813685248 max=2251799813685248",
	"a snorm bits=3\nb snorm bits=32\nc symmetric bits=3\nd nibbles\ne range bits=24\nf unorm bits=32\ng affine min=-3 max=11 qmin=-100 qmax=100\n" +
		"h fixed min=-9e15 max=9e15 resolution=1\ni decimal min=5 max=6\nj float format=f16 count=2\nk magnitude steps=5\nl angle bits=7\nm mantissa\n" +
		"n symmetric min=-43 max=43 bits=24\no range bits=9 storage=8 fused=true\np range-floor bits=32\nq half-meshopt\nr affine-tflite\ns snorm bits=3",
	"a quat-meshopt bits=15\nb quat-heist bits=16 count=2\nc oct bits=7\nd quat-netcode\ne quat-mirror\nf oct-godot count=2",
	"a euler bits=5\nb quat-drop-one bits=3\nc quat-float\nd dir-snorm bits=3\ne dir-drop-one bits=4",
	"a bool count=37\nb oct-snorm bits=6 count=17\nc int min=0 max=5 count=300",
	awkwardNames(),
}

// awkwardNames are keywords, macros, inherited members, and names that collide once they are made into identifiers.
func awkwardNames() string {
	names := strings.Fields(`type type_ Type class int self linux errno NAN int64_t constructor __proto__ ToString a_b ab aB a_1 a1 a_b_2 pos.x 9lives
		größe 位置 速度 */ \ ??/ %s $ @ m w r i put take_int failed mul field list float lambda None sign script new data bit range`)
	return strings.Join(names, " unorm bits=2\n") + " snorm bits=2\n"
}

func parseSchema(tb testing.TB, text string) *packet.Schema {
	tb.Helper()
	schema, err := packet.Parse(text, &number.Reader{})
	if err != nil {
		tb.Fatal(err)
	}
	return schema
}

func nameAndSpelling(f *packet.Field) string { return f.Spelling() + " " + f.Name }

// randomValue is often at or beyond an end of the field's range. Only a whole number beyond it cannot be written.
func randomValue(f *packet.Field, random *rand.Rand, mayFail bool) packet.Value {
	switch w := f.Wire; {
	case f.Scalar != nil:
		inputs := scalarInputs(f.Scalar, random, 60)
		return packet.Value{Floats: [4]float32{inputs[random.IntN(len(inputs))]}}
	case f.Rotation != nil:
		inputs := rotationInputs(f.Rotation, random, 20)
		return packet.Value{Floats: inputs[random.IntN(len(inputs))]}
	case mayFail && f.Kind != "bool" && random.IntN(3) == 0:
		return packet.Value{Whole: []uint64{w.Low - 1, w.High + 1}[random.IntN(2)]}
	default:
		inside := min(random.Uint64()>>random.IntN(64), w.High-w.Low)
		return packet.Value{Whole: []uint64{w.Low, w.High, w.Low + inside, w.High - inside, w.Low + (w.High-w.Low)/2}[random.IntN(5)]}
	}
}

func flatten(f *packet.Field, v packet.Value) []uint64 {
	if f.Components() == 0 {
		return []uint64{v.Whole}
	}
	return patterns(v.Floats[:f.Components()]...)
}

func widen(first int, data []byte) []uint64 {
	list := []uint64{uint64(first)}
	for _, b := range data {
		list = append(list, uint64(b))
	}
	return list
}

// memberMoves returns the statements that fill m, and those that show it.
func memberMoves(tc *toolchain, p *program.Program) (read, show string) {
	for _, field := range p.Message.Members {
		r, s := tc.moves("m."+tc.language().MemberName(p, field.Name), field.Type, field.Count)
		read, show = read+r, show+s
	}
	return read, show
}

// addMessages has each message written, into buffers that are roomy, exact and short, and read from data that
// is whole, cut, damaged and random. A failure's answer is empty.
func (s *suite) addMessages(t *testing.T, cases []string, count int) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, text := range cases {
		schema, name := parseSchema(t, text), s.nextName()
		p := MessageProgram(schema, nameAndSpelling, program.Options{Name: name, Header: hostileHeader})
		s.units = append(s.units, unit{name, text, p})

		s.job(func(tc *toolchain) string {
			read, _ := memberMoves(tc, p)
			return fmt.Sprintf(tc.writeMessage, read)
		})
		var written [][]byte
		for i := range count {
			written = append(written, askToWrite(s, schema, random, i))
		}
		s.job(func(tc *toolchain) string {
			_, show := memberMoves(tc, p)
			return fmt.Sprintf(tc.readMessage, show)
		})
		for _, data := range written {
			askToRead(s, schema, data)
			askToRead(s, schema, data[:random.IntN(len(data))])
			for range 6 {
				damaged := append(slices.Clone(data), 0xFF, 0x81, 0x80, 1)
				damaged[random.IntN(len(data))] = []byte{0, 0x80, 0xFF, byte(random.Uint32())}[random.IntN(4)]
				askToRead(s, schema, damaged)
			}
		}
		askToRead(s, schema, slices.Repeat([]byte{0xFF}, 300))
	}
}

// askToWrite returns the right bytes, or the sample's if the entity cannot be written.
func askToWrite(s *suite, schema *packet.Schema, random *rand.Rand, round int) []byte {
	var entity packet.Entity
	var values []uint64
	for _, f := range schema.Fields {
		repeats := make([]packet.Value, f.Count)
		for i := range repeats {
			repeats[i] = randomValue(f, random, round%5 == 4)
			values = append(values, flatten(f, repeats[i])...)
		}
		entity = append(entity, repeats)
	}
	var w packet.Writer
	if schema.Write(&w, entity) != nil {
		s.ask(append([]uint64{1000}, values...), nil)
		w = packet.Writer{}
		_ = schema.Write(&w, schema.Sample())
		return w.Data
	}
	s.ask(append([]uint64{1000}, values...), widen(w.Bit, w.Data))
	s.ask(append([]uint64{uint64(len(w.Data))}, values...), widen(w.Bit, w.Data))
	s.ask(append([]uint64{uint64(len(w.Data) - 1)}, values...), nil)
	return w.Data
}

func askToRead(s *suite, schema *packet.Schema, data []byte) {
	r := packet.Reader{Data: data}
	var answer []uint64
	if readings, err := schema.Read(&r); err == nil {
		answer = []uint64{uint64(r.Bit)}
		for _, reading := range readings {
			answer = append(answer, flatten(reading.Field, reading.Value)...)
		}
	}
	s.ask(widen(len(data), data), answer)
}
