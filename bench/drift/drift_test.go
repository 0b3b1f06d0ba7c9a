//go:build unix

package drift

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"

	"ulpscope/internal/analysis/drift"
	"ulpscope/internal/report"
	"ulpscope/internal/testkit"
	"ulpscope/internal/tool"
	"ulpscope/internal/vec"
)

// timing is the time on the clock, and the processor time of all threads.
type timing struct{ wall, cpu time.Duration }

func (a timing) best(b timing) timing { return timing{min(a.wall, b.wall), min(a.cpu, b.cpu)} }

var never = timing{time.Hour, time.Hour}

func timed(who int, work func()) timing {
	used := func() time.Duration {
		var usage syscall.Rusage
		_ = syscall.Getrusage(who, &usage)
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	before, began := used(), time.Now()
	work()
	return timing{time.Since(began), used() - before}
}

// request computes a report and lays out its charts.
func request(b *testing.B, query string, env tool.Env) *report.Report {
	r, err := drift.Drift.Compute(b.Context(), query, env)
	if err != nil {
		b.Fatal(err)
	}
	drawCharts(r)
	return r
}

func drawCharts(r *report.Report) {
	for _, chart := range r.Charts() {
		chart.Draw(900)
	}
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// BenchmarkAgainstC times a whole request, comparison curves and charts included, beside a C loop
// that takes only the steps, and checks that both end on the same bits. The goal is at most 1.5 times C
// for a point, and 2 for a transform. A lone move leaps ahead and f16 repeats itself, so their times include skipping.
func BenchmarkAgainstC(b *testing.B) {
	gcc := testkit.Program(b, "gcc")
	for model, name := range []string{"point", "matrix", "quaternion"} {
		for _, motion := range []struct{ name, ops, format, c, cType string }{
			{"turn", "rotate z 1", "f32", "turn_z();", "float"},
			{"any-axis", "rotate 1 2 3 1", "f32", "turn_any();", "float"},
			{"turn-scale-move", "rotate z 1; scale 0.99999994; move 0.25 0 0.5", "f32", "turn_z(); scale(); move();", "float"},
			{"move", "move 0.25 0 0.5", "f32", "move();", "float"},
			{"turn-f64", "rotate z 1", "f64", "turn_z();", "double"},
			{"turn-f16", "rotate z 1", "f16", "turn_z();", "_Float16"},
		} {
			b.Run(name+"/"+motion.name, func(b *testing.B) {
				steps := 10_000_000
				if motion.name == "move" { // a nanosecond a step: as many would time mostly the report
					steps *= 10
				}
				loop := filepath.Join(b.TempDir(), "loop")
				flags := []string{"-O2", "-ffp-contract=off", "-DREAL=" + motion.cType, fmt.Sprint("-DMODEL=", model), "-DSTEP=" + motion.c, "-o", loop, "testdata/loop.c", "-lm"}
				if motion.format == "f16" { // round every result, and in hardware
					flags = append(flags, "-fexcess-precision=16", "-march=native")
				}
				if out, err := exec.Command(gcc, flags...).CombinedOutput(); err != nil {
					b.Fatalf("%v: %s", err, out)
				}
				compare(b, loop, fmt.Sprintf("at=30100,30000,30000&pivot=30000&model=%s&ops=%s&format=%s&steps=%d", name, motion.ops, motion.format, steps), steps)
			})
		}
	}
}

func compare(b *testing.B, loop, query string, steps int) {
	ours, theirs := never, never
	for range 7 { // the best of several, since a busy neighbour on the host slows our wider loop more than C's
		var want vec.Vec
		theirs = theirs.best(timed(syscall.RUSAGE_CHILDREN, func() {
			out, err := exec.Command(loop, fmt.Sprint(steps)).Output()
			if _, scanErr := fmt.Sscan(string(out), &want[0], &want[1], &want[2]); err != nil || scanErr != nil {
				b.Fatal(err, scanErr)
			}
		}))
		ours = ours.best(timed(syscall.RUSAGE_SELF, func() {
			if got, _ := request(b, query, tool.Env{}).Value("final"); got.Data != want {
				b.Fatalf("we end at %v, and C at %v", got.Data, want)
			}
		}))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(theirs.cpu)/float64(steps), "C-ns/step")
	b.ReportMetric(float64(ours.wall)/float64(theirs.wall), "x-C")
	b.ReportMetric(float64(ours.cpu)/float64(theirs.cpu), "x-C-cpu")
}

var views = []string{"error", "ops", "order", "cures", "ensemble", "boom", "chain", "trips"}

// BenchmarkSlider times each view, from a new query to its charts, for a minute and an hour of three
// operations. The goal is 30 ms.
func BenchmarkSlider(b *testing.B) {
	for _, model := range []string{"point", "matrix", "quaternion"} {
		for _, view := range views {
			b.Run(model+"/"+view, func(b *testing.B) {
				b.ReportMetric(0, "ns/op")
				for span, steps := range map[string]int{"minute": 3600, "hour": 216_000} {
					query := fmt.Sprintf("%s&model=%s&view=%s&steps=%d", drift.Drift.Examples[0].Query, model, view, steps)
					best := never
					for range 7 {
						best = best.best(timed(syscall.RUSAGE_SELF, func() { request(b, query, tool.Env{}) }))
					}
					b.ReportMetric(milliseconds(best.wall), span+"-ms")
					b.ReportMetric(milliseconds(best.cpu), span+"-cpu-ms")
				}
			})
		}
	}
}

// BenchmarkStreaming draws a frame whenever 50 ms have passed. The goals are a first chart within 100 ms,
// no longer wait after it, and a heap that does not grow with the steps.
func BenchmarkStreaming(b *testing.B) {
	for _, query := range []string{"steps=1e7", "steps=1e9", "steps=1e7&view=cures&model=matrix", "steps=1e7&view=ensemble&starts=64"} {
		b.Run(query, func(b *testing.B) {
			var first, longest time.Duration
			var heap uint64
			last := time.Now()
			request(b, query, tool.Env{Progress: func(_ float64, build func() *report.Report) {
				if first > 0 && time.Since(last) < 50*time.Millisecond {
					return
				}
				drawCharts(build())
				if first == 0 {
					first = time.Since(last)
				}
				longest, last = max(longest, time.Since(last)), time.Now()
				var memory runtime.MemStats
				runtime.ReadMemStats(&memory)
				heap = max(heap, memory.HeapAlloc)
			}})
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(milliseconds(first), "first-chart-ms")
			b.ReportMetric(milliseconds(longest), "longest-wait-ms")
			b.ReportMetric(float64(heap)/(1<<20), "heap-MiB")
		})
	}
}
