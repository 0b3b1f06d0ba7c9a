package cure

import "ulpscope/internal/formula/syntax"

func (w *writer) forCall(e *syntax.Expr, offer offer) {
	a := &algebra{writer: w, inline: true, budget: 100}
	args := make([]code, len(e.Args))
	for i, arg := range e.Args {
		args[i] = w.of(arg)
	}
	switch name := w.builtin(e); name {
	case "distance":
		w.scale(w.binary(args[0], "-", args[1]), e.Args[0], "length", offer)
	case "length", "normalize":
		w.scale(args[0], e.Args[0], name, offer)
	case "sqrt":
		a.scaleSquares(a.polynomialOf(e.Args[0]), offer)
	case "lerp":
		fromFirst := w.product(args[0], w.binary(w.whole(1), "-", args[2]))
		offer("weigh both ends", w.binary(fromFirst, "+", w.product(args[1], args[2])))
	case "mix":
		offer("step from the first end", w.binary(args[0], "+", w.product(args[2], w.binary(args[1], "-", args[0]))))
	case "acos":
		if fromOne := integer(1).minus(a.polynomialOf(e.Args[0])); len(fromOne) == 1 {
			offer(halfAngle, w.product(w.whole(2), w.call("asin", w.call("sqrt", a.factored(fromOne.half())))))
		}
	case "log":
		if whole := a.polynomialOf(e.Args[0]); len(whole.minus(integer(1))) < len(whole) {
			x := a.factored(whole.minus(integer(1)))
			stored := w.binary(bracketed(args[0]), "-", w.whole(1))
			scaled := w.binary(w.product(w.of(e), x), "/", stored)
			offer(correctForRounding, w.choice(w.binary(args[0], "==", w.whole(1)), x, scaled))
		}
	}
}

const scaleFirst = "scale before squaring"

// scales are powers of two, so scaling by one is exact.
var scales = []int64{16, 256, 1 << 14}

// scale keeps a vector's squares from overflowing or vanishing: by a fixed factor, or by its largest component.
func (w *writer) scale(v code, typed *syntax.Expr, function string, offer offer) {
	undo := func(scaled code, operator string, by code) code {
		if function == "normalize" {
			return w.call(function, scaled)
		}
		return w.binary(w.call(function, scaled), operator, by)
	}
	for _, n := range scales {
		factor := w.whole(n)
		offer(scaleFirst, undo(w.binary(v, "/", factor), "*", factor))
		offer(scaleFirst, undo(w.binary(v, "*", factor), "/", factor))
	}
	var sizes []code
	for place := range w.program.Shapes[typed].Size {
		sizes = append(sizes, w.call("abs", component(v, place)))
	}
	largest := w.largest(sizes)
	scaled := undo(w.binary(v, "/", largest), "*", largest)
	offer(scaleFirst, scaled)
	if function == "length" {
		offer(scaleFirst, w.choice(w.binary(largest, "==", w.whole(0)), w.whole(0), scaled))
	}
}

func (w *writer) largest(sizes []code) code {
	largest := sizes[0]
	for _, size := range sizes[1:] {
		largest = w.call("max", largest, size)
	}
	return largest
}

// scaleSquares is scale for the root of a sum of squares that is written out.
func (a *algebra) scaleSquares(p polynomial, offer offer) {
	var sides, sizes []code
	for _, m := range p {
		side, ok := m.root()
		if !ok || m.coefficient.Sign() < 0 || len(p) < 2 || len(p) > 4 {
			return
		}
		sides = append(sides, a.flat(side))
		sizes = append(sizes, a.call("abs", a.flat(side)))
	}
	scaledBy := func(by code) code {
		squares := make([]code, len(sides))
		for i, side := range sides {
			ratio := bracketed(a.binary(side, "/", by))
			squares[i] = a.product(ratio, ratio)
		}
		return a.product(a.call("sqrt", a.added(squares...)), by)
	}
	if len(sides) > 0 {
		for _, n := range scales {
			offer(scaleFirst, scaledBy(a.whole(n)))
		}
		offer(scaleFirst, scaledBy(a.largest(sizes)))
	}
}
