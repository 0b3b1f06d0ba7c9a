package geo

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"ulpscope/internal/ieee"
	"ulpscope/internal/number"
	"ulpscope/internal/show"
)

// axis says which coordinate an angle is.
type axis int

const (
	unnamed axis = iota
	latitude
	longitude
)

// angle is one coordinate as it was written.
type angle struct {
	degrees *big.Rat
	axis    axis
	marked  bool  // by a degree sign, a letter or a name
	parts   int   // 1 for degrees alone, 2 with minutes, 3 with seconds
	places  int   // decimal places of the last part
	fault   error // why it cannot be meant, though it has an angle's form
}

// coordinates are a latitude and a longitude.
type coordinates struct{ latitude, longitude angle }

var errNoPlace = errors.New("Give a latitude and then a longitude, as in 37.7749, " +
	"-122.4194 or 37°46'29.6\"N 122°25'09.8\"W.")

// plainMarks replaces the marks that keyboards, editors and maps put in place of one another.
var plainMarks = strings.NewReplacer(
	"º", "°", "˚", "°", "degrees", "°", "deg", "°",
	"''", `"`, "′′", `"`, "’’", `"`, "″", `"`, "”", `"`, "“", `"`, "′", "'", "’", "'", "‘", "'", "´", "'",
	"−", "-", "–", "-", "，", ",", "；", ";",
	"north", "n", "south", "s", "east", "e", "west", "w",
)

const decimalPattern = `(\d+(?:[.,]\d+)?(?:e[-+]?\d+)?)`

var (
	// wrapper is what surrounds a pair: brackets, perhaps after a type's name, or the start of a geo: address.
	wrapper   = regexp.MustCompile(`^(?:geo:|@)(.*)$|^(?:new )?([a-z_][\w.]*)? ?[(\[{](.*)[)\]}]$`)
	angleForm = regexp.MustCompile(`^(?:["']?(lat|latitude|lon|lng|long|longitude)["']? ?[:=]? ?)?` +
		`([nsew])? ?([-+])?` + decimalPattern + `[fd]? ?(°)?` +
		`(?:[ :]?\b` + decimalPattern + ` ?'?` + // minutes; \b keeps one run of digits from being cut in two
		`(?:[ :]?\b` + decimalPattern + ` ?"?)?)?` +
		` ?([nsew])?$`)
)

// parseCoordinates reads a pair. Its errors name the cause and the cure.
func parseCoordinates(text string) (coordinates, error) {
	first, second, err := parsePair(text)
	if err != nil {
		return coordinates{}, err
	}
	c := coordinates{first, second}
	return c, c.check()
}

// parsePair reads two angles, with the latitude first if the text says which that is.
func parsePair(text string) (first, second angle, err error) {
	const longest = 400 // every cut is tried, so the work grows with the square of this
	text = plainMarks.Replace(strings.ToLower(strings.Join(strings.Fields(text), " ")))
	if len(text) > longest {
		return first, second, fmt.Errorf("That is over %d characters, too long for a place. %w", longest, errNoPlace)
	}
	typeName := ""
	if m := wrapper.FindStringSubmatch(text); m != nil {
		text, typeName = strings.TrimSpace(m[1]+m[3]), m[2]
	}
	readings := readingsOf(text)
	if len(readings) != 1 {
		return first, second, fmt.Errorf("%s is not two coordinates. %w", number.Quote(text), errNoPlace)
	}
	first, second = readings[0][0], readings[0][1]
	if first.axis == unnamed && second.axis == unnamed && putsLongitudeFirst(typeName) {
		first.axis = longitude
	}
	switch {
	case first.fault != nil:
		err = first.fault
	case second.fault != nil:
		err = second.fault
	case first.axis == second.axis && first.axis != unnamed:
		err = errors.New("Both lie along the same axis. Give one to the north or south, and one to the east or west.")
	case first.axis == longitude || second.axis == latitude:
		first, second = second, first
	}
	return first, second, err
}

// putsLongitudeFirst knows WKT's POINT(x y), and types such as LngLat whose names give their order.
func putsLongitudeFirst(typeName string) bool {
	return typeName == "point" || strings.Contains(typeName, "lnglat") || strings.Contains(typeName, "lonlat")
}

// readingsOf tries every place where the text could part, since commas and spaces also occur inside one angle.
func readingsOf(text string) (readings [][2]angle) {
	var tried []string
	for cut := range text {
		left := strings.TrimRight(text[:cut], " ,;/")
		right := strings.TrimLeft(text[cut:], " ,;/")
		if slices.Contains(tried, left) {
			continue
		}
		tried = append(tried, left)
		first, firstOK := parseAngle(left)
		if !firstOK {
			continue
		}
		second, secondOK := parseAngle(right)
		if secondOK && partedClearly(first, second, strings.TrimSuffix(text[len(left):], right), text) {
			readings = append(readings, [2]angle{first, second})
		}
	}
	return readings
}

