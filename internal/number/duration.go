package number

import (
	"math/big"
	"regexp"

	"ulpscope/internal/ieee"
)

var (
	clockTime = regexp.MustCompile(`^([0-9]+):([0-5][0-9]):([0-5][0-9](?:\.[0-9]+)?)$`)
	firstPart = regexp.MustCompile(`^([0-9]+(?:\.[0-9]+)?) *(\p{L}+),? *(?:and +)?`)
)

// sumOfParts reads a quantity in several parts, such as 1h30m or 1:30:00. Each unit must be smaller than the one
// before, so that a slip such as 5ms3m is refused.
func (u Units) sumOfParts(text string) (Number, bool) {
	if !u.addsUp {
		return Number{}, false
	}
	rest, negative := cutSign(text)
	rest = clockTime.ReplaceAllString(rest, "${1}h${2}min${3}s")
	total := new(big.Rat)
	var sizes []*big.Rat
	for rest != "" {
		part := firstPart.FindStringSubmatch(rest)
		if part == nil {
			return Number{}, false
		}
		size, known := u.find(part[2])
		count, err := Parse(part[1])
		if !known || err != nil || sizes != nil && size.Cmp(sizes[len(sizes)-1]) >= 0 {
			return Number{}, false
		}
		total.Add(total, new(big.Rat).Mul(count.Abs, size))
		sizes = append(sizes, size)
		rest = rest[len(part[0]):]
	}
	return Number{Real: ieee.Real{Neg: negative, Abs: total}}, len(sizes) > 1
}
