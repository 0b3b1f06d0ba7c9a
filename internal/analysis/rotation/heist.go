package rotation

import (
	"context"
	"fmt"

	"ulpscope/internal/quant/rotation"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// rival is one way to read, or to improve on, Martin Evans's article about the game Heist.
type rival struct {
	label string
	*rotation.Codec
	mean float64
}

// The order of the rivals.
const (
	asMeant = iota
	asPrinted
	dropOne
	smallestThree
)

// ways are the codecs that the article describes, and the one that it should have.
var ways = []struct {
	label, codec string
	offset       float32
}{
	asMeant:       {"All four, as the text says: x / 2 + 0.5", "quat-heist", 0.5},
	asPrinted:     {"All four, as the listing misprints it: x / 2 + 1", "quat-heist", 1},
	dropOne:       {"Its suggested saving: drop z, keep its sign", "quat-drop-one", 0},
	smallestThree: {"Smallest three", "quat-smallest-three", 0},
}

var rivalsByBits tool.Memoized[int, []rival]

func (p *page) runRivals(ctx context.Context, env tool.Env) (err error) {
	if p.Family != rotation.Rotation || !p.codec.Kind.Curiosity {
		return nil
	}
	bits := p.codec.Params.Bits
	p.rivals, err = rivalsByBits.Get(ctx, env, bits, func() ([]rival, error) { return surveyRivals(ctx, bits) })
	return err
}

func surveyRivals(ctx context.Context, bits int) (rivals []rival, err error) {
	for _, way := range ways {
		kind, _ := rotation.Lookup(way.codec)
		c, err := kind.New(rotation.Params{Bits: bits, Offset: way.offset})
		if err != nil {
			return nil, err
		}
		survey, err := c.Survey(ctx, surveySize)
		if err != nil {
			return nil, err
		}
		rivals = append(rivals, rival{way.label, c, survey.Mean})
	}
	return rivals, nil
}

func (p *page) addHeist(r *report.Report) {
	if p.rivals == nil {
		return
	}
	table := &report.Table{ID: "heist", Columns: []report.Column{
		{Key: "way", Label: "at " + show.Plural(p.codec.Params.Bits, "bit") + " a component", Words: true},
		{Key: "total_bits", Label: "bits", Unit: "bits"},
		{Key: "bound_deg", Label: "never more than", Unit: "degrees"},
		{Key: "mean_error_deg", Label: "mean error", Unit: "degrees"},
	}}
	for _, way := range p.rivals {
		mean := report.Cell{Data: way.mean, Text: show.Sig(way.mean, 3) + "°"}
		row := table.Add(way.label, way.Width, boundCell(way.Codec), mean)
		row.Link, row.Current = p.choose(way.Codec), p.isChosen(way.Codec)
	}
	ratio := p.rivals[dropOne].Bound() / p.rivals[smallestThree].Bound()
	saving := "Dropping z does not beat smallest three. It is one bit shorter, but can be " + show.Times(ratio) +
		" as far off, since z cannot be rebuilt well when it is near 0."
	if ratio < 1.5 {
		saving = "With so few bits, dropping z and smallest three are both too coarse to use. " +
			"With more, smallest three pulls far ahead."
	}
	r.Add(report.Section{ID: "heist", Title: "Where this codec comes from", Folded: true, Body: []report.Block{
		report.Prose("Martin Evans's article “Packet Encoding (3)” tells how his game Heist sends a quaternion. " +
			"Its listing has `x / 2 + 1`, which puts every positive component above 1, " +
			"where it is clamped and comes back as 0. " + saving),
		table,
		report.Note("The article gives the axis part length 1, but its length is sin(θ/2): " +
			"it is the whole quaternion that has unit length."),
	}})
}

func (p *page) warnOffset(r *report.Report) {
	offset := float64(p.codec.Params.Offset)
	if !p.codec.Kind.Takes("offset") || offset == 0.5 {
		return
	}
	side, limit := "above", 2*(1-offset)
	if offset < 0.5 {
		side, limit = "below", 0-2*offset
	}
	warning := report.Warning{
		Code: "offset-clamps", Title: "This offset cuts off part of the range.",
		Message: fmt.Sprintf("Any x, y or z %s %s comes back as %[2]s. Only 0.5 fits −1 to 1 into the stored range.",
			side, show.Sig(limit, 5)),
		Fix: report.Link{Label: "Use 0.5", URL: p.args.With("offset", "0.5")},
	}
	// At 0.5 no code stands for zero, which some other offsets keep.
	if centred := p.codec.Kind.Fitting(p.codec.Width); !p.keepsWhatHolds(centred) {
		warning.Message += " But with it, an object at rest arrives slightly tilted."
		warning.Show = report.Link{Label: "Show me 0.5", URL: warning.Fix.URL}
		warning.Fix = p.offer(p.smallestSound(p.limit(min(centred.Bound(), p.tolerable))))
	}
	r.Warn(warning)
}
