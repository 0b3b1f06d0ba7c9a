package frame

import (
	"fmt"
	"testing"

	"ulpscope/internal/job"
)

// BenchmarkFrame is one move without a socket, for profiles. The figures beside release 1.0.0 come from e2e's BenchmarkMove.
func BenchmarkFrame(b *testing.B) {
	for _, c := range []struct{ name, tool, query string }{
		{"value", "quantize", "min=-30&max=30&resolution=0.48&zoom_min=-2&zoom_max=2&value=1.%d"},
		{"resolution", "quantize", "min=-30&max=30&value=29.6&zoom_min=-2&zoom_max=2&resolution=0.4%d"},
		{"distance", "distance", "unit=cm&at=3%05d"},
		{"float", "float", "value=1.%d1"},
		{"calc", "calc", "format=f64&expr=0.1%%2B0.%d1"},
		{"time", "time", "elapsed=8%04d"},
		{"drift", "drift", "pivot=30000&unit=cm&ops=rotate+z+1;scale+1.000001;move+0+0+0.5&steps=216000&at=3%04d"},
	} {
		b.Run(c.name, func(b *testing.B) {
			pool := job.NewPool(nil, job.DefaultLimits)
			var message []byte
			b.ReportAllocs()
			for move := 0; b.Loop(); move++ {
				reply := Last(b.Context(), pool, Request{Tool: c.tool, Query: fmt.Sprintf(c.query, move), Form: true})
				if reply.Error != nil {
					b.Fatal(reply.Error)
				}
				message = reply.AppendJSON(message[:0])
			}
			b.ReportMetric(float64(len(message)), "bytes")
		})
	}
}
