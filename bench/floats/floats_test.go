// Package floats_test times the inspector and the calculator on their longest inputs and outputs. The inspector's goal is 50 ms.
package floats_test

import (
	"encoding/json"
	"strings"
	"testing"

	"ulpscope/internal/analysis/floats"
	"ulpscope/internal/tool"
)

func BenchmarkFloat(b *testing.B) {
	digits := strings.Repeat("1234567891", 2000)
	for _, c := range []struct{ name, query string }{
		{"ordinary", "value=0.1"},
		{"f128-longest-expansion", "format=f128&bits=0x0001ffffffffffffffffffffffffffff"},
		{"f128-smallest", "format=f128&value=7e-4966"},
		{"20000-digits-f32", "value=." + digits[1:]},
		{"20000-digits-f128", "format=f128&value=." + digits[7:] + "e-4930"},
	} {
		b.Run(c.name, func(b *testing.B) { answer(b, floats.Float, c.query) })
	}
}

func BenchmarkCalc(b *testing.B) {
	b.Run("ordinary", func(b *testing.B) { answer(b, floats.Calc, "") })
	b.Run("python", func(b *testing.B) { answer(b, floats.Calc, "language=python&expr=round(2.675,2)-2**0.3%250.1") })
	b.Run("100-powers", func(b *testing.B) {
		answer(b, floats.Calc, "language=python&expr="+strings.Repeat("1.1**0.3-", 100)+"1")
	})
	b.Run("longest", func(b *testing.B) { answer(b, floats.Calc, "expr="+strings.Repeat("1-", 30_000)+"1") })
}

func answer(b *testing.B, t *tool.Tool, query string) {
	for b.Loop() {
		r, err := t.Compute(b.Context(), query, tool.Env{})
		if err != nil {
			b.Fatal(err)
		}
		if _, err := json.Marshal(r); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "ms/answer")
}
