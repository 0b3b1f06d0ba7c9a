package packet

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ulpscope/internal/number"
	"ulpscope/internal/quant"
	"ulpscope/internal/quant/rotation"
)

func mustParse(tb rapid.TB, text string) *Schema {
	tb.Helper()
	schema, err := Parse(text, &number.Reader{})
	if err != nil {
		tb.Fatalf("%q: %v", text, err)
	}
	return schema
}

func TestSamplesGiveTheBytesWorkedOutByHand(t *testing.T) {
	for fields, want := range map[string]string{
		"a bool value=true\nb enum values=5 value=4\nc raw bits=9 value=0x1ff":  "f91f",
		"a int min=-8 max=7 value=-7\nb int min=100 max=101 value=101":          "11",
		"a varint max=1e6 value=624485":                                         "e58e26",
		"a bool value=no\nb varint max=300 value=300":                           "580500",
		"a varint min=-200 max=200 count=5 value=0,-1,1,-64,64":                 "0001027f8001",
		"a varint max=18446744073709551615 value=18446744073709551615":          "ffffffffffffffffff01",
		"a fixed min=-9 max=9 resolution=0.5 varint=true value=-1.5":            "05",
		"a fixed min=-9 max=9 resolution=0.5 count=2 value=-9;1e9":              "0009",
		"a snorm bits=4 count=2 value=(-1, 1)":                                  "79",
		"a range bits=24 value=1\nb bool value=false":                           "ffffff00",
		"a float format=f16 value=-2":                                           "00c0",
		"a oct bits=8 value=(X=0 Y=0 Z=5)\nb oct bits=8 value=Vector3(1, 0, 0)": "00007f00",
		"a enum values=1\nb raw bits=72 value=7":                                "070000000000000000",
	} {
		schema := mustParse(t, fields)
		var w Writer
		if err := schema.Write(&w, schema.Sample()); err != nil || hex.EncodeToString(w.Data) != want {
			t.Errorf("%q: got %x, %v; want %s", fields, w.Data, err, want)
		}
	}
}

func TestReadingRefuses(t *testing.T) {
	for _, c := range []struct {
		field, hex string
		want       error
	}{
		{"raw bits=9", "ff", ErrShort},
		{"varint max=1000", "80", ErrShort},
		{"enum values=15", "0f", ErrImpossible},
		{"int min=18446744073709551613 max=18446744073709551615", "03", ErrImpossible},
		{"range steps=125", "7e", ErrImpossible},
		{"snorm bits=4", "08", ErrImpossible},
		{"symmetric bits=4", "08", ErrImpossible},
		{"nibbles", "04", ErrImpossible},
		{"oct bits=4", "0800", ErrImpossible},
		{"varint max=1000", "e907", ErrImpossible},
		{"varint min=5 max=9", "04", ErrImpossible},
		{"varint max=1000", "8100", ErrImpossible},
		{"varint max=18446744073709551615", "ffffffffffffffffff02", ErrImpossible},
	} {
		data, _ := hex.DecodeString(c.hex)
		if _, err := mustParse(t, "a "+c.field).Read(&Reader{Data: data}); !errors.Is(err, c.want) {
			t.Errorf("%s from %s: got %v, want %v", c.field, c.hex, err, c.want)
		}
	}
}

func anyField(t *rapid.T) string {
	draw := func(low, high int) int { return rapid.IntRange(low, high).Draw(t, "n") }
	switch draw(0, 6) {
	case 0:
		return rapid.SampledFrom([]string{"bool", fmt.Sprint("enum values=", draw(1, 300)), fmt.Sprint("raw bits=", draw(1, 130))}).Draw(t, "kind")
	case 1, 2:
		a, b := rapid.Int64().Draw(t, "a"), rapid.Int64().Draw(t, "b")
		return fmt.Sprintf("%s min=%d max=%d", []string{"int", "varint"}[draw(0, 1)], min(a, b), max(a, b))
	case 3:
		kind := rapid.SampledFrom(rotation.Kinds).Draw(t, "kind")
		if kind.Takes("bits") {
			return fmt.Sprint(kind.Name, " bits=", draw(kind.MinBits, kind.MaxBits))
		}
		return kind.Name
	}
	kind, low := rapid.SampledFrom(quant.Kinds).Draw(t, "kind"), draw(-1000, 1000)
	text := fmt.Sprintf("%s min=%d max=%d", kind.Name, low, low+draw(1, 2000))
	if kind.Takes("bits") {
		text += fmt.Sprint(" bits=", draw(2, 31))
	}
	if kind.Varint {
		text += fmt.Sprint(" varint=", draw(0, 1))
	}
	return text
}

func anyValue(t *rapid.T, f *Field) (v Value) {
	for i := range f.Components() {
		v.Floats[i] = rapid.OneOf(rapid.Float32Range(-1, 1), rapid.Float32Range(-3000, 3000), rapid.Map(rapid.Uint32(), math.Float32frombits)).Draw(t, "x")
	}
	if f.Components() == 0 {
		v.Whole = f.Wire.Low + rapid.Uint64Max(f.Wire.High-f.Wire.Low).Draw(t, "whole")
	}
	return v
}

