package trace

import (
	"context"
	"fmt"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/report"
	"ulpscope/internal/snapshot/replay"
)

// A ladder is the traffic of each technique.
type ladder struct {
	rungs [replay.Techniques]replay.Traffic
	whole bool // every tick was sent
}

func (s *study) climb(ctx context.Context, progress func(done float64)) (err error) {
	const mostValues = 4_000_000
	s.ladder, err = ladders.Get(ctx, s.env, s.key(), func() (*ladder, error) {
		course := replay.Excerpt(s.feed, s.lag, mostValues)
		rungs, err := replay.Climb(ctx, s.feed, course, progress)
		return &ladder{rungs, course.Whole}, err
	})
	return err
}

var techniques = [replay.Techniques]struct{ key, label, meaning string }{
	replay.RawFloats:     {"raw", "Raw floats", "32 bits for each column"},
	replay.Quantized:     {"quantized", "Full state, quantized", "only the bits that the tolerances need"},
	replay.ChangedOnly:   {"changed", "Changed only", "one bit for an entity that has not changed"},
	replay.Deltas:        {"deltas", "Deltas", "the difference from the baseline, with its length"},
	replay.Prediction:    {"prediction", "Prediction", "the difference from where it was heading"},
	replay.EntropyCoding: {"entropy", "Entropy coding", "fewer bits for what is likely"},
}

func (p *page) ladderSection() report.Section {
	rungs := p.ladder.rungs
	longest := 0.0
	for _, rung := range rungs {
		longest = max(longest, rung.Mean())
	}
	strips := figure.Strips{
		Height: 9,
		Description: fmt.Sprintf("A packet falls from %s as raw floats to %s with every technique.",
			bytesText(rungs[replay.RawFloats].Mean()), bytesText(rungs[replay.EntropyCoding].Mean())),
	}
	table := &report.Table{
		ID:      "ladder",
		Columns: []report.Column{{Key: "technique"}, {Key: "mean_bytes", Unit: "B"}, {Key: "peak_bytes", Unit: "B"}},
	}
	for i, rung := range rungs {
		bar := figure.Stretch{To: max(rung.Mean()/longest, 0.004), Style: draw.Muted, Readout: techniques[i].meaning}
		if replay.Technique(i) == replay.EntropyCoding {
			bar.Style = draw.Good
		}
		note := bytesText(rung.Mean()) + " · " + lineRate(p.bytesPerSecond(rung.Mean()))
		strip := figure.Strip{Label: techniques[i].label, Note: note, Stretches: []figure.Stretch{bar}}
		strips.Rows = append(strips.Rows, strip)
		table.Add(techniques[i].key, rung.Mean(), rung.Peak)
	}
	p.Add(report.Section{ID: "ladder-table", Hidden: true, Body: []report.Block{table}})
	section := report.Section{ID: "ladder", Title: "What each technique buys", Half: true, Body: []report.Block{strips}}
	if !p.ladder.whole {
		section.Hint = "on an excerpt"
	}
	return section
}
