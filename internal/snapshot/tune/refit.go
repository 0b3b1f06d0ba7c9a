package tune

import (
	"math"
	"strings"

	"ulpscope/internal/snapshot"
	"ulpscope/internal/snapshot/replay"
)

// Adjustable reports whether Refit can give a field another tolerance.
func Adjustable(f *snapshot.Field) bool {
	isOneRotation := f.Components() == 4 && f.Count == 1
	return (f.Scalar != nil || isOneRotation) && f.Bound() > 0 && !math.IsInf(f.Bound(), 0)
}

// Refit gives a feed's fields other tolerances over the same ranges, without tuning.
// A field stays as it is if its tolerance is its Bound, or if it is not Adjustable.
func Refit(feed *replay.Feed, tolerances []float64) (*snapshot.Schema, error) {
	lines := make([]string, len(feed.Inputs))
	for i, in := range feed.Inputs {
		lines[i] = in.Line
		if !Adjustable(in.Field) || tolerances[i] == in.Bound() {
			continue
		}
		g := Group{Name: in.Name, Columns: in.From, Low: in.Low, High: in.High, Circular: in.Circular}
		switch {
		case in.Rotation != nil:
			g.Nature = Rotation
		case !in.Circular:
			g.Low, g.High = in.Range()
		}
		lines[i] = g.line(g.kind(tolerances[i], 0))
	}
	return snapshot.Parse(strings.Join(lines, "\n"), nil)
}