// partedClearly refuses the cuts that would take any row of numbers for degrees and minutes.
func partedClearly(first, second angle, separator, text string) bool {
	if first.axis != unnamed && second.axis != unnamed {
		return true
	}
	if separator == "" || separator == "/" && !first.marked {
		return false
	}
	if first.marked && second.marked || first.parts == 1 && second.parts == 1 {
		return true
	}
	return first.parts == second.parts && separator != " " && strings.Count(text, ",") <= 1
}

func parseAngle(text string) (a angle, ok bool) {
	m := angleForm.FindStringSubmatch(text)
	if m == nil {
		return a, false
	}
	name, letter := m[1], m[2]+m[8] // a letter stands before or after
	sign, degreeMark := m[3], m[5]
	parts := slices.DeleteFunc([]string{m[4], m[6], m[7]}, func(part string) bool { return part == "" })
	if len(letter) > 1 || strings.ContainsAny(strings.Join(parts[:len(parts)-1], ""), ".,e") {
		return a, false
	}
	a = angle{marked: name+letter+degreeMark != "", parts: len(parts)}
	if _, decimals, found := strings.Cut(strings.ReplaceAll(parts[len(parts)-1], ",", "."), "."); found {
		a.places = len(decimals)
	}
	a.degrees, a.fault = sumParts(parts)
	if sign == "-" || letter == "s" || letter == "w" {
		a.degrees.Neg(a.degrees)
	}
	northerly := strings.HasPrefix(name, "la") || letter == "n" || letter == "s"
	easterly := name != "" && !strings.HasPrefix(name, "la") || letter == "e" || letter == "w"
	switch {
	case sign != "" && letter != "":
		a.fault = fmt.Errorf("%s has both a sign and a compass letter. Keep one of them.", number.Quote(text))
	case northerly && easterly:
		a.fault = fmt.Errorf("In %s the name and the compass letter disagree. Keep one of them.", number.Quote(text))
	}
	if northerly {
		a.axis = latitude
	} else if easterly {
		a.axis = longitude
	}
	return a, true
}

// sumParts adds up degrees, minutes and seconds.
func sumParts(parts []string) (*big.Rat, error) {
	sum := new(big.Rat)
	for i, part := range parts {
		n, err := number.Parse(strings.ReplaceAll(part, ",", "."))
		if err != nil || n.Class != ieee.Finite {
			return sum, fmt.Errorf("%s is not a number. %w", number.Quote(part), errNoPlace)
		}
		value := n.Rat()
		if i > 0 && value.Cmp(big.NewRat(60, 1)) >= 0 {
			return sum, fmt.Errorf("%s is too many minutes or seconds. Each must be below 60.", number.Quote(part))
		}
		perDegree := [...]int64{1, 60, 3600}[i]
		sum.Add(sum, value.Quo(value, big.NewRat(perDegree, 1)))
	}
	return sum, nil
}

func (a angle) float() float64 {
	degrees, _ := a.degrees.Float64()
	return degrees
}

func (a angle) within(limit int64) bool {
	return new(big.Rat).Abs(a.degrees).Cmp(big.NewRat(limit, 1)) <= 0
}

func (c coordinates) check() error {
	switch {
	case !c.latitude.within(90):
		return fmt.Errorf("A latitude runs from −90 to 90, and this one is %s. Put the latitude first, "+
			"and the longitude second.",
			show.Sig(c.latitude.float(), 10))
	case !c.longitude.within(180):
		return fmt.Errorf("A longitude runs from −180 to 180, and this one is %s. "+
			"Take off 360 if it counts all the way round.",
			show.Sig(c.longitude.float(), 10))
	}
	return nil
}

// swapped returns a pair of plain numbers in the other order, as GeoJSON writes them, if that is a place.
func (c coordinates) swapped() (coordinates, bool) {
	other := coordinates{c.longitude, c.latitude}
	return other, c.latitude.axis == unnamed && c.longitude.axis == unnamed && other.check() == nil
}

// typed gives the pair as a field takes it.
func (c coordinates) typed() string { return c.latitude.typed() + ", " + c.longitude.typed() }

func (a angle) typed() string { return show.Typed(a.float()) }

// String gives the pair as people read it: 37.7749° N, 122.4194° W.
func (c coordinates) String() string {
	return c.latitude.compass("N", "S") + ", " + c.longitude.compass("E", "W")
}

func (a angle) compass(positive, negative string) string {
	const digits = 8
	if a.degrees.Sign() < 0 {
		return show.Sig(-a.float(), digits) + "°\u00a0" + negative
	}
	return show.Sig(a.float(), digits) + "°\u00a0" + positive
}
