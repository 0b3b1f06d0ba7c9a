package expr

import (
	"math"

	"ulpscope/internal/ieee"
)

var jsNumber = Type{Name: "number", Format: ieee.F64}

// JavaScript has one type of number, a double. BigInt is not followed.
var JavaScript = &Language{
	Name: "javascript", Label: "JavaScript",
	numeral: func(text string) (Node, error) { return scriptNumeral(text, "JavaScript", jsNumber, jsNumber) },
	constants: map[string]constant{
		"Infinity": {"inf", jsNumber}, "NaN": {"nan", jsNumber}, "PI": {pi, jsNumber},
		"Number.EPSILON": {doubleEpsilon, jsNumber}, "Number.MAX_SAFE_INTEGER": {"9007199254740991", jsNumber},
		"Number.MAX_VALUE": {maxDouble, jsNumber}, "Number.MIN_VALUE": {"0x1p-1074", jsNumber},
	},
	functions: map[string]function{
		"abs":    {op: Abs, arguments: 1},
		"sqrt":   {op: Sqrt, arguments: 1},
		"pow":    {op: Pow, arguments: 2},
		"round":  {op: RoundHalfUp, arguments: 1},
		"floor":  {op: Floor, arguments: 1},
		"ceil":   {op: Ceil, arguments: 1},
		"trunc":  {op: Trunc, arguments: 1},
		"fround": {op: Cast, arguments: 1, typ: Type{Name: "float32", Format: ieee.F32}},
	},
	libraries: []string{"Math."},
	vocabulary: "In JavaScript it knows Math's abs, sqrt, pow, round, floor, ceil, trunc, fround and PI; Infinity and NaN; " +
		"and limits such as Number.EPSILON.",
	operators: map[string]Op{"%": Rem},
	refused: refusals(map[string]string{
		"^":  "in JavaScript, ^ is exclusive or, not a power. Use **.",
		"//": "in JavaScript, // starts a comment. Remove it, or use Math.floor(a / b).",
		"++": "in JavaScript, ++ changes a variable. Put a space between the signs.",
		"--": "in JavaScript, -- changes a variable. Put a space between the signs.",
	}),
	bracketsSignedPowers: true,
	signature: func(n Node, _ []Step) (result, operandsAs Type, err error) {
		if n.Op == Cast {
			return n.Type, Type{}, nil
		}
		return jsNumber, Type{}, nil
	},
	amend: javaScriptPower,
	// The standard lets engines approximate a power. V8 works these three out by one IEEE operation.
	roundsPowerWell: func(_ Step, exponent, _ float64) bool { return exponent == 2 || exponent == 0.5 || exponent == -1 },
	printsAs:        ieee.F64,
}

// javaScriptPower gives NaN for ±1 to a power that is not finite, where IEEE 754 gives 1.
func javaScriptPower(step *Step, operands []Step) error {
	if step.Op == Pow && !operands[1].Value.IsFinite() && math.Abs(operands[0].Value.Float64()) == 1 {
		step.Value, _ = ieee.F64.Round(notANumber, ieee.NearestEven)
	}
	return nil
}
