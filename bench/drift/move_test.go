//go:build unix

package drift

import (
	"math"
	"strconv"
	"syscall"
	"testing"

	"ulpscope/internal/analysis/drift"
	"ulpscope/internal/analysis/world"
	"ulpscope/internal/job"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

// BenchmarkMove gives the processor time of a slider's move on a tool's worked example: the report, and the
// figures of its open sections. No two moves are alike. The file also builds in release 1.0.0, for comparison.
func BenchmarkMove(b *testing.B) {
	for _, slider := range []struct {
		tool     *tool.Tool
		param    string
		from, to float64
	}{
		{world.Distance, "at", 1e3, 1e6}, {world.Time, "elapsed", 60, 1e6}, {world.Depth, "at", 10, 1000},
		{drift.Drift, "at", 1e3, 1e5}, {drift.Drift, "steps", 1e2, 1e6},
	} {
		b.Run(slider.tool.Name+"/"+slider.param, func(b *testing.B) {
			env := tool.Env{Memo: job.NewMemo(64 << 20)}
			example := tool.ParseQuery(slider.tool.Examples[0].Query)
			b.ReportAllocs()
			moves := 0.0
			took := timed(syscall.RUSAGE_SELF, func() {
				for b.Loop() {
					moves++
					_, share := math.Modf(moves * math.Phi)
					value := math.Round(slider.from * math.Pow(slider.to/slider.from, share))
					r, err := slider.tool.Compute(b.Context(), example.With(slider.param, strconv.Itoa(int(value))).String(), env)
					if err != nil {
						b.Fatal(err)
					}
					drawOpenFigures(r)
				}
			})
			b.ReportMetric(milliseconds(took.cpu)/moves, "cpu-ms/op")
		})
	}
}

func drawOpenFigures(r *report.Report) {
	for _, section := range r.Sections {
		for _, block := range section.Body {
			if figure, isFigure := block.(report.Figure); isFigure && !section.Folded {
				figure.Draw(960)
			}
		}
	}
}
