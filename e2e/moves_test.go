package e2e

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"ulpscope/internal/show"
)

// slider is a parameter that people drag, on one of release 1.0.0's examples, so that both versions answer the same question.
type slider struct {
	tool, query string // the query ends where the value goes
	from, to    float64
}

const (
	turnQuery  = "min=-30&max=30&name=turn&zoom_min=-2&zoom_max=2"
	driftQuery = "pivot=30000&unit=cm&ops=rotate+z+1%3B+scale+1.000001%3B+move+0+0+0.5&steps=216000"
)

var sliders = []slider{
	{"quantize", turnQuery + "&resolution=0.48&value=", -30, 30},
	{"quantize", turnQuery + "&value=29.6&resolution=", 0.05, 2},
	{"distance", "unit=cm&at=", 1e3, 1e6},
	{"float", "value=", 0, 100},
	{"time", "elapsed=", 60, 1e6},
	{"depth", "far=2000&at=600&separation=5cm&near=", 0.01, 1},
	{"pick", "min=-30&max=30&name=turn&tolerance=", 0.05, 1},
	{"drift", driftQuery + "&at=", 1e3, 1e5},
}

// move returns the query with the slider somewhere new.
func (s slider) move(random *rand.Rand) string {
	return s.query + show.Typed(show.Round(s.from+random.Float64()*(s.to-s.from), 6))
}

// BenchmarkMove gives the server's processor time for one move, asked for as release 1.0.0's page asks.
// The two versions take turns, so that a change in the host's speed falls on both.
func BenchmarkMove(b *testing.B) {
	const rounds, movesEach = 10, 60
	servers := []*program{serve(b, firstReleaseBinary(b)), serve(b, binary(b))}
	people := []*person{join(b, servers[0], time.Time{}), join(b, servers[1], time.Time{})}
	measured := slices.DeleteFunc(slices.Clone(sliders), func(s slider) bool { return s.tool == "depth" || s.tool == "pick" })
	measured = append(measured, slider{"calc", "format=f64&expr=0.1+%2B+", 0, 1})
	var sums [2]float64
	for _, s := range measured {
		b.Run(s.tool, func(b *testing.B) {
			var milliseconds [2]float64
			for round := range 2 * rounds {
				version := round % 2
				random := rand.New(rand.NewPCG(1, uint64(round/2)))
				before := servers[version].cpuTime(b)
				for range movesEach {
					if err := people[version].ask(s.tool, s.move(random), func() {}); err != nil {
						b.Fatal(err)
					}
				}
				milliseconds[version] += 1000 * (servers[version].cpuTime(b) - before).Seconds() / (rounds * movesEach)
			}
			sums[0] += milliseconds[0]
			sums[1] += milliseconds[1]
			reportBeside(b, milliseconds)
			b.ReportMetric(float64(people[1].buffer.Len())/1000, "KB")
		})
	}
	b.Run("sum", func(b *testing.B) { reportBeside(b, sums) })
}

func reportBeside(b *testing.B, milliseconds [2]float64) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(milliseconds[0], "1.0.0-ms")
	b.ReportMetric(milliseconds[1], "now-ms")
	b.ReportMetric(milliseconds[1]/milliseconds[0], "ratio")
}
