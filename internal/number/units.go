package number

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
)

// Unit is one way to name a size.
type Unit struct {
	Names []string // lower case; the first is the usual one
	Size  *big.Rat // in metres, seconds, or whatever its table counts in
}

// Units are those that a number may carry. The zero value allows none.
type Units struct {
	table   []Unit
	base    *big.Rat // the size of a result of 1
	example string
	addsUp  bool // several parts make one quantity, as in 1h30m
}

func unit(numerator, denominator int64, names string) Unit {
	return Unit{Names: strings.Fields(names), Size: big.NewRat(numerator, denominator)}
}

// LengthUnits are sized in metres.
var LengthUnits = []Unit{
	unit(1, 1e9, "nm"),
	unit(1, 1e6, "µm μm um micron microns"),
	unit(1, 1000, "mm millimetre millimetres millimeter millimeters"),
	unit(1, 100, "cm centimetre centimetres centimeter centimeters"),
	unit(1, 1, "m metre metres meter meters"),
	unit(1000, 1, "km kilometre kilometres kilometer kilometers"),
	unit(254, 10_000, "in inch inches"),
	unit(3048, 10_000, "ft foot feet"),
}

var one = big.NewRat(1, 1)

// Units that need no scale of their own.
var (
	Durations = Units{base: one, addsUp: true, example: "16ms, 90s, 1h30m or 3d", table: []Unit{
		unit(1, 1e9, "ns"),
		unit(1, 1e6, "µs μs us"),
		unit(1, 1000, "ms"),
		unit(1, 1, "s sec secs second seconds"),
		unit(60, 1, "min m mins minute minutes"),
		unit(3600, 1, "h hr hrs hour hours"),
		unit(86_400, 1, "d day days"),
		unit(7*86_400, 1, "week weeks w"),
		unit(365*86_400, 1, "year years yr y"),
	}}
	Rates   = Units{base: one, example: "60 or 128Hz", table: []Unit{unit(1, 1, "hz fps"), unit(1000, 1, "khz")}}
	Degrees = Units{base: one, example: "90 or 0.5°", table: []Unit{unit(1, 1, "° deg degree degrees")}}
	Pixels  = Units{base: one, example: "1920", table: []Unit{unit(1, 1, "px pixel pixels")}}
	Shares  = Units{base: one, example: "0.01 or 1%", table: []Unit{unit(1, 100, "%")}}
)

// Lengths reads lengths into world units that are each worldUnit metres long.
func Lengths(worldUnit *big.Rat) Units {
	return Units{table: LengthUnits, base: worldUnit, example: "30000, 0.5, 1mm or 2.5 km"}
}

// Speeds reads speeds into world units a second. A bare length is so much a second.
func Speeds(worldUnit *big.Rat) Units {
	table := []Unit{unit(1000, 3600, "km/h kph")}
	for _, length := range LengthUnits {
		table = append(table, Unit{Names: append([]string{length.Names[0] + "/s"}, length.Names...), Size: length.Size})
	}
	return Units{table: table, base: worldUnit, example: "5, 0.25 or 1.4 m/s"}
}

// LengthUnit finds a unit of length by any of its names.
func LengthUnit(name string) (Unit, bool) {
	name = strings.ToLower(strings.TrimSpace(name))
	for _, candidate := range LengthUnits {
		if slices.Contains(candidate.Names, name) {
			return candidate, true
		}
	}
	return Unit{}, false
}

// find returns the factor that a lower-case name stands for.
func (u Units) find(name string) (*big.Rat, bool) {
	for _, candidate := range u.table {
		if slices.Contains(candidate.Names, name) {
			return new(big.Rat).Quo(candidate.Size, u.base), true
		}
	}
	return nil, false
}

// cut takes the longest unit off the end of lower-case text, and returns the factor that it stands for.
func (u Units) cut(text string) (body string, factor *big.Rat) {
	body = text
	unsigned, _ := cutSign(text)
	if strings.HasPrefix(unsigned, "0x") && !strings.ContainsAny(unsigned, "p ") && strings.HasSuffix(text, "d") {
		return body, nil // a hex digit, not days
	}
	for _, candidate := range u.table {
		for _, name := range candidate.Names {
			if rest, ok := strings.CutSuffix(text, name); ok && len(rest) < len(body) {
				body, factor = rest, new(big.Rat).Quo(candidate.Size, u.base)
			}
		}
	}
	return strings.TrimSpace(body), factor
}

func (u Units) examples() string {
	if u.example == "" {
		return "0.48, -30, 1e-3 or 1/60"
	}
	return u.example
}

func (u Units) advice() string {
	if len(u.table) == 0 {
		return "Type the number alone."
	}
	names := make([]string, len(u.table))
	for i, candidate := range u.table {
		names[i] = candidate.Names[0]
	}
	return fmt.Sprintf("Use %s, or no unit.", strings.Join(names, ", "))
}
