package packet

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
	"testing"

	"ulpscope/internal/number"
)

func TestWidths(t *testing.T) {
	for text, want := range map[string][2]int64{
		"a bool count=3": {3, 24}, "a enum values=16": {4, 8}, "a enum values=17 was=16": {5, 16}, "a enum values=1": {0, 8},
		"a int min=-128 max=127": {8, 8}, "a int min=-1 max=128": {8, 16}, "a int min=1000 max=1001": {1, 16}, "a int max=2^32": {33, 64},
		"a varint max=0": {8, 8}, "a varint max=127": {8, 8}, "a varint max=16383": {16, 16}, "a varint max=16384": {24, 16},
		"a varint min=-64 max=63": {8, 8}, "a varint min=-1 max=64": {16, 8}, "a raw bits=64": {64, 64}, "a raw bits=65 count=2": {130, 130},
		"a magnitude min=-30 max=30 resolution=0.24": {7, 32}, "a range bits=9 storage=8": {9, 32}, "a quat-heist bits=16": {64, 128}, "a oct-godot": {32, 96},
		"\ufeff\r\n  a\tRANGE  Min = −30 000  MAX=30\u00a0000f bits=5 \r\n\r\nA bool\r": {6, 40},
		"# header\n  // a bool\nid raw bits=8  // sender\nguid raw bits=128 was=128#x":  {136, 136},
		"item#1 bool # count=3\na//b range max=1/2 bits=3":                              {4, 40},
		"a affine scale=1 zero-point=3 qmin=0 qmax=15":                                  {4, 32},
	} {
		if schema := mustParse(t, text); schema.Bits() != want[0] || schema.UnpackedBits() != want[1] {
			t.Errorf("%q: %d bits and %d unpacked, want %v", text, schema.Bits(), schema.UnpackedBits(), want)
		}
	}
}

// In each case, ^ stands before what the mistake must point at.
func TestMistakesNameTheirPlace(t *testing.T) {
	for marked, words := range map[string]string{
		"turn^":                                    "a name and then a kind",
		"range ^min=0 max=1":                       "a name and then a kind",
		"^a=1 bool":                                "not a name",
		"^" + strings.Repeat("n", 65) + " bool":    "too long",
		"\n\nturn ^wobble":                         "not a kind",
		"größe range min=3 ^max=1":                 "Swap them",
		"a bool\r\n\r\n^a bool":                    "line 1",
		"a range ^8":                               "key=value",
		"a range bits=8 ^bits=9":                   "twice",
		"a range ^bits= min=0":                     "no value",
		"a range ^bits=8 steps=3":                  "one of them",
		"a range ^bit=8":                           "count, value, was",
		"a range ^varint=true":                     "no setting",
		"a fixed ^varint=maybe":                    "true or false",
		"a enum^":                                  "needs values",
		"a enum ^values=0":                         "whole number from 1",
		"a enum ^values=nan":                       "whole number",
		"a int min=5 ^max=4":                       "below min",
		"a int min=-1 ^max=2^63":                   "whole number",
		"a varint ^max=-1":                         "below min",
		"a raw ^bits=1.5":                          "whole number",
		"a bool ^count=0":                          "whole number from 1",
		"a bool count=65536\nb bool^":              "65,536 values",
		"a raw bits=65535 ^count=65536":            "65,536 values",
		"a raw bits=65 ^value=2^65":                "2^65 − 1",
		"a bool ^within=1":                         "no tolerance",
		"a range ^within=0":                        "above 0",
		"a float ^within=1mm":                      "within",
		"a float ^within=1":                        "min and max",
		"a oct ^within=1e-9":                       "Allow more",
		"a oct ^bits=17":                           "2 to 16",
		"a enum values=3 ^value=3":                 "from 0 to 2",
		"a range ^value=inf":                       "not finite",
		"a range count=3 ^value=0.1;0.2":           "count is 3",
		"a quat-mirror ^value=0,0,0,0":             "not zero",
		"a oct ^value=1,2":                         "value:",
		numbered(MaxFields) + "^one_too_many bool": "1,024 fields",
	} {
		before, after, _ := strings.Cut(marked, "^")
		lines := strings.Split(before, "\n")
		_, err := Parse(before+after, &number.Reader{})
		m, ok := errors.AsType[*Mistake](err)
		if !ok || m.Line != len(lines) || m.Column != len([]rune(lines[len(lines)-1])) || !strings.Contains(m.Message, words) {
			t.Errorf("%.60q: got %#v, want one about %q", marked, err, words)
		}
	}
}

