package snapshot

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	_ "ulpscope/internal/testkit/seeded"
)

// A packet reads back, and is within a byte and a little of the information in it.
func TestChannelReadsBackAndWastesLittle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		symbols := rapid.IntRange(1, 49).Draw(t, "symbols")
		starts := NewLeaf(rapid.SliceOfN(rapid.Uint8Range(0, MaxCost), 1, symbols).Draw(t, "costs"), symbols).Starts
		type item struct{ width, value int } // a width below 0 marks a symbol
		items := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) item {
			if width := rapid.IntRange(-LaneBits, LaneBits).Draw(t, "width"); width >= 0 {
				return item{width, rapid.IntRange(0, 1<<width-1).Draw(t, "bits")}
			}
			return item{-1, rapid.IntRange(0, symbols-1).Draw(t, "symbol")}
		}), 0, 300).Draw(t, "items")

		var c Channel
		carry := func(it item, value int) (int, float64) {
			if it.width >= 0 {
				return int(c.Bits(int32(value), it.width)), float64(it.width)
			}
			return c.symbol(value, starts), -math.Log2(float64(starts[it.value+1]-starts[it.value]) / chanceTotal)
		}
		c.Write(nil)
		var information float64
		for _, it := range items {
			_, bits := carry(it, it.value)
			information += bits
		}
		packet := c.Packet()
		if waste := float64(8*len(packet)) - information; waste < 0 || waste > 8+0.003*float64(len(items)) {
			t.Fatalf("%d bytes for %v bits", len(packet), information)
		}
		c.Read(packet)
		for i, it := range items {
			if got, _ := carry(it, 0); got != it.value {
				t.Fatalf("item %d is %d, and read as %d", i, it.value, got)
			}
		}
		if !c.Intact() {
			t.Fatal("a whole packet is refused")
		}
	})
}
