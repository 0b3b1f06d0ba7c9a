package snapshot

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"ulpscope/internal/quant/packet"
	"ulpscope/internal/quant/rotation"
)

const smallSchema = `x int min=0 max=255 from=x
on bool from=is%20on
@model 1 entities=2 lag=6 lanes=2
@status 0>0 000 040
@lane 1 - 0 0 00
@lane 0 - -512 3>2 8 32+ 4>0 0 00000
`

func parse(t testing.TB, text string) *Schema {
	t.Helper()
	s, err := Parse(text, nil)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestSchemaIsSpeltAsItWasRead(t *testing.T) {
	s := parse(t, "\ufeff# mine\r\n"+strings.ReplaceAll(smallSchema, "\n", " // a remark\r\n"))
	if s.Text() != smallSchema || s.Fields[1].From[0] != "is on" {
		t.Errorf("%q, from %q", s.Text(), s.Fields[1].From)
	}
	odd := []string{"a,b", "50% #1", "höhe (m)", "x=//"}
	if got := parse(t, "v bool count=4 from="+SpellColumns(odd)).Fields[0].From; !slices.Equal(got, odd) {
		t.Errorf("columns came back as %q", got)
	}
}

// Checked-in schemas must keep their bytes. With no baseline, a packet is plain bits and can be worked by hand.
func TestFirstPacketIsPlainBits(t *testing.T) {
	s := parse(t, smallSchema)
	state := NewBaseline(2, 2)
	copy(state.Add(0), []int32{0b1010_0110, 1})
	// present, x, on, absent
	want := []byte{0b1_1010011, 0b0_1_0_00000}
	if got := NewCoder(s.Lanes, s.Model).Encode(nil, 0, state, nil); !bytes.Equal(got, want) {
		t.Errorf("%08b, want %08b", got, want)
	}
}

func TestMistakesNameTheLineAndTheCure(t *testing.T) {
	for text, want := range map[string]string{
		"# nothing":                   "Give one field a line",
		"x bool":                      "Line 1: x needs one from=",
		"\nx bool count=2 from=a":     "Line 2: x holds 2 numbers, and from= lists 1",
		"q quat-mirror from=a,b,c":    "holds 4 numbers",
		"my-x bool from=a":            "becomes a name in code",
		"x boolish from=a":            "not a kind of field",
		"x bool from=a\n@entities 4":  "Line 2: Tuning starts with",
		"x bool from=a\n@model 2 new": "newer Ulpscope",
		"x raw bits=64 count=90 from=" + strings.Repeat("a,", 89) + "a": "limited to 256 numbers",
		"x bool from=a #" + strings.Repeat("-", MaxSchemaBytes):         "16 KiB",
		"y bool from=y\n" + smallSchema:                                 "for 2 numbers an entity, and the fields hold 3",
		strings.Replace(smallSchema, "entities=2", "entities=65537", 1): "from 1 to 65,536",
		strings.Replace(smallSchema, "@lane 1 - 0 0 00\n", "", 1):       "should have 4 lines",
		strings.Replace(smallSchema, "@lane 1 -", "@lane 0 -", 1):       "Line 6: This line of tuning is damaged",
		strings.Replace(smallSchema, "@lane 1 -", "@lane 1 0*9", 1):     "Line 5: This line of tuning is damaged",
		strings.Replace(smallSchema, "4>0 0 00000", "4>0 0", 1):         "Line 6: This line of tuning is damaged",
		strings.Replace(smallSchema, "@status 0>0", "@status 4>0", 1):   "Line 4: This line of tuning is damaged",
		strings.Replace(smallSchema, "- -512", "1*99999999 0", 1):       "Line 6: This line of tuning is damaged",
		strings.Replace(smallSchema, "-512", "9999999999", 1):           "Line 6: This line of tuning is damaged",
		strings.Replace(smallSchema, "32+", "33+", 1):                   "Line 6: This line of tuning is damaged",
		strings.Replace(smallSchema, "3>2", "4>2", 1):                   "Line 6: This line of tuning is damaged",
	} {
		if _, err := Parse(text, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: %v, want %q", text, err, want)
		}
	}
}

func TestAnglesRoundAndWrap(t *testing.T) {
	f := parse(t, "yaw fixed min=-180 max=180 resolution=360/8 from=yaw").Fields[0]
	for angle, want := range map[float32]float32{22: 0, 23: 45, 179: -180, 350: 0, -200: -180, -203: 135, 765: 45} {
		if got := f.Value(f.Number(packet.Value{Floats: rotation.Vec{angle}})).Floats[0]; got != want {
			t.Errorf("%v came back as %v, want %v", angle, got, want)
		}
	}
	if parse(t, "x fixed min=-180 max=180 resolution=360/8 from=x").Fields[0].Wraps() {
		t.Error("a position wraps")
	}
}

func FuzzSchemaAndPacket(f *testing.F) {
	f.Add(smallSchema, []byte{0xD3, 0x40})
	f.Add("q quat-smallest-three from=a,b,c,d\n@model 1 entities=3 lag=1 lanes=4\n@status 000\n"+
		"@lane 1 - 9 32+ 0\n@lane 0 1*-1048576 0 9 000\n@lane 3 - 0 0 00000\n@lane 2 0*5 -7 3>1 0 31+ 0Y", []byte("any bytes at all"))
	f.Fuzz(func(t *testing.T, text string, data []byte) {
		s, err := Parse(text, nil)
		if err != nil || s.Model == nil || s.Model.Entities > 100 {
			return
		}
		if again := parse(t, s.Text()).Text(); again != s.Text() {
			t.Fatalf("%q became %q", s.Text(), again)
		}
		c := NewCoder(s.Lanes, s.Model)
		var base *Baseline
		for _, age := range []int{1, 1, MaxAge, 7} {
			next := NewBaseline(s.Model.Entities, len(s.Lanes))
			c.Decode(base, age, data, next)
			// Whatever was read is a state that can be sent.
			back := NewBaseline(s.Model.Entities, len(s.Lanes))
			sent := c.Encode(base, age, next, nil)
			if len(sent) > s.MaxBytes() || !c.Decode(base, age, sent, back) || !back.Equal(next) {
				t.Fatalf("age %d did not come back", age)
			}
			base = next
		}
	})
}
