package quant

import "testing"

// BenchmarkWalk is for profiling. bench/proof sets the proof beside its baseline.
func BenchmarkWalk(b *testing.B) {
	for _, line := range []string{"range min=-30 max=30 bits=16", "range min=-30 max=30 bits=7", "symmetric max=30 bits=16"} {
		c := build(b, line)
		b.Run(line, func(b *testing.B) {
			for b.Loop() {
				if _, err := c.Prove(b.Context(), Options{Bands: 240}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
