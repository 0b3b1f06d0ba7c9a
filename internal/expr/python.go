package expr

import (
	"errors"

	"ulpscope/internal/ieee"
)

var (
	pythonInt   = Type{Name: "int", Integer: true}
	pythonFloat = Type{Name: "float", Format: ieee.F64}
)

// Python is CPython 3, with the names of its math module. What would raise an exception is refused.
var Python = &Language{
	Name: "python", Label: "Python",
	numeral: func(text string) (Node, error) { return scriptNumeral(text, "Python", pythonInt, pythonFloat) },
	constants: map[string]constant{
		"inf": {"inf", pythonFloat}, "nan": {"nan", pythonFloat}, "pi": {pi, pythonFloat},
		"float('inf')": {"inf", pythonFloat}, "float('-inf')": {"-inf", pythonFloat}, "float('nan')": {"nan", pythonFloat},
		"sys.float_info.epsilon": {doubleEpsilon, pythonFloat}, "sys.float_info.max": {maxDouble, pythonFloat},
	},
	functions: map[string]function{
		"abs":      {op: Abs, arguments: 1},
		"pow":      {op: Pow, arguments: 2},
		"round":    {op: RoundEven, arguments: 1, withOneMore: RoundPlaces},
		"floor":    {op: Floor, arguments: 1},
		"ceil":     {op: Ceil, arguments: 1},
		"trunc":    {op: Trunc, arguments: 1},
		"int":      {op: Trunc, arguments: 1},
		"float":    {op: Cast, arguments: 1, typ: pythonFloat},
		"sqrt":     {op: Sqrt, arguments: 1, typ: pythonFloat},
		"fabs":     {op: Abs, arguments: 1, typ: pythonFloat},
		"fmod":     {op: Rem, arguments: 2, typ: pythonFloat},
		"math.pow": {op: Pow, arguments: 2, typ: pythonFloat},
	},
	libraries: []string{"math."},
	vocabulary: "In Python it knows abs, pow, round, int and float, and math's sqrt, pow, fmod, fabs, floor, ceil, trunc, " +
		"pi, inf and nan.",
	operators: map[string]Op{"%": Mod, "//": FloorDiv},
	refused: refusals(map[string]string{
		"^":   "in Python, ^ is exclusive or, not a power. Use **.",
		"===": "Python compares with ==.",
		"!==": "Python compares with !=.",
	}),
	signature:       pythonSignature,
	amend:           pythonException,
	roundsPowerWell: func(_ Step, _, ulps float64) bool { return ulps < glibcSafeULPs },
	printsAs:        ieee.F64,
}

func pythonSignature(n Node, operands []Step) (result, operandsAs Type, err error) {
	var asTheyAre Type
	switch {
	case n.Op == Cast:
		return n.Type, asTheyAre, nil
	case n.Type != Type{}:
		return n.Type, n.Type, nil
	case n.Op == RoundPlaces && !operands[1].Type.Integer:
		return Type{}, Type{}, errors.New("Python raises TypeError here. Give round a whole number of places.")
	case n.Op == RoundPlaces:
		return operands[0].Type, asTheyAre, nil
	case n.Op.Jumps() && len(operands) == 1:
		return pythonInt, asTheyAre, nil
	case !allIntegers(operands), n.Op == Pow && operands[1].Whole.Sign() < 0:
		return pythonFloat, pythonFloat, nil
	case n.Op == Div: // the exact quotient of two ints is rounded once
		return pythonFloat, asTheyAre, nil
	}
	return pythonInt, asTheyAre, nil
}

// pythonException refuses a step at which Python stops. Its + - and * give infinities and NaN in silence, but
// dividing by zero does not, nor do its functions and powers.
func pythonException(step *Step, operands []Step) error {
	silent := step.Op == Literal || step.Op == Add || step.Op == Sub || step.Op == Mul ||
		step.Op.divides() && step.Op != Rem && !allIntegers(operands)
	switch {
	case step.Op.divides() && step.Op != Rem && operands[1].isZero(), step.Flags&ieee.DivideByZero != 0:
		return errors.New("Python raises an error here, because this divides by zero. C and JavaScript would go on.")
	case silent:
		return nil
	case step.Flags&ieee.Overflow != 0:
		return errors.New("Python raises OverflowError here: the result is beyond 1.8e308. Use smaller numbers.")
	case step.Flags&ieee.Invalid != 0 && step.Op == Pow:
		return errors.New("a negative number to a fractional power is no float in Python. Use a positive base.")
	case step.Flags&ieee.Invalid != 0:
		return errors.New("Python raises ValueError here, since this has no answer. C and JavaScript would give NaN.")
	}
	return nil
}
