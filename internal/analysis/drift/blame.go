package drift

import (
	"context"
	"fmt"
	"slices"

	"ulpscope/internal/draw"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	sim "ulpscope/internal/sim/drift"
)

// lineStyles colour curves that have no meaning to colour them by, apart from the user's own, which is Bad.
var lineStyles = []draw.Style{draw.Input, draw.Amber, draw.Good, draw.Violet, draw.Ink}

// opsView shows which operation adds the most error.
func (q request) opsView(ctx context.Context) (*report.Report, error) {
	simulate := func(p sim.Progress[*sim.Blame]) (*sim.Blame, error) {
		return sim.Attribute(ctx, q.motion, p)
	}
	return stream(ctx, q, &blameRuns, simulate, q.describeBlame)
}

// source is the start, numbered 0, or an operation.
type source struct {
	number int
	name   string
	curve  sim.Curve
}

func (s source) quoted() string {
	if s.number == 0 {
		return s.name
	}
	return "“" + s.name + "”"
}

func (s source) error() float64 { return s.curve.Last().Error }

func (q request) describeBlame(r *report.Report, b *sim.Blame) {
	sources := []source{{0, "storing the start", b.Start}}
	sum := b.Start.Last().Error
	for i, c := range b.Ops {
		sources = append(sources, source{i + 1, shortOp(q.ops[i]), c})
		sum += c.Last().Error
	}
	slices.SortStableFunc(sources, func(a, b source) int { return worse(b.error(), a.error()) })
	total, worst := b.Total.Last(), sources[0]
	r.Show(q.lengthValue("final_error", "Error", total.Error, report.Exact))
	stepsDone(r, b.Total)
	switch {
	case !finite(sum):
		r.Verdict = q.judged(total.Step, false) + " the numbers have overflowed, so the error cannot be shared out."
	case sum == 0:
		r.Verdict = q.judged(total.Step, true) + " no operation has added any error in position."
	default:
		r.Verdict = fmt.Sprintf("%s the most error comes from %s, which adds %s.",
			q.judged(total.Step, q.within(b.Total)), worst.quoted(), q.length(worst.error()))
		r.Show(report.Value{
			Key: "worst_op", Data: worst.number, Known: report.Exact, Label: "Adds the most", Text: worst.name,
		})
		r.Show(report.Value{
			Key: "worst_op_share", Data: worst.error() / sum, Known: report.Exact, Label: "Its share",
			Text: show.Percent(worst.error() / sum),
		})
		if total.Error < sum/2 {
			r.Detail = "The parts point in different directions and partly cancel, so the whole is less than their sum."
		}
	}
	r.Detail = show.Sentences(r.Detail, q.growth(r, b.Total), q.onlyPosition())
	q.blameSections(r, b, sources, sum)
}

func (q request) blameSections(r *report.Report, b *sim.Blame, sources []source, sum float64) {
	lines := []line{{"all together", draw.Bad + draw.Thick, b.Total}}
	table := &report.Table{ID: "by_op", Columns: []report.Column{
		{Key: "op", Label: "#"}, {Key: "text", Label: "source", Words: true}, {Key: "error", Label: "adds", Unit: "units"},
		{Key: "share", Label: "share"}, {Key: "growth", Label: "growth"},
		{Key: "x", Unit: "units"}, {Key: "y", Unit: "units"}, {Key: "z", Unit: "units"},
	}}
	for i, s := range sources {
		if i < len(lineStyles) && (s.number > 0 || s.error() > 0) {
			lines = append(lines, line{s.name, lineStyles[i], s.curve})
		}
		part := report.Cell{}
		if sum > 0 && finite(sum) {
			part = report.Cell{Data: s.error() / sum, Text: show.Percent(s.error() / sum)}
		}
		v := b.Parts[s.number]
		table.Add(s.number, s.name, q.lengthCell(s.error()), part, growthCell(s.curve), v[0], v[1], v[2])
	}
	r.Add(section("blame", "What each operation adds",
		q.tall(q.errorPlot("Error in position from each operation, against steps. "+r.Verdict, lines...))))
	r.Add(section("by_op", "Largest first", table, report.Note(
		"An operation's error is its result less the same operation in real numbers, "+
			"carried through all the motion that follows. "+
			"As vectors the parts add up to the whole; shares are of the sum of their lengths.")))
}
