package table

import (
	"fmt"
	"math"
	"strconv"
)

// Column is one series of a file.
type Column struct {
	Name  string // empty if the file gives none
	Label string // its name, or its number from 1 where a name will not do; Find finds it by this
	Key   string // the same for this column in every read of the file
	Unit  string // as the header or the cells give it

	// Values has one for each row: NaN where the row holds no finite number. True and false are 1 and 0.
	Values []float64
	First  []string // its first few cells, as they are written

	Numbers, Blanks, Words int // counts of cells; a row that does not mention the column is in none
	Truths                 int // how many of the numbers are true or false
	Times                  int // and how many are dates or times of day, in seconds

	Bad       *Cell // the first cell that is neither a finite number nor empty
	Ambiguous *Cell // the first cell that has a second reading
	// Other is the Decimal that gives the second reading.
	Other Decimal

	// Texts are the distinct words, and Codes their index for each row, or −1. Both are nil without words.
	// Times, and the oddly spelt numbers of Options.Labels, count as words here.
	// Beyond 131,072 distinct ones, the rest are all “…”.
	Texts []string
	Codes []int32

	singles map[int]float32 // by row, where rounding Values again would give another float32
	filling                 // only while it is read
}

// Cell is a cell that needs a remark.
type Cell struct {
	Row     int
	Text    string
	Problem string // follows the text in a sentence: "is not a number"
}

// Bare is its label without a unit: speed for “speed (m/s)”.
func (c *Column) Bare() string {
	bare, _ := cutUnit(c.Label)
	return bare
}

// IsNumeric reports whether the column holds numbers, with at most as many words.
func (c *Column) IsNumeric() bool { return c.Numbers > 0 && c.Numbers >= c.Words }

// Float32 returns a row's number rounded once from its text. It is infinite beyond float32's range.
func (c *Column) Float32(row int) float32 {
	if c.singles != nil {
		if x, ok := c.singles[row]; ok {
			return x
		}
	}
	return float32(c.Values[row])
}

// Text returns a row's word, or its number in digits, or "" if it is empty. Long ids keep every digit.
func (c *Column) Text(row int) string {
	switch {
	case c.Codes != nil && c.Codes[row] >= 0:
		return c.Texts[c.Codes[row]]
	case math.IsNaN(c.Values[row]):
		return ""
	}
	return strconv.FormatFloat(c.Values[row], 'f', -1, 64)
}

const (
	firstCells  = 5
	glanceCells = 256 // how many filled cells of a column that is not kept are looked at
	maxTexts    = 1 << 17
	noCode      = -1
)

// filling is what a column needs while its cells arrive.
type filling struct {
	isKept  bool
	codeOf  map[string]int32
	marks   [markKinds]*Cell // the first number with each kind of mark
	doubts  [markKinds][]int32
	bare    *Cell // the first number, zero aside, that has no unit
	united  *Cell // the first that has one
	unit    string
	inUnits int
}

// isSettled reports whether further cells can be passed over.
func (c *Column) isSettled() bool { return !c.isKept && c.Numbers+c.Words >= glanceCells }

func (c *Column) blame(row int, text []byte, problem string) {
	if c.Bad == nil || row < c.Bad.Row {
		c.Bad = &Cell{row, string(text), problem}
	}
}

// noteText keeps a row's text.
func (c *Column) noteText(row int, text []byte) {
	if !c.isKept {
		return
	}
	if len(c.Texts) >= maxTexts {
		if _, known := c.codeOf[string(text)]; !known {
			text = []byte("…")
		}
	}
	code, known := c.codeOf[string(text)]
	if !known {
		if c.codeOf == nil {
			c.codeOf = map[string]int32{}
		}
		code = int32(len(c.Texts))
		c.Texts = append(c.Texts, string(text))
		c.codeOf[c.Texts[code]] = code
	}
	c.Codes = padded(c.Codes, row+1, noCode)
	c.Codes[row] = code
}

func padded[T any](list []T, length int, filler T) []T {
	for len(list) < length {
		list = append(list, filler)
	}
	return list
}

// noteUnit keeps track of whether the numbers share one unit.
func (c *Column) noteUnit(row int, text, unit []byte) {
	c.inUnits++
	if c.united == nil {
		c.united = &Cell{Row: row, Text: string(text)}
		c.unit = string(unit)
	} else if c.unit != string(unit) {
		c.blame(row, text, fmt.Sprintf("is in %s, where earlier cells are in %s", unit, c.unit))
	}
}

// settleUnit names the unit that all cells share, or blames the odd one out.
func (c *Column) settleUnit() {
	switch {
	case c.united == nil:
	case c.bare == nil:
		c.Unit = c.unit
	case 2*c.inUnits > c.Numbers:
		c.blame(c.bare.Row, []byte(c.bare.Text), "has no unit, where other cells are in "+c.unit)
	default:
		c.blame(c.united.Row, []byte(c.united.Text), "has a unit, where other cells have none")
	}
}

// habits is what the whole file shows about its decimal mark.
type habits struct {
	told          Decimal
	semicolons    bool // separate its cells
	points, comma bool // occur in its numbers
}

// settleMarks decides what 1,250 and 1.250 mean in this column, and notes a second reading.
func (c *Column) settleMarks(file habits) {
	commaIsSure := c.hasSureComma()
	commaGroups := file.told == DecimalPoint || file.told == GuessDecimal && !commaIsSure && !file.semicolons
	if commaGroups {
		c.regroup(doubtfulComma)
	}
	pointGroups := file.told == DecimalComma ||
		file.told == GuessDecimal && c.marks[groupedComma] != nil && c.marks[surePoint] == nil
	if pointGroups {
		c.regroup(doubtfulPoint)
	}
	switch {
	case file.told != GuessDecimal, pointGroups:
	case c.marks[doubtfulComma] != nil && commaGroups:
		c.doubt(doubtfulComma, DecimalComma, "is read as thousands, but its comma may be a decimal one")
	case c.marks[doubtfulComma] != nil && !commaIsSure && file.points:
		c.doubt(doubtfulComma, DecimalPoint, "is read with a decimal comma, but other cells have a point, so it may be thousands")
	case c.marks[doubtfulPoint] != nil && c.marks[surePoint] == nil && file.comma:
		c.doubt(doubtfulPoint, DecimalComma, "is read with a decimal point, but other cells have a comma, so it may be thousands")
	}
}

func (c *Column) hasSureComma() bool {
	return c.marks[sureComma] != nil || c.marks[groupedComma] != nil
}

func (c *Column) doubt(m mark, other Decimal, problem string) {
	c.Ambiguous = c.marks[m]
	c.Ambiguous.Problem = problem
	c.Other = other
}

// regroup turns 1.25 into 1250 in the rows with that mark. They have at most six digits, so this is exact.
func (c *Column) regroup(m mark) {
	for _, row := range c.doubts[m] {
		c.Values[row] = math.Round(c.Values[row] * 1000)
	}
}
