package guess

import (
	"math"
	"math/big"
	"regexp"
	"strings"

	"ulpscope/internal/analysis/geo"
	"ulpscope/internal/number"
	"ulpscope/internal/tool"
)

var metres = number.Lengths(big.NewRat(1, 1))

// farEnough is the size from which a plain number may well be a distance from the origin.
const farEnough = 1000

func asNumber(text string) []Reading {
	n, err := number.Parse(text)
	if err != nil {
		return nil
	}
	readings := reading("a number", "float", "value", text)
	if link, ok := geo.RecogniseLongitude(text); ok {
		readings = append(readings, Reading{Label: "a longitude", Link: link})
	}
	_, notVector := new(number.Reader).Vector(text, 3)
	if size := math.Abs(n.Float64()); size >= farEnough && size < 1e12 && notVector != nil && !strings.ContainsAny(text, "xX") {
		readings = append(readings, reading("a distance from the origin", "distance", "at", text)...)
	}
	return readings
}

// asQuantity reads one number with a unit of length or time. 5m can be either, and 3d is also C's 3.
func asQuantity(text string) []Reading {
	plain, notPlain := number.Parse(text)
	var readings []Reading
	if _, err := (&number.Reader{Units: metres}).Number(text); err == nil && notPlain != nil {
		readings = reading("a distance from the origin", "distance", "at", text)
	}
	seconds, err := (&number.Reader{Units: number.Durations}).Number(text)
	if err == nil && (notPlain != nil || seconds.Rat().Cmp(plain.Rat()) != 0) {
		// C's suffix is mostly written after a fraction, and days seldom are.
		if notPlain == nil && strings.Contains(text, ".") {
			readings = asNumber(text)
		}
		readings = append(readings, reading("a running time", "time", "elapsed", text)...)
	}
	return readings
}

func asPlace(text string) []Reading {
	link, ok := geo.Recognise(text)
	if ok {
		return []Reading{{Label: "a latitude and longitude", Link: link}}
	}
	if _, notNumber := number.Parse(text); notNumber != nil {
		if link, ok := geo.RecogniseLongitude(text); ok {
			return []Reading{{Label: "a longitude", Link: link}}
		}
	}
	return nil
}

var (
	call = regexp.MustCompile(`^([A-Za-z_][\w.:\s<>]*)[(\[{]`)
	// padded finds a group of digits with a leading zero, as in 1,000,000 or 00 00 80 40. No component is written so.
	padded = regexp.MustCompile(`^[-+0-9, ]*[, ]0[0-9][-+0-9, ]*$`)
	// unrealPrint is how Unreal prints and copies a vector.
	unrealPrint = regexp.MustCompile(`^\(?X=[-0-9.]+[ ,]Y=[-0-9.]+[ ,]Z=[-0-9.]+\)?$`)
	vectorType  = regexp.MustCompile(`(?i)vec|point|pos|loc|quat|rot|dir|array|tensor|translat|coord|^new\b` +
		`|(?:float|double|half|int)[234]`)
)

// asVector reads two or three components as a position, and four as a rotation.
func asVector(text string) (likely, possible []Reading) {
	if name := call.FindStringSubmatch(text); name != nil && !vectorType.MatchString(name[1]) {
		return nil, nil // a function's arguments
	}
	if padded.MatchString(text) {
		return nil, nil
	}
	read := func(size int) []number.Number {
		components, _ := (&number.Reader{Units: metres}).Vector(text, size)
		return components
	}
	_, notNumber := (&number.Reader{Units: metres}).Number(text)
	if four := read(4); four != nil && notNumber != nil {
		return likelyIf(unitLength(four), reading("a quaternion", "rotation", "value", text))
	}
	if three := read(3); three != nil {
		readings := reading("a position", "distance", "at", text)
		if unrealPrint.MatchString(text) {
			readings = []Reading{
				{Label: "a position in Unreal's centimetres", Link: inCentimetres(text)},
				{Label: "a position in metres", Link: readings[0].Link},
			}
		}
		if unitLength(three) {
			readings = append(reading("a direction", "direction", "value", text), readings...)
		}
		// Thousands grouped without spaces are one number.
		return likelyIf(notNumber != nil || strings.Contains(text, " "), readings)
	}
	if read(2) == nil || notNumber == nil && strings.Contains(text, " ") {
		return nil, nil
	}
	if !strings.ContainsAny(text, "([{<") {
		text = "(" + text + ")"
	}
	return likelyIf(notNumber != nil, reading("a position", "distance", "at", text))
}

// inCentimetres gives the look-at point and the mover in metres, since the defaults are meant for that unit.
func inCentimetres(position string) string {
	return tool.Link("distance", "at", position, "unit", "cm", "arm", "2m", "speed", "1m/s")
}

// unitLength allows for components that were printed to two or three places.
func unitLength(components []number.Number) bool {
	squares := 0.0
	for _, c := range components {
		squares += float64(c.Float64() * c.Float64())
	}
	return math.Abs(squares-1) < 0.02
}

var ends = regexp.MustCompile(`^(\S+?)\s*(?:\.\.\.?|…|\sto\s)\s*(\S+)$`)

// asRange reads -30..30, or 0 to 1, as values to be sent in few bits.
func asRange(text string) []Reading {
	match := ends.FindStringSubmatch(text)
	if match == nil {
		return nil
	}
	return reading("a range to send in few bits", "pick", "min", match[1], "max", match[2])
}