// slowBits spells a number's bits on the wire, first bit first, in unbounded arithmetic.
func slowBits(w Wire, code uint64) (text string) {
	n := w.Whole(code)
	spell := func(from, count int) {
		for i := range count {
			text += fmt.Sprint(n.Bit(from + i))
		}
	}
	if w.Form == Offset {
		n.Sub(n, w.Whole(w.Low))
	}
	if w.Form != Varint {
		spell(0, w.Bits)
		return text
	}
	if w.Signed && n.Lsh(n, 1).Sign() < 0 {
		n.Sub(big.NewInt(-1), n)
	}
	for from := 0; ; from += 7 {
		if spell(from, 7); n.BitLen() <= from+7 {
			return text + "0"
		}
		text += "1"
	}
}

func TestAnySchemaReadsBackWhatItWroteInTheBitsReported(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var text string
		for i := range rapid.IntRange(1, 8).Draw(t, "fields") {
			text += fmt.Sprintf("f%d %s count=%d\n", i, anyField(t), rapid.IntRange(1, 3).Draw(t, "count"))
		}
		schema := mustParse(t, text)
		var entity Entity
		var codes []uint64
		want, spared := "", 0
		for _, f := range schema.Fields {
			values := make([]Value, f.Count)
			for i := range values {
				values[i] = anyValue(t, f)
				code := f.Encode(values[i])
				codes, want = append(codes, code), want+slowBits(f.Wire, code)
				if f.Wire.Form == Varint {
					spared += max(len(slowBits(f.Wire, f.Wire.Low)), len(slowBits(f.Wire, f.Wire.High))) - len(slowBits(f.Wire, code))
				}
			}
			entity = append(entity, values)
		}
		var w Writer
		if err := errors.Join(schema.Write(&w, entity), schema.Write(&w, entity)); err != nil {
			t.Fatal(err)
		}
		got := ""
		for bit := range w.Bit {
			got += fmt.Sprint(w.Data[bit/8] >> (bit % 8) & 1)
		}
		if got != want+want || int64(len(want)+spared) != schema.Bits() || len(w.Data) != (w.Bit+7)/8 {
			t.Fatalf("%s reports %d bits, and wrote\n%s, not twice\n%s", text, schema.Bits(), got, want)
		}
		r := Reader{Data: w.Data}
		for range 2 {
			readings, err := schema.Read(&r)
			if err != nil || !slices.EqualFunc(readings, codes, func(r Reading, code uint64) bool { return r.Code == code }) {
				t.Fatalf("%s read %v, %v; want %v", text, readings, err, codes)
			}
		}
		if _, err := schema.Read(&Reader{Data: w.Data[:max(len(want)-1, 0)/8]}); r.Bit != w.Bit || want != "" && !errors.Is(err, ErrShort) {
			t.Fatalf("%s read %d of %d bits; cut short, it gave %v", text, r.Bit, w.Bit, err)
		}
	})
}

func TestHeldErrorCoversEveryHeldInput(t *testing.T) {
	for text, held := range map[string]bool{
		"range min=0.1 max=0.7 bits=24": true, "range min=-3 max=1e-3 steps=8388609": true, "unorm bits=24": true, "snorm bits=30 min=-2 max=1": true,
		"magnitude min=-7 max=1 bits=24": true, "range-floor min=1 max=3 bits=32": true, "range bits=16": false, "fixed": false,
	} {
		f := mustParse(t, "a "+text).Fields[0]
		c, worst, count := f.Scalar, 0.0, 0
		for _, ends := range [][2]float32{{c.Min, c.Max}, {c.Max, c.Min}} {
			for x := ends[0]; int64(f.Encode(Value{Floats: rotation.Vec{x}})) != c.Encode(x) && count < 50_000; x = math.Nextafter32(x, ends[1]) {
				y := f.Decode(f.Encode(Value{Floats: rotation.Vec{x}})).Floats[0]
				if c.Kind().SignApart && x < 0 {
					y = -y
				}
				worst, count = max(worst, math.Abs(float64(y)-float64(x))), count+1
			}
		}
		if got := f.HeldError(); held != (count > 0) || held != (got > 0) || got < worst {
			t.Errorf("%s: HeldError is %g; %d held inputs reach %g", text, got, count, worst)
		}
	}
}

func TestJoints(t *testing.T) {
	for fields, want := range map[string]string{
		"a enum values=3 count=5":                                 "[5 10 8]",
		"a enum values=3 count=45":                                "[40 80 64] [5 10 8]",
		"a enum values=5\nb bool\nc varint max=4\nd snorm bits=2": "[2 5 4]",
		"a symmetric bits=2 count=3":                              "[3 6 5]",
		"a enum values=15\nb range steps=254":                     "",
	} {
		var got []string
		for _, joint := range mustParse(t, fields).Joints() {
			got = append(got, fmt.Sprint([]int{len(joint.Members), joint.Apart, joint.Together}))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: members, bits apart and together are %v, want %s", fields, got, want)
		}
	}
}

// Whatever is read is the one spelling of those codes.
func FuzzRead(f *testing.F) {
	f.Add([]byte{0x81, 0x01, 0x33, 0x05, 0x02})
	schema := mustParse(f, "a varint max=1e19\nb snorm bits=3\nc varint min=-70 max=9000\nd enum values=11\ne nibbles")
	f.Fuzz(func(t *testing.T, data []byte) {
		readings, _ := schema.Read(&Reader{Data: data})
		var w Writer
		for _, r := range readings {
			r.Field.Wire.write(&w, r.Code)
		}
		if whole := w.Bit / 8; !bytes.Equal(w.Data[:whole], data[:whole]) {
			t.Fatalf("%x was written back as %x", data, w.Data)
		}
	})
}
