package recording

import (
	"math"
	"strconv"
	"strings"

	"ulpscope/internal/snapshot"
	"ulpscope/internal/table"
)

// oddSpelling is how a row's id is written, or "" if that is in plain digits. 7.0 counts as 7: a program that
// takes the column for floats writes it so.
func oddSpelling(column *table.Column, index int) string {
	if column.Codes == nil || column.Codes[index] < 0 {
		return ""
	}
	text := column.Text(index)
	whole, fraction, _ := strings.Cut(text, ".")
	if n, err := strconv.Atoi(whole); err == nil && strconv.Itoa(n) == whole && strings.Trim(fraction, "0") == "" {
		return ""
	}
	return text
}

// alikeIDs finds two spellings of one number, such as 1e3 and 1000, or gives nil.
func alikeIDs(column *table.Column) []string {
	if column.Codes == nil {
		return nil
	}
	firstRows := map[float64]int{}
	for index, id := range column.Values {
		first, known := firstRows[id]
		switch {
		case !(math.Abs(id) < 1<<53):
		case !known && len(firstRows) > snapshot.MaxEntities:
			return nil // which gather refuses
		case !known:
			firstRows[id] = index
		case column.Codes[index] != column.Codes[first] && oddSpelling(column, index) != oddSpelling(column, first):
			return []string{column.Text(first), column.Text(index)}
		}
	}
	return nil
}

// alikeNames finds two that differ only in letter case, or gives nil.
func alikeNames(names []string) []string {
	firsts := map[string]string{}
	for _, name := range names {
		if first, known := firsts[strings.ToLower(name)]; known {
			return []string{first, name}
		}
		firsts[strings.ToLower(name)] = name
	}
	return nil
}
