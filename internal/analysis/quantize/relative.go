package quantize

import (
	"context"
	"math"

	"ulpscope/internal/quant"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// relativeError is a floating codec's greatest error as a share of the input, over the sizes from least up.
// Below least lie the format's subnormals, where the step stops shrinking.
type relativeError struct {
	share float64
	least float32
	whole bool // every input in range is at least that large
}

func (e relativeError) known() bool { return e.share > 0 && !math.IsInf(e.share, 0) }

var relativeErrors tool.Memoized[quant.Spec, relativeError]

func relativeErrorOf(ctx context.Context, env tool.Env, c *quant.Codec) (relativeError, error) {
	if !c.Kind().Floating {
		return relativeError{}, nil
	}
	return relativeErrors.Get(ctx, env, c.Spec, func() (relativeError, error) {
		nearestZero := max(c.Min, -c.Max, 0)
		least := max(nearestZero, c.LeastNormal())
		if least >= c.Limit {
			return relativeError{}, nil
		}
		// The formats are symmetric, so the positive sizes stand for both signs.
		proof, err := c.Prove(ctx, quant.Options{From: least, To: c.Limit, Limit: quant.Tolerance{Relative: 1}})
		return relativeError{share: proof.Strain, least: least, whole: least == nearestZero}, err
	})
}

func (e relativeError) value() report.Value {
	value := report.Value{
		Key: "max_relative_error", Data: e.share, Known: report.Proved,
		Label: "Relative error", Text: show.PercentUp(e.share), Tone: report.Bad,
	}
	if !e.whole {
		value.Note = "for sizes from " + show.Up(float64(e.least), 3)
	}
	return value
}
