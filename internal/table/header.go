package table

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// withHeader finds the row of names, any row of units, and the first row of data.
func (l layout) withHeader() layout {
	numbers := numericColumns(l.head)
	at := l.headerIndex(numbers)
	if at >= 0 {
		row := l.head[at]
		l.firstLine = row.number + 1
		if at+1 < len(l.head) && l.head[at+1].isUnits(numbers) {
			l.units, l.unitsLine = l.head[at+1].cells, l.head[at+1].number
			l.firstLine = l.unitsLine + 1
		}
		if names := l.namesIn(row); !l.isTitle(names) {
			l.header, l.headerLine = names, row.number
		}
	}
	if l.header == nil {
		l.header, l.headerLine = l.commentedHeader()
	}
	if l.hasRowLabels() {
		l.header = slices.Insert(l.header, 0, "")
	}
	return l
}

// headerIndex picks a row of words above the data: the first with the expected name, else the fullest and
// last. Failing that it picks names that only look like numbers. It returns −1 if there is none.
func (l layout) headerIndex(numbers []int) int {
	isExpected := func(cell string) bool { return l.expect != "" && strings.EqualFold(cell, l.expect) }
	best, start := -1, len(l.head)
	for at, row := range l.head {
		if row.isData(numbers) {
			start = at
			break
		}
		if !row.isWords(numbers) {
			continue
		}
		if slices.ContainsFunc(row.cells, isExpected) && len(row.cells) >= usualWidth(l.head[at:])-1 {
			return at
		}
		if best < 0 || row.filled() >= l.head[best].filled() && !row.isUnitsBelow(l.head[at-1]) {
			best = at
		}
	}
	if best >= 0 && len(l.head[best].cells) >= usualWidth(l.head[start:]) {
		return best
	}
	if at := l.headerBelowDetails(numbers, start); at >= 0 {
		return at
	}
	for _, at := range []int{start - 1, start} {
		if at > best && at+1 < len(l.head) && l.head[at].isNumberedHeader(l.head[at+1:], numbers) {
			return at
		}
	}
	return best
}

// headerBelowDetails finds a header below rows such as "Build,412", which look like data.
func (l layout) headerBelowDetails(numbers []int, start int) int {
	for at := start; 2*at < len(l.head) && isWord(l.head[at].cell(0)); at++ {
		row := l.head[at]
		if len(row.cells) > 1 && !row.hasNumber() && row.isWords(numbers) && len(row.cells) >= usualWidth(l.head[at:]) {
			return at
		}
	}
	return -1
}

// namesIn tidies a row into names.
func (l layout) namesIn(row headRow) (names []string) {
	for i, name := range row.cells {
		name = strings.ReplaceAll(name, `""`, `"`)
		if i == 0 && len(name) > 1 {
			name = strings.TrimPrefix(name, "#")
		}
		if l.separator == spaces && i > 0 && isBracketed(name) {
			names[len(names)-1] += " " + name // Turn (deg)
			continue
		}
		names = append(names, name)
	}
	return names
}

// isTitle reports whether the words above the data are prose, and not a name for each column.
func (l layout) isTitle(names []string) bool {
	const longestName, mostWords = 48, 4
	width := usualWidth(l.data())
	if len(names) == 1 {
		words := len(strings.Fields(names[0]))
		isProse := len(names[0]) > longestName || words > mostWords || words > 1 && width == 2 && l.separator != ','
		return width > 2 || isProse && !strings.EqualFold(names[0], l.expect)
	}
	// Where spaces part cells none can be empty, so names beyond the last column mean that it is a sentence.
	return l.separator == spaces && width > 0 && !slices.ContainsFunc(l.data(), func(row headRow) bool {
		return len(row.cells) >= len(names)
	})
}

// commentedHeader finds names in a comment above the data, as numpy.savetxt and gnuplot write them.
func (l layout) commentedHeader() (names []string, line int) {
	data := l.data()
	for _, comment := range slices.Backward(l.comments) {
		if len(data) == 0 || comment.number > data[0].number || comment.text[0] == '`' {
			continue
		}
		for _, separator := range []byte{l.separator, ',', spaces} {
			split := splitHead([]byte(strings.TrimLeft(comment.text, "#%/ \t")), true, separator)
			if len(split.head) != 1 || split.head[0].hasNumber() {
				continue
			}
			if names := split.namesIn(split.head[0]); len(names) == usualWidth(data) {
				return names, comment.number
			}
		}
	}
	return nil, 0
}

// hasRowLabels reports whether the header is one name short, as R and pandas print it, above distinct labels.
func (l layout) hasRowLabels() bool {
	data := l.data()
	if l.header == nil || usualWidth(data) != len(l.header)+1 {
		return false
	}
	seen := map[string]bool{}
	mayBeDecimals, endsInWords := l.separator == ',', true
	for _, row := range data {
		if seen[row.cells[0]] && row.hasNumber() && l.separator == ',' {
			return false
		}
		seen[row.cells[0]] = true
		mayBeDecimals = mayBeDecimals && !strings.ContainsAny(row.text, `."`)
		endsInWords = endsInWords && (len(row.cells) <= len(l.header) || isWord(row.cells[len(l.header)]))
	}
	isNoteWithoutName := endsInWords && l.separator != spaces && data[0].isNumber(0) && data[0].text[0] != '"'
	return !mayBeDecimals && !isNoteWithoutName
}

