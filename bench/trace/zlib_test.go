//go:build linux

package trace

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"ulpscope/internal/report"
	"ulpscope/internal/snapshot"
	"ulpscope/internal/snapshot/recording"
	"ulpscope/internal/snapshot/replay"
	"ulpscope/internal/table"
	"ulpscope/internal/testkit"
)

// BenchmarkGeneratedC times the C on each packet of a scene, beside zlib on the XOR of the same two snapshots.
func BenchmarkGeneratedC(b *testing.B) {
	gcc := testkit.Program(b, "gcc")
	harness := must(filepath.Abs("testdata/beside_zlib.c"))
	eachScene(b, func(b *testing.B, s scene) {
		r, dir := s.compute(b, s.path, "", nil), b.TempDir()
		err := cmp.Or(
			os.WriteFile(filepath.Join(dir, "state.c"), []byte(value[report.Lazy](r, "source_c")()), 0o644),
			os.WriteFile(filepath.Join(dir, "lanes"), s.lanes(b, must(snapshot.Parse(value[string](r, "schema"), nil))), 0o644))
		if err != nil {
			b.Fatal(err)
		}
		execute(b, dir, gcc, "-O2", "-I.", harness, "-lz", "-lm")
		output, _ := execute(b, dir, "./a.out", fmt.Sprint(s.ticks))
		units := []string{"B", "encode-µs", "decode-µs", "zlib-floats-µs", "zlib-packed-µs", "zlib-packed-B"}
		var figures [6]float64
		must(fmt.Sscan(output, &figures[0], &figures[1], &figures[2], &figures[3], &figures[4], &figures[5]))
		if want := value[float64](r, "mean_bytes"); figures[0] > 1.01*want || figures[0] < 0.99*want {
			b.Errorf("the C's packets take %v bytes, and the tool's %v", figures[0], want)
		}
		for i, unit := range units {
			b.ReportMetric(figures[i], unit)
		}
	})
}

// lanes gives, for each tick and entity, whether it is present and then its lanes.
func (s scene) lanes(b *testing.B, schema *snapshot.Schema) (data []byte) {
	t := must(table.Read(b.Context(), os.DirFS(filepath.Dir(s.path)), filepath.Base(s.path), table.Options{}))
	feed := must(replay.Bind(must(recording.Arrange(b.Context(), t, recording.Options{})), schema))
	state := snapshot.NewBaseline(schema.Model.Entities, len(schema.Lanes))
	for tick := range s.ticks {
		feed.Load(tick, state)
		for entity, history := range state.History {
			data = must(binary.Append(data, binary.NativeEndian, append([]int32{int32(history)}, state.Lanes(entity)...)))
		}
	}
	return data
}