func numbered(fields int) string {
	var text strings.Builder
	for i := range fields {
		fmt.Fprintf(&text, "f%d bool\n", i)
	}
	return text.String()
}

func TestAmbiguousNumbersAreNoted(t *testing.T) {
	var reader number.Reader
	if _, err := Parse("a int max=30,000\nb range max=1,500", &reader); err != nil || len(reader.Notes) != 2 {
		t.Errorf("got %v, %v; want two notes", reader.Notes, err)
	}
}

// Whatever parses can be written and read, and spells itself in a form that parses to the same.
func FuzzParse(f *testing.F) {
	f.Add("id varint min=-3 max=16383 value=7\np range min=-256 max=256 bits=18 count=3 value=1,2,3\nq quat-heist value=(0,0,0,1)")
	f.Add("a raw bits=96 was=8\nb fixed varint=true\nc bool count=2 value=true,false\nd float format=e4m3fn\ne affine qmin=0 qmax=9")
	f.Add("# c\np range min=-3 max=360 within=0.01 // m\nq euler within=1\ng raw bits=128 value=2^100")
	f.Fuzz(func(t *testing.T, text string) {
		schema, err := Parse(text, &number.Reader{})
		if m, ok := errors.AsType[*Mistake](err); ok && m.Column <= len([]rune(m.Text)) {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		var w Writer
		if err := schema.Write(&w, schema.Sample()); err != nil || int64(w.Bit) > schema.Bits() {
			t.Fatal(w.Bit, err)
		}
		if _, err := schema.Read(&Reader{Data: w.Data}); err != nil {
			t.Fatal(err)
		}
		if again := mustParse(t, schema.Respell(schema.Fields)); again.Bits() != schema.Bits() {
			t.Fatalf("respelt as %s", schema.Respell(schema.Fields))
		}
		for _, field := range schema.Fields {
			if again := mustParse(t, "a "+field.Spelling()).Fields[0]; again.Spelling() != field.Spelling() || again.Wire.Bits != field.Wire.Bits {
				t.Fatalf("%s came back as %s", field.Spelling(), again.Spelling())
			}
		}
	})
}

func TestWideRawSamplesAreCutIntoPieces(t *testing.T) {
	for text, want := range map[string]string{
		"a raw bits=128 value=5":                   "05" + strings.Repeat("00", 15),
		"a raw bits=72 value=0x0102030405060708ff": "ff0807060504030201",
		"a raw bits=72 count=2 value=1;2":          "01" + strings.Repeat("00", 8) + "02" + strings.Repeat("00", 8),
		"a raw bits=128 value=1;2":                 "01" + strings.Repeat("00", 7) + "02" + strings.Repeat("00", 7),
	} {
		var w Writer
		if schema := mustParse(t, text); schema.Write(&w, schema.Sample()) != nil || fmt.Sprintf("%x", w.Data) != want {
			t.Errorf("%s: got %x", text, w.Data)
		}
	}
}

// An Ethernet frame from 192.168.0.2:40000 to 192.168.0.1:7777, with two bytes of payload and two of padding.
const frame = "020000000001020000000002" + "0800" + "4500001e00004000401100" + "00c0a80002c0a80001" + "9c401e61000a0000" + "4a0b" + "0000"

func FuzzUDPPayload(f *testing.F) {
	data, _ := hex.DecodeString(frame)
	for _, capture := range [][]byte{data, data[14:]} {
		if payload, ok := UDPPayload(capture); !ok || !bytes.Equal(payload, []byte{0x4a, 0x0b}) {
			f.Errorf("got %x", payload)
		}
		f.Add(capture)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if payload, ok := UDPPayload(data); ok && (len(payload) > len(data)-28 || !bytes.Contains(data, payload)) {
			t.Fatalf("%x holds %x", data, payload)
		}
	})
}

func TestATypeNameIsToldItsSpelling(t *testing.T) {
	for name, spelling := range typeNames {
		mustParse(t, "a "+spelling)
		if _, err := Parse("a "+strings.ToUpper(name), &number.Reader{}); err == nil || !strings.Contains(err.Error(), spelling) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