func (h headRow) filled() (count int) {
	for _, cell := range h.cells {
		if cell != "" {
			count++
		}
	}
	return count
}

// spoiltNumber matches what programs and people leave where a number should be. 2D_speed is a name.
var spoiltNumber = regexp.MustCompile(`^([-+−]?[0-9.][^\s_]*|#[A-Z/0]+[!?]?|[-+−]?(?i:nan|inf|infinity|n/?a|null|none|error)|[-−?]+)$`)

func isWord(cell string) bool {
	return cell != "" && (!spoiltNumber.MatchString(cell) || isDimension([]byte(cell)))
}

// isData reports whether the row has a number, and no word in a column of numbers.
func (h headRow) isData(numbers []int) bool {
	return h.hasNumber() && !slices.ContainsFunc(numbers, func(i int) bool { return !h.isNumber(i) && h.cell(i) != "" })
}

// isWords reports whether the row could be a title or a header: it has no number in a column of
// numbers, and a word in one of them or else nothing in any.
func (h headRow) isWords(numbers []int) bool {
	anyCell := func(test func(string) bool) bool {
		return slices.ContainsFunc(numbers, func(i int) bool { return test(h.cell(i)) })
	}
	return !slices.ContainsFunc(numbers, h.isNumber) && (anyCell(isWord) || !anyCell(spoiltNumber.MatchString))
}

// isNumberedHeader knows names that read as numbers: beside a word that heads numbers, or counting up as
// years and pandas's default names do, where the rows below do not.
func (h headRow) isNumberedHeader(below []headRow, numbers []int) bool {
	const firstYear, lastYear = 1900, 2100
	if !h.hasNumber() || len(h.cells) != usualWidth(below) {
		return false
	}
	if slices.ContainsFunc(numbers, func(i int) bool { return !h.isNumber(i) && isWord(h.cell(i)) }) {
		return h.numbersMayName(below[0])
	}
	names, allWhole := h.wholeNumbers()
	if !allWhole || len(names) == 0 {
		return false
	}
	for i, name := range names {
		if name != names[0]+i {
			return false
		}
	}
	next, nextIsWhole := below[0].wholeNumbers()
	isYear := func(n int) bool { return n >= firstYear && n <= lastYear }
	switch {
	case h.cell(0) == "":
		return names[0] == 0 && below[0].cell(0) != ""
	case isYear(names[0]):
		return (len(names) > 1 || !h.isNumber(0)) && !slices.ContainsFunc(next, isYear)
	case len(names) < 2 || names[0] > 1:
		return false
	}
	// A first row of 0, 1, 2 is names only if no number below it is whole.
	return !nextIsWhole && !slices.ContainsFunc(below, func(row headRow) bool {
		whole, _ := row.wholeNumbers()
		return len(whole) > 0
	})
}

// numbersMayName reports whether each of the row's numbers is whole, or is like 3d, 5m, 99% or true
// above a cell that ends in a digit.
func (h headRow) numbersMayName(below headRow) bool {
	endsInDigit := func(cell string) bool { return cell != "" && isDigit(cell[len(cell)-1]) }
	for i, cell := range h.cells {
		_, err := strconv.Atoi(cell)
		if h.isNumber(i) && err != nil && (endsInDigit(cell) || !endsInDigit(below.cell(i))) {
			return false
		}
	}
	return true
}

// wholeNumbers lists the row's numbers that are written as integers, and reports whether all are.
func (h headRow) wholeNumbers() (whole []int, all bool) {
	all = true
	for i, cell := range h.cells {
		if n, err := strconv.Atoi(cell); err == nil {
			whole = append(whole, n)
		} else if h.numeric[i] {
			all = false
		}
	}
	return whole, all
}

// isUnits reports whether a row below the header gives units, with a dash for none. In a single
// column they must be known or in brackets, or they could not be told from a bad cell.
func (h headRow) isUnits(numbers []int) bool {
	if h.isAllUnits() {
		return h.isWords(numbers) || len(numbers) > 1
	}
	return len(numbers) > 1 && !slices.ContainsFunc(numbers, func(i int) bool {
		return h.isNumber(i) || h.cell(i) != "-" && spoiltNumber.MatchString(h.cell(i))
	})
}

// isUnitsBelow tells a row of units from the header that it follows.
func (h headRow) isUnitsBelow(above headRow) bool {
	return h.isAllUnits() && above.number+1 == h.number && len(above.cells) >= len(h.cells) &&
		(len(h.cells) > 1 || isBracketed(h.cells[0]))
}

func (h headRow) isAllUnits() bool {
	return !h.hasNumber() && !slices.ContainsFunc(h.cells, func(cell string) bool {
		return cell != "" && cell != "-" && !isBracketed(cell) && !isUnit([]byte(cell))
	})
}

func isBracketed(cell string) bool { return cell != "" && (cell[0] == '(' || cell[0] == '[') }
