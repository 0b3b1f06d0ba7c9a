// Package rotation measures how soon the rotation and direction tools answer, with nothing remembered.
package rotation

import (
	"testing"
	"time"

	"ulpscope/internal/analysis"
	"ulpscope/internal/job"
	"ulpscope/internal/quant/rotation"
	"ulpscope/internal/tool"
)

// BenchmarkColdCodec runs each codec at its finest through a new job pool. It reports the time until a
// value's round trip is in a frame with its figures drawn, and until the search has ended.
func BenchmarkColdCodec(b *testing.B) {
	for _, kind := range rotation.Kinds {
		b.Run(kind.Name, func(b *testing.B) {
			args := finest(b, kind)
			var roundTrip time.Duration
			for b.Loop() {
				start := time.Now()
				limits := job.Limits{MaxTime: time.Minute, MaxJobs: 1, MaxLong: 1, Results: 1 << 24, MemoSize: 1 << 24}
				pool := job.NewPool(nil, limits) // these tools read no upload
				watch := pool.Watch(args, true)
				<-watch.Changed
				first := watch.State()
				if first.Err != nil {
					b.Fatal(first.Err)
				}
				if _, ok := first.Report.Value("decoded"); !ok {
					b.Fatal("the first frame has no round trip")
				}
				for _, chart := range first.Report.Charts() {
					chart.Draw(600)
				}
				roundTrip += time.Since(start)
				if !first.Done {
					watch.Await(b.Context())
				}
				watch.Close()
			}
			b.ReportMetric(roundTrip.Seconds()*1000/float64(b.N), "ms/round-trip")
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "s/search")
		})
	}
}

func finest(b *testing.B, kind *rotation.Kind) tool.Args {
	name, query := "rotation", "euler=10 20 30"
	if kind.Family == rotation.Direction {
		name, query = "direction", "value=0.48 0.6 0.64"
	}
	query += "&codec=" + kind.Name
	for _, setting := range kind.Fitting(64).Settings() {
		query += "&" + setting.Name + "=" + setting.Text
	}
	t, err := analysis.Find(name)
	if err != nil {
		b.Fatal(err)
	}
	args, err := t.Parse(query)
	if err != nil {
		b.Fatal(err)
	}
	return args
}
