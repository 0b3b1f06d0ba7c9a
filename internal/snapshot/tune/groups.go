package tune

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"ulpscope/internal/number"
	"ulpscope/internal/snapshot"
	"ulpscope/internal/snapshot/recording"
	"ulpscope/internal/table"
)

// A Group is the columns that make one field.
type Group struct {
	Name      string // a C identifier
	Nature    Nature
	Columns   []string
	Low, High float64 // the least and greatest number in them
	Circular  bool    // its name says that it holds degrees
}

// A Nature is what a group's values look like.
type Nature uint8

// The natures.
const (
	Numbers Nature = iota
	Rotation
	Flags  // 0 and 1
	Wholes // counters and choices
)

// Groups sorts a recording's columns of numbers into fields, in the order of the file.
func Groups(r *recording.Recording) ([]Group, error) {
	var groups []Group
	taken := map[string]bool{}
	for _, family := range families(r) {
		g := Group{Name: unique(family.stem, taken), Low: math.Inf(1), High: math.Inf(-1), Circular: true}
		whole := true
		for _, column := range family.columns {
			if column.Name != "" && column.Label != column.Name {
				return nil, recording.Refuse(
					recording.BadFile,
					"Two columns are called %s. Give each its own name.",
					number.Quote(column.Name),
				)
			}
			low, high, err := recording.Extent(r.Table, column)
			if err != nil {
				return nil, err
			}
			g.Columns = append(g.Columns, column.Label)
			g.Low, g.High = min(g.Low, low), max(g.High, high)
			g.Circular = g.Circular && snapshot.IsAngle(column.Label)
			whole = whole && recording.IsWhole(column)
		}
		switch {
		case len(family.columns) == 4 && haveUnitLength(family.columns):
			g.Nature = Rotation
		case whole && g.Low >= 0 && g.High <= 1:
			g.Nature = Flags
		case whole:
			g.Nature = Wholes
		}
		groups = append(groups, g)
	}
	if len(groups) == 0 {
		return nil, recording.Refuse(
			recording.BadFile,
			"The recording has nothing to send. "+
				"Beside the tick and the entity, add columns of numbers, such as pos_x and pos_y.",
		)
	}
	return groups, nil
}

// A family is the columns that differ only in their axis.
type family struct {
	stem    string
	columns []*table.Column
}

// The elements of a JSON array are numbered from 1.
var axisEnding = regexp.MustCompile(`^(.*?)(?:[_.]?([xyzwXYZW])|\.([1-4]))$`)

// splitAxis gives a column's stem, and its axis from 0 to 3; or −1 if it has none.
func splitAxis(column *table.Column) (stem string, axis int) {
	match := axisEnding.FindStringSubmatch(column.Bare())
	if match == nil {
		return column.Bare(), -1
	}
	return match[1], strings.Index("xyzw1234", strings.ToLower(match[2]+match[3])) % 4
}

func families(r *recording.Recording) []*family {
	var all []*family
	byStem := map[string]*family{}
	for _, column := range r.Columns {
		if !column.IsNumeric() || column.Times > 0 {
			continue
		}
		stem, axis := splitAxis(column)
		if known := byStem[strings.ToLower(stem)]; known != nil && axis >= 0 {
			known.stem, _ = splitAxis(known.columns[0])
			known.columns = append(known.columns, column)
			continue
		}
		all = append(all, &family{column.Bare(), []*table.Column{column}})
		if axis >= 0 {
			byStem[strings.ToLower(stem)] = all[len(all)-1]
		}
	}
	for _, f := range all {
		slices.SortStableFunc(f.columns, func(a, b *table.Column) int {
			_, first := splitAxis(a)
			_, second := splitAxis(b)
			return first - second
		})
	}
	return all
}

// haveUnitLength allows for a few rows that do not, as when an entity is recorded before it is set up.
func haveUnitLength(columns []*table.Column) bool {
	rows, strays := len(columns[0].Values), 0
	for row := range rows {
		if !recording.HasUnitLength(columns, row) {
			strays++
		}
	}
	return 100*strays <= rows
}

var notInIdentifier = regexp.MustCompile(`[^A-Za-z0-9_]+`)

// unique makes an identifier of a stem. Bare x, y and z are a position.
func unique(stem string, taken map[string]bool) string {
	const longest = 48
	base := strings.Trim(notInIdentifier.ReplaceAllString(stem, "_"), "_")
	base = base[:min(len(base), longest)]
	switch {
	case stem == "":
		base = "pos"
	case base == "" || base[0] <= '9':
		base = "field" + base
	}
	name := base
	for n := 2; taken[strings.ToLower(name)]; n++ {
		name = fmt.Sprint(base, "_", n)
	}
	taken[strings.ToLower(name)] = true
	return name
}
