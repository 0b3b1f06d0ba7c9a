package cure

import (
	"slices"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula/syntax"
)

// summand is one term of a sum, with its sign.
type summand struct {
	*syntax.Expr
	negative bool
}

func (w *writer) summands(e *syntax.Expr, negative, inline bool, budget *int) []summand {
	inner := e
	if inline {
		inner = w.resolved(e)
	}
	if *budget--; *budget < 0 || inner.Kind != syntax.Binary || inner.Text != "+" && inner.Text != "-" {
		return []summand{{e, negative}}
	}
	left := w.summands(inner.Args[0], negative, inline, budget)
	return append(left, w.summands(inner.Args[1], negative != (inner.Text == "-"), inline, budget)...)
}

func (w *writer) signed(terms ...summand) []code {
	codes := make([]code, len(terms))
	for i, term := range terms {
		if codes[i] = w.of(term.Expr); term.negative {
			codes[i] = negated(codes[i])
		}
	}
	return codes
}

func (w *writer) forSum(e *syntax.Expr, offer offer) {
	for _, inline := range []bool{false, true} {
		budget := 16
		if terms := w.summands(e, false, inline, &budget); len(terms) > 2 && len(terms) <= 6 {
			w.regroup(terms, offer)
		}
	}
	w.subtractFirst(e, offer)
	if w.namespace == "" || w.namespace == "std::" {
		w.fuse(e, offer)
	}
}

// regroup takes each pair of terms first, as it stands or factored.
func (w *writer) regroup(terms []summand, offer offer) {
	for j := range terms {
		for i := range j {
			rest := w.signed(slices.Concat(terms[:i], terms[i+1:j], terms[j+1:])...)
			then := func(first code) code {
				for _, term := range rest {
					first = w.binary(first, "+", term)
				}
				return first
			}
			pair := w.added(w.signed(terms[i], terms[j])...)
			offer("subtract the large terms first", then(code{"(" + pair.text + ")", ofAtom}))
			a := &algebra{writer: w, budget: 100}
			var both polynomial
			for _, term := range []summand{terms[i], terms[j]} {
				if p := a.polynomialOf(term.Expr); term.negative {
					both = both.minus(p)
				} else {
					both = sum(both, p)
				}
			}
			offer("collect and factor the terms", then(a.factored(both)))
		}
	}
}

// subtractFirst turns float(a) − float(b) into float(a − b).
func (w *writer) subtractFirst(e *syntax.Expr, offer offer) {
	var cast string
	unwrapped := make([]code, 2)
	for i, side := range e.Args {
		unwrapped[i] = w.of(side)
		if _, isType := syntax.LookupType(w.resolved(side).Text); isType && len(w.resolved(side).Args) == 1 {
			cast, unwrapped[i] = w.resolved(side).Text, w.of(w.resolved(side).Args[0])
		} else if value := w.definition[side.Text]; side.Kind == syntax.Name && value != nil && w.resolved(side) == side {
			// The variable is narrower than the value that it was given.
			cast, unwrapped[i] = w.typeFor(e), w.of(value)
		}
	}
	if cast != "" {
		offer("subtract before rounding", code{cast + "(" + w.binary(unwrapped[0], e.Text, unwrapped[1]).text + ")", ofAtom})
	}
}

// typeFor names a constructor that gives e's size and precision.
func (w *writer) typeFor(e *syntax.Expr) string {
	shape := w.program.Shapes[e]
	name := "float"
	if shape.Precision == rounded.Half && w.program.Options.Format != rounded.Half {
		name = "half"
	}
	if shape.Size > 1 {
		name += string(rune('0' + shape.Size))
	}
	return name
}

// fuse keeps a product's rounding out of a sum. For a difference of two products it also recovers the other's.
func (w *writer) fuse(e *syntax.Expr, offer offer) {
	const rule = "use a fused multiply-add"
	terms := []summand{{e.Args[0], false}, {e.Args[1], e.Text == "-"}}
	var factors [][]code
	for i, term := range terms {
		if product := w.resolved(term.Expr); product.Kind == syntax.Binary && product.Text == "*" {
			pair := w.signed(summand{product.Args[0], term.negative}, summand{product.Args[1], false})
			factors = append(factors, pair)
			offer(rule, w.call("fma", pair[0], pair[1], w.signed(terms[1-i])[0]))
		}
	}
	if len(factors) == 2 {
		second := w.product(factors[1]...)
		lost := w.call("fma", factors[1][0], factors[1][1], negated(second))
		offer(rule, w.binary(w.call("fma", factors[0][0], factors[0][1], second), "+", lost))
	}
}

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
		offer("weigh both ends", w.binary(w.product(args[0], w.binary(w.whole(1), "-", args[2])), "+", w.product(args[1], args[2])))
	case "mix":
		offer("step from the first end", w.binary(args[0], "+", w.product(args[2], w.binary(args[1], "-", args[0]))))
	case "acos":
		if fromOne := integer(1).minus(a.polynomialOf(e.Args[0])); len(fromOne) == 1 {
			offer(halfAngle, w.product(w.whole(2), w.call("asin", w.call("sqrt", a.factored(fromOne.half())))))
		}
	case "log":
		if whole := a.polynomialOf(e.Args[0]); len(whole.minus(integer(1))) < len(whole) {
			x := a.factored(whole.minus(integer(1)))
			scaled := w.binary(w.product(w.of(e), x), "/", w.binary(code{"(" + args[0].text + ")", ofAtom}, "-", w.whole(1)))
			offer(correctForRounding, choice(w.binary(args[0], "==", w.whole(1)), x, scaled))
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
		offer(scaleFirst, undo(w.binary(v, "/", w.whole(n)), "*", w.whole(n)), undo(w.binary(v, "*", w.whole(n)), "/", w.whole(n)))
	}
	var sizes []code
	for _, letter := range "xyzw"[:w.program.Shapes[typed].Size] {
		sizes = append(sizes, w.call("abs", code{v.atLeast(ofAtom) + "." + string(letter), ofAtom}))
	}
	largest := w.largest(sizes)
	scaled := undo(w.binary(v, "/", largest), "*", largest)
	if offer(scaleFirst, scaled); function == "length" {
		offer(scaleFirst, choice(w.binary(largest, "==", w.whole(0)), w.whole(0), scaled))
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
		sides, sizes = append(sides, a.flat(side)), append(sizes, a.call("abs", a.flat(side)))
	}
	scaledBy := func(by code) code {
		squares := make([]code, len(sides))
		for i, side := range sides {
			ratio := code{"(" + a.binary(side, "/", by).text + ")", ofAtom}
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
