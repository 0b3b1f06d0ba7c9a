package drift

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"ulpscope/internal/draw"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	sim "ulpscope/internal/sim/drift"
)

// orderView shows what another order of the operations does.
func (q request) orderView(ctx context.Context) (*report.Report, error) {
	simulate := func(p sim.Progress[[]sim.Ordering]) ([]sim.Ordering, error) {
		return sim.Reorder(ctx, q.motion, p)
	}
	return stream(ctx, q, &orderRuns, simulate, q.describeOrders)
}

func sameMotion(o sim.Ordering) bool { return o.Apart.IsZero() }

func (q request) describeOrders(r *report.Report, orders []sim.Ordering) {
	given, best := orders[0], orders[0]
	table := &report.Table{ID: "by_order", Columns: []report.Column{
		{Key: "order", Label: "order"}, {Key: "ops", Label: "operations", Words: true},
		{Key: "error", Label: "error", Unit: "units"},
		{Key: "apart", Label: "true end moves by", Unit: "units"},
	}}
	var lines []line
	for i, o := range orders {
		if sameMotion(o) && worse(o.Curve.Last().Error, best.Curve.Last().Error) < 0 {
			best = o
		}
		numbers, names, text := q.spellOrder(o.Order)
		apart := report.Cell{Data: wideData(o.Apart), Text: q.wideLength(o.Apart), Tone: report.Amber}
		if sameMotion(o) {
			apart.Text, apart.Tone = "nothing", report.Muted
		}
		row := table.Add(numbers, report.Cell{Data: text, Text: names}, q.lengthCell(o.Curve.Last().Error), apart)
		row.Link, row.Current = q.With("ops", text), i == 0
		if i == 0 {
			lines = append(lines, line{"yours", draw.Bad + draw.Thick, o.Curve})
		} else {
			lines = append(lines, line{numbers, lineStyles[i-1], o.Curve})
		}
	}
	q.orderVerdict(r, orders, best)
	r.Show(q.lengthValue("final_error", "Your order", given.Curve.Last().Error, report.Exact))
	bestOrder := q.lengthValue("best_order_error", "Best that ends in the same place", best.Curve.Last().Error, report.Found)
	if len(orders) == 1 {
		bestOrder.Label = "" // there is nothing to compare
	}
	r.Show(bestOrder)
	stepsDone(r, given.Curve)
	listed := section("by_order", "Orders tried", table, report.Note(
		"Each order is measured against its own true path. Up to three operations, these are all the orders; "+
			"beyond that, five others are tried."))
	listed.Gesture = "click a row to use it"
	plot := q.errorPlot("Error in position against steps, for each order. "+r.Verdict, lines...)
	r.Add(section("orders", "Error in each order", q.tall(plot)), listed)
}

func (q request) orderVerdict(r *report.Report, orders []sim.Ordering, best sim.Ordering) {
	given := orders[0].Curve.Last()
	switch {
	case len(orders) == 1:
		r.Verdict, r.Detail = "One operation has only one order.", "Add another to see what order does."
		return
	case !slices.ContainsFunc(orders[1:], sameMotion):
		r.Verdict = "Reordering is no cure: every other order tried is another motion, which ends somewhere else."
	case best.Curve.Last().Error < 0.9*given.Error:
		numbers, _, _ := q.spellOrder(best.Order)
		r.Verdict = fmt.Sprintf("%s the order %s is %s, where yours is %s.", q.after(given.Step), numbers,
			q.off(best.Curve.Last().Error), q.off(given.Error))
	default:
		r.Verdict = fmt.Sprintf("%s yours is %s, and no order that ends in the same place does much better.",
			q.after(given.Step), q.off(given.Error))
	}
	r.Detail = show.Sentences("A change of order changes every rounding, so a small gain is luck. "+
		"It is no cure if it also moves the true end.", q.onlyPosition())
}

// spellOrder gives an order as the operations' numbers, as their short names, and as the ops parameter.
func (q request) spellOrder(order []int) (numbers, names, text string) {
	const mostNamed = 6
	var n, short, whole []string
	for i, j := range order {
		whole = append(whole, q.ops[j].text)
		switch {
		case len(order) <= mostNamed || i < 2 || i >= len(order)-2:
			n = append(n, fmt.Sprint(j+1))
			short = append(short, shortOp(q.ops[j]))
		case i == 2:
			n = append(n, "…")
			short = append(short, "…")
		}
	}
	return strings.Join(n, ", "), strings.Join(short, "; "), strings.Join(whole, "; ")
}
