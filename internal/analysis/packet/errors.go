package packet

import (
	"context"
	"math"

	"ulpscope/internal/pace"
	"ulpscope/internal/quant"
	"ulpscope/internal/quant/packet"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// A worstError is the most that one of a field's values can be off: in degrees for a rotation or a direction.
type worstError struct {
	size  float64
	known report.Known
}

// Proofs are rationed by the codes that they walk, not by time, so that a link always gives the same figures.
const (
	widestProved = 20      // bits
	proofRation  = 1 << 21 // codes in a whole message: some tens of milliseconds
	proofSetup   = 1 << 11 // what even the shortest proof costs, in codes
)

var provedErrors tool.Memoized[quant.Spec, float64]

func worstErrors(ctx context.Context, env tool.Env, schema *packet.Schema) (map[*packet.Field]worstError, error) {
	byField, bySpelling := map[*packet.Field]worstError{}, map[string]worstError{}
	ration := int64(proofRation)
	for _, f := range schema.Fields {
		worst, seen := bySpelling[f.Spelling()]
		if !seen {
			var err error
			if worst, err = worstErrorOf(ctx, env, f, &ration); err != nil {
				return nil, err
			}
			bySpelling[f.Spelling()] = worst
		}
		byField[f] = worst
	}
	return byField, nil
}

func worstErrorOf(ctx context.Context, env tool.Env, f *packet.Field, ration *int64) (worstError, error) {
	c := f.Scalar
	switch {
	case f.Rotation != nil:
		return worstError{f.Rotation.Bound(), report.Bounded}, nil
	case c == nil:
		return worstError{0, report.Exact}, nil
	}
	worst := worstError{c.Bound(), report.Bounded}
	cost := int64(proofSetup)
	if !c.Kind().Floating {
		cost += 1 << min(c.Width, widestProved+1)
	}
	// The codecs that have no bound have short proofs. A wrapping one walks its codes once for each turn.
	affordable := c.Width <= widestProved && cost <= *ration && c.Work() <= 2*cost
	if math.IsInf(worst.size, 1) || affordable {
		*ration -= cost
		size, err := provedErrors.Get(ctx, env, c.Spec, func() (float64, error) {
			proof, err := c.Prove(ctx, quant.Options{})
			if err != nil {
				return 0, err
			}
			return proof.MaxError, pace.Yield(ctx)
		})
		if err != nil {
			return worst, err
		}
		worst = worstError{size, report.Proved}
	}
	if held := f.HeldError(); held > 0 {
		worst = worstError{math.Max(worst.size, held), report.Bounded}
	}
	return worst, nil
}

// text gives the error with its unit, rounded up.
func (w worstError) text(f *packet.Field) string {
	switch {
	case w.size == 0:
		return "none"
	case f.Rotation != nil:
		return show.Up(w.size, 3) + "°"
	}
	return show.Up(w.size, 3)
}
