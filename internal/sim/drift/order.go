package drift

import (
	"context"
	"slices"
)

// Ordering is the same ops in some order.
type Ordering struct {
	Order []int // of the motion's ops, from 0
	Curve Curve // against this order's own truth
	Apart Wide  // from this order's true position to that of the order given; zero for the same motion
}

// Reorder runs a motion with its ops in up to six orders, the one given first.
func Reorder(ctx context.Context, m Motion, progress Progress[[]Ordering]) ([]Ordering, error) {
	p, err := newPlan(ctx, m)
	if err != nil {
		return nil, err
	}
	marks, orders := marksTo(m.Steps), ordersOf(len(m.Ops))
	var runners []runner
	steppers, truths := make([]*stepper, len(orders)), make([]*reference, len(orders))
	for i, order := range orders {
		q := p
		q.ops = nil
		for _, j := range order {
			q.ops = append(q.ops, p.ops[j])
		}
		steppers[i], truths[i] = newStepper(q.kernels().pose(Point, q.constants()), q.start(),
			marks), q.reference(marks, false)
		runners = append(runners, steppers[i], truths[i])
	}
	return runTogether(ctx, m.Steps, runners, progress, func() (all []Ordering) {
		now := steppers[0].step
		for i, order := range orders {
			apart := truths[i].exact(now).sub(truths[0].exact(now)).length()
			all = append(all, Ordering{order, steppers[i].curve(measure(Point, truths[i], ddVec{})), apart})
		}
		return all
	})
}

// ordersOf lists n things as given, reversed, with the first moved last, with the last moved
// first, and with the first two and the last two swapped. For three or fewer that is every order.
func ordersOf(n int) [][]int {
	given := make([]int, n)
	for i := range given {
		given[i] = i
	}
	orders := [][]int{given}
	if n < 2 {
		return orders
	}
	reversed := slices.Clone(given)
	slices.Reverse(reversed)
	for _, order := range [][]int{
		reversed,
		slices.Concat(given[1:], given[:1]),
		slices.Concat(given[n-1:], given[:n-1]),
		slices.Concat([]int{1, 0}, given[2:]),
		slices.Concat(given[:n-2], []int{n - 1, n - 2}),
	} {
		if !slices.ContainsFunc(orders, func(known []int) bool { return slices.Equal(known, order) }) {
			orders = append(orders, order)
		}
	}
	return orders
}
