package number

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"ulpscope/internal/ieee"
)

var (
	// wrapped matches brackets with anything like a type name before them: new Vector3(…), glm::vec3{…}, […].
	wrapped = regexp.MustCompile(`(?s)^(?:[A-Za-z_][\w.:\s]*(?:<[\w\s,]*>)?(?:::\w+)?!?\s*)?(?:\((.*)\)|\[(.*)\]|\{(.*)\}|<(.*)>|⟨(.*)⟩)$`)
	// typeName matches a name with no brackets after it: Vector3 1 2 3.
	typeName  = regexp.MustCompile(`^(?:[A-Za-z_][\w.:]*\s+)+([-+.0-9])`)
	axisLabel = regexp.MustCompile(`(?i)(?:^|[\s,;])"?([xyzw])"?\s*[=:]`)
	// loosePart matches spaces that lie inside one component: before a unit, or around an operator.
	loosePart  = regexp.MustCompile(`\s*([/^])\s*|([0-9.])\s+([\p{L}°])`)
	commaSpace = regexp.MustCompile(`,\s+`)

	unitAfterBracket = regexp.MustCompile(`(?s)^(.*[)\]}>⟩])\s*([\p{L}°%/]+)$`)
	// paddedThousands is a number whose last group starts with a zero, as no component would.
	paddedThousands = regexp.MustCompile(`^[-+]?[0-9]{1,3}[, ]0[0-9]{2}\b`)
	listSeparator   = regexp.MustCompile(`[;\n]|,\s+`)
)

// splitters are the ways to part components, the least ambiguous first.
var splitters = []func(string) []string{
	func(text string) []string { return strings.Split(text, ";") },
	func(text string) []string { return commaSpace.Split(text, -1) },
	func(text string) []string {
		return strings.FieldsFunc(text, func(c rune) bool { return c == '\t' || c == '\n' })
	},
	splitAtSpaces,
	func(text string) []string { return strings.Split(text, ",") },
}

func splitAtSpaces(text string) []string {
	return strings.Fields(loosePart.ReplaceAllString(text, "$1$2$3"))
}

// Vector reads exactly size components.
func (r *Reader) Vector(text string, size int) ([]Number, error) {
	v := r.takeApart(text)
	components, err := r.exactly(v, size, false)
	if components == nil && err == nil {
		err = fmt.Errorf("%s is not %d numbers. Type them like %s.", Quote(text), size, "1, 2, 3, 4"[:3*min(size, 4)-2])
	}
	return components, err
}

// Point reads three components; or two in brackets, whose z is 0; or one number that stands for all three.
func (r *Reader) Point(text string) ([]Number, error) {
	v := r.takeApart(text)
	components, failure := r.exactly(v, 3, true)
	if components != nil {
		return components, nil
	}
	if v.mayBePair() {
		if pair, _ := r.exactly(v, 2, false); pair != nil {
			return append(pair, Number{Real: ieee.FromFloat64(0)}), nil
		}
	}
	single, err := r.Number(v.withUnit(v.body))
	switch {
	case err == nil:
		return []Number{single, single, single}, nil
	case failure != nil:
		return nil, failure
	case !strings.ContainsAny(v.body, ",;") && len(splitAtSpaces(v.body)) <= 1:
		return nil, err
	}
	return nil, fmt.Errorf("%s is not 3 numbers. Type them like 1, 2, 3, or type one number for all three.", Quote(text))
}

// vectorText is a vector as typed, less its wrapping.
type vectorText struct {
	typed     string
	body      string
	bracketed bool
	unit      string // from after the closing bracket
}

func (r *Reader) takeApart(text string) vectorText {
	v := vectorText{typed: strings.TrimSpace(text)}
	plain := normalise(text)
	if match := unitAfterBracket.FindStringSubmatch(plain); match != nil {
		if _, known := r.Units.find(strings.ToLower(match[2])); known {
			plain = match[1]
			v.unit = match[2]
		}
	}
	v.bracketed = wrapped.MatchString(strings.TrimRight(plain, ";, "))
	v.body = unwrap(plain)
	return v
}

func (v vectorText) withUnit(part string) string { return strings.TrimSpace(part + " " + v.unit) }

// mayBePair reports whether two components would be a position. (30,000) and (30 000) are one number.
func (v vectorText) mayBePair() bool {
	return (v.bracketed || axisLabel.MatchString(v.body)) && !paddedThousands.MatchString(v.body)
}

// exactly reads size components. It returns neither them nor an error if the text does not part into so many.
func (r *Reader) exactly(v vectorText, size int, oneWillDo bool) ([]Number, error) {
	var failure error
	for _, parts := range partings(v.body) {
		if len(parts) != size {
			continue
		}
		components, err := r.components(v, parts)
		if err == nil {
			r.noteGrouping(v, parts, oneWillDo)
			r.noteLastUnit(v, parts, components)
			return components, nil
		}
		failure = cmp.Or(failure, err)
	}
	return nil, failure
}

