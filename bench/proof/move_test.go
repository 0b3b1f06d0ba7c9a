package proof

import (
	"fmt"
	"testing"

	"ulpscope/internal/analysis"
	"ulpscope/internal/job"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

// BenchmarkMove is quantize's own share of a slider's move: its report, and the figures on show. No two moves are alike.
func BenchmarkMove(b *testing.B) {
	const mouseTurn = "min=-30&max=30&resolution=0.48&value=29.6&name=turn&zoom_min=-2&zoom_max=2"
	quantize, _ := analysis.Find("quantize")
	for _, slider := range []struct {
		name     string
		from, to float64
	}{{"value", -30, 30}, {"resolution", 0.05, 2}} {
		b.Run(slider.name, func(b *testing.B) {
			env := tool.Env{Memo: job.NewMemo(64 << 20)}
			b.ReportAllocs()
			for move := 0; b.Loop(); move++ {
				share := float64(move*7919%100_003) / 100_003
				query := fmt.Sprintf("%s&%s=%.5f", mouseTurn, slider.name, slider.from+share*(slider.to-slider.from))
				r, err := quantize.Compute(b.Context(), query, env)
				if err != nil {
					b.Fatal(err)
				}
				for _, section := range r.Sections {
					for _, block := range section.Body {
						if figure, ok := block.(report.Figure); ok && !section.Folded {
							figure.Draw(600)
						}
					}
				}
			}
		})
	}
}
