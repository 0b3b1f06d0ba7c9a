package formula

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"ulpscope/internal/ieee"
	"ulpscope/internal/number"
)

// Range is one input's values as typed: a single value, two ends, or the unit vectors.
type Range struct {
	Name    string
	Text    string
	Line    int
	Size    int
	Unit    bool
	Seconds bool // it has a unit of time
	ends    []string
}

var (
	rowPattern   = regexp.MustCompile(`^([\pL_][\pL\d_]*(?:\.[\pL_][\pL\d_]*)*)(?:\s*[=:]\s*|\s+|$)(.*)$`)
	unitPattern  = regexp.MustCompile(`(?i)^unit\s*(\d+)$`)
	metresOnly   = regexp.MustCompile(`(?i)^[^hd]*[\d.)\]\s]m[\s)\]]*$`)
	timeUnitLast = regexp.MustCompile(`(?i)[\d.\s](s|ms|secs?|seconds?|mins?|minutes?|` +
		`h|hrs?|hours?|d|days?|weeks?|years?)$`)
)

// RangeError is a fault in one line of ranges.
type RangeError struct {
	Line    int
	Message string
}

func (e *RangeError) Error() string { return e.Message }

func (r Range) fault(format string, args ...any) error {
	return &RangeError{r.Line, fmt.Sprintf(format, args...)}
}

// ParseRanges reads rows such as "x = 0..1", separated by ; or lines. Its error is a *RangeError.
// Each number is read with a reader from newReader, whose notes are then the caller's.
func ParseRanges(text string, newReader func(number.Units) *number.Reader) ([]Range, error) {
	var ranges []Range
	for i, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(line, "//")
		line, _, _ = strings.Cut(line, "#")
		for _, row := range splitRows(line) {
			r, err := parseRange(row, i+1, newReader)
			if err != nil {
				return nil, err
			}
			if slices.ContainsFunc(ranges, func(other Range) bool { return other.Name == r.Name }) {
				return nil, r.fault("%s is given twice. Keep one.", r.Name)
			}
			if ranges = append(ranges, r); len(ranges) > MaxComponents {
				return nil, r.fault("There are more than %d inputs. Write the constant ones into the code.", MaxComponents)
			}
		}
	}
	return ranges, nil
}

// splitRows cuts a line at each ; that is outside brackets.
func splitRows(line string) []string {
	depth := 0
	return slices.DeleteFunc(strings.FieldsFunc(line, func(r rune) bool {
		switch r {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		}
		return r == ';' && depth <= 0
	}), func(row string) bool { return strings.TrimSpace(row) == "" })
}

func parseRange(row string, line int, newReader func(number.Units) *number.Reader) (Range, error) {
	r := Range{Line: line}
	match := rowPattern.FindStringSubmatch(strings.TrimSpace(row))
	if match == nil || match[2] == "" {
		return r, r.fault("%s is not a name and its values. Write x = 0.5, t = 0..8h, p = (0, 0)..(4, 1) or n = unit3.",
			number.Quote(strings.TrimSpace(row)))
	}
	r.Name, r.Text = match[1], match[2]
	if unit := unitPattern.FindStringSubmatch(r.Text); unit != nil {
		if r.Unit, r.Size = true, int(unit[1][0]-'0'); len(unit[1]) > 1 || r.Size < 2 || r.Size > 4 {
			return r, r.fault("%s: a unit vector has 2 to 4 components. Write unit2, unit3 or unit4.", r.Name)
		}
		return r, nil
	}
	r.ends = strings.Split(r.Text, "..")
	if len(r.ends) > 2 || strings.Contains(r.Text, "...") {
		return r, r.fault("%s: write a range with two dots between its two ends, as in 0..0.5.", r.Name)
	}
	for i := range r.ends {
		r.ends[i] = strings.TrimSpace(r.ends[i])
		numbers, err := readEnd(r.ends[i], 0, newReader)
		if err != nil {
			return r, r.fault("%s: %s", r.Name, err)
		}
		if r.Size > 1 && len(numbers) > 1 && len(numbers) != r.Size {
			return r, r.fault("%s: one end has %d components and the other %d. Give both as many.",
				r.Name, r.Size, len(numbers))
		}
		r.Size = max(r.Size, len(numbers))
		r.Seconds = r.Seconds || timeUnitLast.MatchString(r.ends[i]) && !strings.HasPrefix(r.ends[i], "0x")
	}
	return r, nil
}

// readEnd reads a number or a vector, in seconds or metres. A vector of the wanted size wins over one grouped number.
func readEnd(text string, wanted int, newReader func(number.Units) *number.Reader) ([]number.Number, error) {
	tables := []number.Units{number.Durations, number.Lengths(big.NewRat(1, 1))}
	if metresOnly.MatchString(text) {
		tables = tables[1:]
	}
	sizes := []int{1, 2, 3, 4}
	if strings.ContainsAny(text, "([{") {
		sizes = []int{2, 3, 4, 1}
	}
	if wanted > 1 {
		sizes = slices.Insert(sizes, 0, wanted)
	}
	read := func(reader *number.Reader, size int) ([]number.Number, error) {
		if size > 1 {
			return reader.Vector(text, size)
		}
		n, err := reader.Number(text)
		return []number.Number{n}, err
	}
	for _, size := range sizes {
		for _, units := range tables {
			numbers, err := read(QuietReader(units), size)
			if err != nil {
				continue
			}
			// In brackets, commas that just part the components leave no other reading to mention.
			if size > 1 && strings.HasPrefix(text, "(") && strings.Count(text, ",") == size-1 {
				return finite(numbers, nil)
			}
			return finite(read(newReader(units), size))
		}
	}
	return nil, fmt.Errorf("%s is not a number or a vector of 2 to 4. Write 0.5, 8h, 2km or (1, 2, 3).", number.Quote(text))
}

func finite(numbers []number.Number, err error) ([]number.Number, error) {
	if slices.ContainsFunc(numbers, func(n number.Number) bool { return n.Class != ieee.Finite }) {
		return nil, errors.New("an input must be finite. Give the largest value that really occurs.")
	}
	return numbers, err
}

// QuietReader is a newReader for ParseRanges whose notes nobody wants.
func QuietReader(units number.Units) *number.Reader { return &number.Reader{Units: units} }

// Single reports whether the range is one value.
func (r Range) Single() bool { return len(r.ends) == 1 }

// String writes the range as a row.
func (r Range) String() string { return r.Name + " = " + r.Text }

// Sizes lists the ranges for Options.Given.
func Sizes(ranges []Range) []Sized {
	sizes := make([]Sized, len(ranges))
	for i, r := range ranges {
		sizes[i] = Sized{r.Name, r.Size}
	}
	return sizes
}
