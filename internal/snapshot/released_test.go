package snapshot

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"ulpscope/internal/testkit"
)

// A game's code and its checked-in schema outlive a release, so these bytes must never change.
// A coder that writes others needs a new modelVersion.
func TestAReleasedSchemaKeepsItsBytes(t *testing.T) {
	text, err := os.ReadFile("testdata/model1.schema")
	if err != nil {
		t.Fatal(err)
	}
	s := parse(t, string(text))
	coder := NewCoder(s.Lanes, s.Model)
	var base *Baseline
	var packets strings.Builder
	for tick := range 24 {
		next := NewBaseline(s.Model.Entities, len(s.Lanes))
		for entity := tick / 8; entity < 3+tick/6; entity++ {
			clock := min(tick, 8*entity) // the first entities come to rest
			for i, lane := range s.Lanes {
				next.Add(entity)[i] = lane.Wrap(int64(lane.Zero) + int64((i-5)*clock*(clock+entity)/9))
			}
		}
		fmt.Fprintf(&packets, "%x\n", coder.Encode(base, 1+tick%7, next, nil))
		base = next
	}
	testkit.Golden(t, "testdata/model1.packets", packets.String())
}
