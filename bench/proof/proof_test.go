// Package proof measures the proof against vectorised C that tries every float, and how soon pick answers.
package proof

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"ulpscope/internal/quant"
	"ulpscope/internal/testkit"
)

func compileBaseline(b *testing.B) string {
	program := filepath.Join(b.TempDir(), "every_float")
	out, err := exec.Command(testkit.Program(b, "gcc"), "-O3", "-march=native", "-fopenmp", "-ffp-contract=off",
		"-fopt-info-vec-optimized", "-o", program, "testdata/every_float.c").CombinedOutput()
	if err != nil || !strings.Contains(string(out), "loop vectorized") {
		b.Fatalf("the baseline must compile to vector code: %v\n%s", err, out)
	}
	return program
}

// BenchmarkProof takes the best of three alternating rounds of each. The goals are 1,000 at 16 bits and 2 at 24.
func BenchmarkProof(b *testing.B) {
	program := compileBaseline(b)
	for _, bits := range []int64{16, 24} {
		b.Run(fmt.Sprintf("bits=%d", bits), func(b *testing.B) {
			codec, err := quant.New(quant.Spec{Codec: "range", Min: -30, Max: 30, Bits: bits})
			if err != nil {
				b.Fatal(err)
			}
			ours, theirs := 1e9, 1e9
			for range 3 {
				var worst, seconds float64
				out, err := exec.Command(program, fmt.Sprint(codec.Count)).Output()
				if _, scanErr := fmt.Sscan(string(out), &worst, &seconds); err != nil || scanErr != nil {
					b.Fatal(err, scanErr)
				}
				theirs = min(theirs, seconds)
				for round := time.Now(); time.Since(round) < 200*time.Millisecond; {
					start := time.Now()
					proof, err := codec.Prove(b.Context(), quant.Options{Bands: 240})
					ours = min(ours, time.Since(start).Seconds())
					if err != nil || float32(proof.MaxError) != float32(worst) {
						b.Fatalf("the proof gives %v (%v), and C gives %v", proof.MaxError, err, worst)
					}
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ours*1000, "proof-ms")
			b.ReportMetric(theirs*1000, "C-ms")
			b.ReportMetric(theirs/ours, "times-faster")
		})
	}
}
