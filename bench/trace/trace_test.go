//go:build linux

// Package trace measures the trace tool: its packets, its time and memory, and its C beside zlib.
//
// ULPSCOPE_RECORDINGS names a folder of recordings (*.csv.gz). Without it, the sample stands in.
package trace

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"ulpscope/internal/analysis/trace"
	"ulpscope/internal/report"
	"ulpscope/internal/snapshot/recording"
	"ulpscope/internal/testkit"
	"ulpscope/internal/tool"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A scene is a recording whose first column is the tick.
type scene struct {
	path, header string
	rows         []string
	ticks        int
}

// eachScene runs a benchmark on every recording.
func eachScene(b *testing.B, run func(b *testing.B, s scene)) {
	folder := os.Getenv("ULPSCOPE_RECORDINGS")
	if folder == "" {
		b.Run("sample", func(b *testing.B) { run(b, load(sample().write(b, 1, 0, 1))) })
		return
	}
	for _, path := range must(filepath.Glob(filepath.Join(folder, "*.csv.gz"))) {
		b.Run(strings.TrimSuffix(filepath.Base(path), ".csv.gz"), func(b *testing.B) { run(b, load(path)) })
	}
}

func load(path string) scene {
	text := must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(path)))))))
	lines := strings.Fields(string(text))
	s := scene{path: path, header: lines[0], rows: lines[1:]}
	for _, row := range s.rows {
		tick, _ := split(row)
		s.ticks = max(s.ticks, tick+1)
	}
	return s
}

func split(row string) (tick int, rest string) {
	first, rest, _ := strings.Cut(row, ",")
	return must(strconv.Atoi(first)), rest
}

func sample() scene {
	t := recording.Sample(0)
	s := scene{ticks: int(slices.Max(t.Columns[0].Values)) + 1, rows: make([]string, t.Rows)}
	separator := ""
	for _, column := range t.Columns {
		s.header += separator + column.Name
		for row := range s.rows {
			s.rows[row] += separator + column.Text(row)
		}
		separator = ","
	}
	return s
}

// write saves the ticks between two shares of the scene, so many times over.
func (s scene) write(b *testing.B, times int, from, to float64) string {
	var data bytes.Buffer
	out := must(gzip.NewWriterLevel(&data, gzip.BestSpeed))
	fmt.Fprintln(out, s.header)
	for round := range times {
		for _, row := range s.rows {
			tick, rest := split(row)
			if share := float64(tick) / float64(s.ticks); share >= from && share < to {
				fmt.Fprintf(out, "%d,%s\n", round*s.ticks+tick, rest)
			}
		}
	}
	path := filepath.Join(b.TempDir(), "scene.csv.gz")
	if err := cmp.Or(out.Close(), os.WriteFile(path, data.Bytes(), 0o644)); err != nil {
		b.Fatal(err)
	}
	return path
}

// tolerances are those of Glenn Fiedler's "Snapshot Compression", for the fields that the scene has.
func (s scene) tolerances() string {
	var words []string
	for _, word := range []string{"pos=0.001", "rot=0.56", "vel=0.016", "yaw=0.09", "pitch=0.09"} {
		if name, _, _ := strings.Cut(word, "="); strings.Contains(s.header, ","+name) {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

func (s scene) compute(b *testing.B, file, testFile string, progress func(float64, func() *report.Report)) *report.Report {
	env := tool.Env{Progress: progress, Open: func(path string) (tool.Files, error) {
		return tool.Files{FS: os.DirFS(filepath.Dir(path)), Main: filepath.Base(path)}, nil
	}}
	query := url.Values{"file": {file}, "test_file": {testFile}, "tolerances": {s.tolerances()}}
	return must(trace.Trace.Compute(b.Context(), query.Encode(), env))
}

func value[T any](r *report.Report, key string) T {
	v, _ := r.Value(key)
	return v.Data.(T)
}

// BenchmarkPackets measures a scene as tuned on itself, and each half as tuned on the other.
// A recording called NAME-b is also measured as tuned on NAME-a.
func BenchmarkPackets(b *testing.B) {
	eachScene(b, func(b *testing.B, s scene) {
		measure := func(label string, reports ...*report.Report) {
			mean, peak := 0.0, 0
			for _, r := range reports {
				mean += value[float64](r, "mean_bytes") / float64(len(reports))
				peak = max(peak, value[int](r, "peak_bytes"))
			}
			b.ReportMetric(mean, label+"-mean-B")
			b.ReportMetric(float64(peak), label+"-peak-B")
		}
		first, second := s.write(b, 1, 0, 0.5), s.write(b, 1, 0.5, 1)
		measure("own", s.compute(b, s.path, "", nil))
		measure("halves", s.compute(b, first, second, nil), s.compute(b, second, first, nil))
		if stem, isSecond := strings.CutSuffix(s.path, "-b.csv.gz"); isSecond {
			measure("other", s.compute(b, stem+"-a.csv.gz", s.path, nil))
		}
	})
}

// BenchmarkFileToReport runs the command on a scene, and on ten times its rows. Run it alone: Linux counts
// this process's own peak memory towards the command's.
func BenchmarkFileToReport(b *testing.B) {
	program := filepath.Join(b.TempDir(), "ulpscope")
	execute(b, testkit.Root(b), "go", "build", "-o", program, "./cmd/web")
	eachScene(b, func(b *testing.B, s scene) {
		run := func(path string) (seconds, cpu, mebibytes float64) {
			start := time.Now()
			_, state := execute(b, "", program, "trace", "--file", path, "--tolerances", s.tolerances())
			return time.Since(start).Seconds(), (state.UserTime() + state.SystemTime()).Seconds(), float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024
		}
		seconds, cpu, mebibytes := run(s.path)
		_, tenfoldCPU, _ := run(s.write(b, 10, 0, 1))
		b.ReportMetric(seconds, "s")
		b.ReportMetric(cpu, "cpu-s")
		b.ReportMetric(mebibytes, "MiB")
		b.ReportMetric(tenfoldCPU/cpu, "x-for-10x-rows")
	})
}

// BenchmarkFirstChart times the first partial report, which has a chart.
func BenchmarkFirstChart(b *testing.B) {
	eachScene(b, func(b *testing.B, s scene) {
		var waited time.Duration
		start := time.Now()
		s.compute(b, s.path, "", func(_ float64, build func() *report.Report) {
			if build != nil && waited == 0 {
				build().Sections[0].Body[0].(report.Figure).Draw(1000)
				waited = time.Since(start)
			}
		})
		b.ReportMetric(float64(waited.Milliseconds()), "ms")
	})
}

func execute(b *testing.B, dir, program string, args ...string) (string, *os.ProcessState) {
	command := exec.Command(program, args...)
	command.Dir = dir
	output, err := command.CombinedOutput()
	if err != nil {
		b.Fatalf("%s: %v\n%s", program, err, output)
	}
	return string(output), command.ProcessState
}
