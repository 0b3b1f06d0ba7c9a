package samples

import (
	"math/rand/v2"
	"slices"

	"ulpscope/internal/table"
)

// Less subtracts an origin from a recording whose values were float32s to begin with.
func (r *Recording) Less(origin float64) *Recording {
	for i, x := range r.Values {
		r.Values[i] = float32(float64(x) - origin)
	}
	r.Least -= origin
	r.Most -= origin
	return r
}

// Mouse returns a made-up minute of mouse turns at 60 Hz, in degrees a tick: spells of rest, slow
// tracking, and a few flicks of up to 90°. It is the same every time.
func Mouse() *Recording {
	const (
		ticks       = 3600
		countsPer1k = 22 // a mouse reports whole counts; this is 0.022° each
		flickEvery  = 11
	)
	random := rand.New(rand.NewPCG(60, 412))
	var values []float32
	for gesture := 1; len(values) < ticks; gesture++ {
		values = append(values, make([]float32, random.IntN(16))...)
		length, peak := 12+random.IntN(48), 10+random.IntN(1+random.IntN(700))
		if gesture%flickEvery == 0 {
			length, peak = 5+random.IntN(4), 2000+random.IntN(2080)
		}
		sign := 1 - 2*random.IntN(2)
		for i := 1; i < length; i++ {
			counts := 4*peak*i*(length-i)/(length*length) + random.IntN(7) - 3
			values = append(values, float32(sign*counts*countsPer1k)/1000)
		}
	}
	values = values[:ticks]
	turn := &table.Column{Name: "turn", Label: "turn", Unit: "°", Numbers: ticks}
	return &Recording{
		Values: values,
		Table:  &table.Table{Form: "a made-up minute of mouse turns", Rows: ticks, Columns: []*table.Column{turn}},
		Column: turn,
		Least:  float64(slices.Min(values)),
		Most:   float64(slices.Max(values)),
	}
}
