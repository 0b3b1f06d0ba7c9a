package table

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"strings"
)

// An outline says where JSON keeps its records, one for each tick, and where a record keeps its list of entities.
// Its paths have placeMark before each place in an array.
type outline struct {
	records []string // the steps to a record; any place stands for all
	list    string   // the path from a record to its entities, with the last dot; empty if a record is one entity
	named   bool     // an entity holds its own id; otherwise its key or place is that
}

const (
	placeMark = "\x00"
	dotInKey  = 1 // stands for a dot in a key, so that every dot parts two steps
)

func isPlace(step string) bool { return strings.HasPrefix(step, placeMark) }

// listNames are the keys of objects that hold entities by name, which nothing else tells from objects of fields.
var listNames = setOf("entities players objects actors bodies units agents characters vehicles enemies npcs items")

// findOutline looks at the first cells of JSON. It returns the text again from its start, and nil if a record is a row.
func findOutline(ctx context.Context, text io.Reader, options Options, isLines bool) (*outline, io.Reader) {
	const enoughCells, mostCells = 5000, 500_000
	var head bytes.Buffer
	var paths [][]string
	hasClock := false
	w := walker{text: bufio.NewReader(io.TeeReader(text, &head)), b: newBuilder(Options{}, nil)}
	w.sink = func(path, _ []byte) error {
		steps := strings.Split(string(path), ".")
		paths = append(paths, steps)
		hasClock = hasClock || mayBeAny(steps[len(steps)-1], options.Clocks)
		if hasClock && len(paths) > enoughCells || len(paths) > mostCells || head.Len() > maxRowBytes {
			return errEnough
		}
		return nil
	}
	_ = w.documents(ctx, true, nil) // the real read meets any fault again
	again := io.MultiReader(&head, text)

	records, found := recordSteps(paths, options.Clocks)
	if !found {
		return nil, again
	}
	o := &outline{records: records}
	o.chooseList(paths, options.Labels)
	if isPlainArray := len(records) == 1 && !isLines; o.list == "" && (len(records) == 0 || isPlainArray) {
		return nil, again
	}
	return o, again
}

// recordSteps leads to the objects that hold the clock: the first of those names, as near the top as it is found.
func recordSteps(paths [][]string, clocks []string) (steps []string, found bool) {
	for _, name := range clocks {
		var best []string
		for _, path := range paths {
			if mayBe(strings.Join(path, "."), name) && !isPlace(path[len(path)-1]) && (best == nil || len(path) < len(best)) {
				best = path
			}
		}
		if best == nil {
			continue
		}
		for len(best) > 0 && !isPlace(best[len(best)-1]) {
			best = best[:len(best)-1]
		}
		return best, true
	}
	return nil, false
}

// chooseList takes the list with the most cells, unless a record has an id, and so is one entity.
func (o *outline) chooseList(paths [][]string, labels []string) {
	cells, named := map[string]int{}, map[string]bool{}
	best := ""
	for _, path := range paths {
		_, inner, isInside := o.cutRecord([]byte(strings.Join(path, ".")))
		if !isInside {
			continue
		}
		steps := strings.Split(string(inner), ".")
		if len(steps) == 1 && mayBeAny(steps[0], labels) {
			return
		}
		at := memberStep(steps)
		if at < 0 {
			continue
		}
		list := strings.Join(steps[:at], ".") + "."
		named[list] = named[list] || len(steps) == at+2 && mayBeAny(steps[at+1], labels)
		if cells[list]++; cells[list] > cells[best] {
			best = list
		}
	}
	o.list, o.named = best, named[best]
}

// memberStep finds the step that picks one entity out of a list, or gives −1.
func memberStep(steps []string) int {
	for at := 1; at+1 < len(steps); at++ {
		switch {
		case isPlace(steps[at]) && !isPlace(steps[at+1]):
			return at
		case isPlace(steps[at]):
			return -1 // arrays in an array may as well be a matrix
		case isIndex([]byte(steps[at])), isIn(listNames, []byte(steps[at-1])):
			return at
		}
	}
	return -1
}

// cutRecord parts a path into that of its record and the rest.
func (o *outline) cutRecord(path []byte) (record, inner []byte, isInside bool) {
	inner = path
	for _, want := range o.records {
		step, rest, found := bytes.Cut(inner, []byte("."))
		matches := string(step) == want || isPlace(want) && isPlace(string(step))
		if !found || !matches {
			return nil, nil, false
		}
		inner = rest
	}
	return path[:len(path)-len(inner)], inner, true
}
