package geo

import (
	"regexp"
	"strings"
)

// placeDecimals is how many decimal places set degrees apart from a position in a level, which is seldom typed with
// so many. Four give about 11 m.
const placeDecimals = 4

// withHeight is two plain numbers and a coarser third, as a GPS fix has.
var withHeight = regexp.MustCompile(`^\W*?([-−]?\d+\.\d+[, ]+[-−]?\d+\.\d+)[, ]+[-−]?\d+(?:\.\d{0,2})?\W*$`)

// Recognise returns geo's link for text that looks like a place on the Earth: a pair of angles with degree signs,
// compass letters or names, or two numbers in range with many decimals, in either order and perhaps with a height.
func Recognise(text string) (link string, ok bool) {
	if m := withHeight.FindStringSubmatch(text); m != nil {
		text = m[1]
	}
	first, second, err := parsePair(text)
	if err != nil {
		return "", false
	}
	marked := first.marked && second.marked
	if !marked && min(first.places, second.places) < placeDecimals {
		return "", false
	}
	c := coordinates{first, second}
	if c.check() == nil {
		return linkTo(strings.TrimSpace(text)), true
	}
	if other, fits := c.swapped(); fits {
		return linkTo(other.typed()), true
	}
	return "", false
}

// RecogniseLongitude returns geo's link for one number that could be a longitude, placed on the equator.
// That is a weaker sign than a pair: it suits a field for positions, and no box that takes any number.
func RecogniseLongitude(text string) (link string, ok bool) {
	a, ok := parseAngle(plainMarks.Replace(strings.ToLower(strings.TrimSpace(text))))
	if !ok || a.fault != nil || a.axis == latitude || !a.within(180) {
		return "", false
	}
	isPlain := a.parts == 1 && !strings.Contains(text, ",")
	if !a.marked && (!isPlain || a.places < placeDecimals || a.within(1)) { // a fraction's decimals are no sign
		return "", false
	}
	return linkTo("0, " + a.typed()), true
}
