package expr

import (
	"errors"
	"fmt"
	"math/big"

	"ulpscope/internal/ieee"
	"ulpscope/internal/number"
)

// maxIntegerBits is about as long as the integers that Python will print, and within f128's range.
const maxIntegerBits = 14_000

var errIntegerTooLong = errors.New("this integer has over 4,200 digits, more than the calculator follows. Use smaller numbers.")

// integerLiteral reads digits that may start with 0x, 0b, 0o or C's octal 0.
func integerLiteral(digits string, typ Type) (Node, error) {
	if len(digits) > number.MaxLength {
		return Node{}, errIntegerTooLong
	}
	n, _ := new(big.Int).SetString(digits, 0)
	value := number.Number{Real: ieee.Real{Abs: new(big.Rat).SetInt(n)}}
	return Node{Op: Literal, Number: value, Type: typ}, nil
}

// wrap returns n modulo the size of an integer type.
func (t Type) wrap(n *big.Int) *big.Int {
	if t.Bits == 0 {
		return n
	}
	size := new(big.Int).Lsh(big.NewInt(1), uint(t.Bits))
	wrapped := new(big.Int).Mod(n, size)
	if !t.Unsigned && wrapped.Bit(t.Bits-1) == 1 {
		wrapped.Sub(wrapped, size)
	}
	return wrapped
}

func (t Type) holds(n *big.Int) bool { return t.wrap(n).Cmp(n) == 0 }

// integerResult works out a node whose type is an integer. Division drops its fraction.
func integerResult(n Node, operands []Step) (*big.Int, error) {
	exact, err := exactInteger(n, operands)
	if err != nil {
		return nil, err
	}
	// C defines wrapping for unsigned arithmetic, and gcc does for a cast between integers. The rest is undefined.
	wraps := n.Op == Cast || n.Type.Unsigned && allIntegers(operands)
	switch {
	case exact.BitLen() > maxIntegerBits:
		return nil, errIntegerTooLong
	case !wraps && !n.Type.holds(exact):
		return nil, fmt.Errorf("the result does not fit %s, and C leaves that undefined. "+
			"Use a wider type, such as long or double.",
			n.Type.Name)
	case n.Op == Rem && !n.Type.holds(new(big.Int).Quo(operands[0].Whole, operands[1].Whole)):
		return nil, fmt.Errorf("the quotient does not fit %s, so C leaves the remainder undefined too. Use a wider type.",
			n.Type.Name)
	}
	return n.Type.wrap(exact), nil
}

func exactInteger(n Node, operands []Step) (*big.Int, error) {
	switch {
	case n.Op == Literal:
		return n.Number.Rat().Num(), nil
	case !operands[0].Value.IsFinite():
		return nil, fmt.Errorf("%s is no integer, and the language gives it none. Keep it as a float.", operands[0].Value)
	case n.Op.divides() && operands[1].isZero():
		return nil, errors.New("an integer divided by zero has no answer, and the program would stop. Use another divisor.")
	}
	exact := inRealNumbers(n.Op, stored(operands))
	if !exact.Exact() {
		return nil, errIntegerTooLong
	}
	return whole(exact.Rat(), Trunc).Num(), nil
}