// unwrap strips type names, brackets and a closing semicolon or comma.
func unwrap(text string) string {
	for range 3 {
		text = strings.TrimSpace(strings.TrimRight(text, ";,"))
		m := wrapped.FindStringSubmatch(text)
		if m == nil {
			break
		}
		text = strings.TrimSpace(strings.Join(m[1:], ""))
	}
	first, _, _ := strings.Cut(strings.ToLower(text), " ")
	bare := typeName.ReplaceAllString(text, "$1")
	if _, special := readSpecial(first); special || axisLabel.MatchString(text) || !strings.ContainsAny(bare, ",; \t") {
		return text
	}
	return bare
}

func partings(body string) [][]string {
	if labels := axisLabel.FindAllStringSubmatchIndex(body, -1); labels != nil {
		return [][]string{byLabel(body, labels)}
	}
	ways := make([][]string, len(splitters))
	for i, split := range splitters {
		ways[i] = split(body)
	}
	return ways
}

// byLabel orders labelled components as x, y, z, w. It returns nil unless each is there once.
func byLabel(body string, labels [][]int) []string {
	if labels[0][0] != 0 {
		return nil
	}
	parts := make([]string, len(labels))
	for i, label := range labels {
		end := len(body)
		if i+1 < len(labels) {
			end = labels[i+1][0]
		}
		axis := strings.Index("xyzw", strings.ToLower(body[label[2]:label[3]]))
		if axis >= len(parts) || parts[axis] != "" {
			return nil
		}
		parts[axis] = strings.TrimRight(body[label[1]:end], ",; \t\n")
	}
	return parts
}

// components keeps notes only if every part reads.
func (r *Reader) components(v vectorText, parts []string) ([]Number, error) {
	trial := Reader{Units: r.Units, Format: r.Format}
	numbers := make([]Number, len(parts))
	for i, part := range parts {
		var err error
		if numbers[i], err = trial.Number(v.withUnit(part)); err != nil {
			return nil, err
		}
	}
	r.Notes = append(r.Notes, trial.Notes...)
	return numbers, nil
}

// noteGrouping warns when the commas or spaces between components could also be the marks inside one number.
func (r *Reader) noteGrouping(v vectorText, parts []string, oneWillDo bool) {
	if v.bracketed && len(parts) > 2 {
		return
	}
	if _, err := (&Reader{Units: r.Units}).Number(v.body); err != nil {
		return
	}
	single := strings.Join(parts, "")
	if v.bracketed {
		single = v.withUnit(v.body)
	}
	note := Note{Code: "ambiguous-number", Old: v.typed, Message: fmt.Sprintf(
		"%s was read as the components (%s), not as the one number %s.", Quote(v.typed), strings.Join(parts, ", "), single)}
	if oneWillDo || v.bracketed {
		note.New = single
	}
	r.Notes = append(r.Notes, note)
}

// noteLastUnit warns when a unit on the last component alone would change the others, had it been meant for all.
func (r *Reader) noteLastUnit(v vectorText, parts []string, components []Number) {
	last := len(parts) - 1
	plain := strings.ToLower(strings.TrimSpace(parts[last]))
	bare, factor := r.Units.cut(plain)
	if v.bracketed || factor == nil || factor.Cmp(one) == 0 {
		return
	}
	unitless := every(parts[:last], func(part string) bool {
		_, own := r.Units.cut(strings.ToLower(strings.TrimSpace(part)))
		return own == nil
	})
	if !unitless || every(components[:last], func(n Number) bool { return n.Rat().Sign() == 0 }) {
		return
	}
	unit := strings.TrimSpace(plain[len(bare):])
	var all []string
	for _, part := range parts[:last] {
		all = append(all, strings.TrimSpace(part))
	}
	r.Notes = append(r.Notes, Note{
		Code: "ambiguous-number", Old: v.typed, New: fmt.Sprintf("(%s) %s", strings.Join(append(all, bare), ", "), unit),
		Message: fmt.Sprintf("In %s, only the last number was read in %s. Put brackets round them all to share the unit.",
			Quote(v.typed), unit),
	})
}

// List reads numbers that are separated by semicolons, lines, or commas with a space after them.
func (r *Reader) List(text string) ([]Number, error) {
	items := listSeparator.Split(normalise(text), -1)
	items = slices.DeleteFunc(items, func(item string) bool { return strings.TrimSpace(item) == "" })
	numbers := make([]Number, len(items))
	notesBefore := len(r.Notes)
	for i, item := range items {
		var err error
		if numbers[i], err = r.Number(item); err != nil {
			return nil, fmt.Errorf("%w Separate numbers with semicolons.", err)
		}
	}
	// A semicolon shows that the comma is no separator. Without one, 0,100 may well be two numbers.
	if len(items) == 1 && strings.Contains(items[0], ",") && !strings.Contains(text, ";") {
		typed := strings.TrimSpace(text)
		apart := strings.ReplaceAll(items[0], ",", "; ")
		r.Notes = append(r.Notes[:notesBefore], Note{Code: "ambiguous-number", Old: typed, New: apart, Message: fmt.Sprintf(
			"%s was read as the one number %g. Semicolons separate several.", Quote(typed), numbers[0].Float64())})
	}
	return numbers, nil
}
