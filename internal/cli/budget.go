package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"

	"ulpscope/internal/ieee"
	"ulpscope/internal/number"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

// budget is one --require.
type budget struct {
	key, operator, limit string
}

var budgetForm = regexp.MustCompile(`^\s*(\w+|\w+\..+\.\w+)\s*(<=|>=|==|<|>|=)\s*(\S.*)$`)

func parseBudget(text string) (budget, error) {
	m := budgetForm.FindStringSubmatch(text)
	if m == nil {
		return budget{}, errors.New("a budget is a value key or TABLE.ROW.COLUMN, one of <= < >= > =, and a number, in quotes: 'max_error<=0.12'")
	}
	return budget{m[1], m[2], strings.TrimSpace(m[3])}, nil
}

func (b budget) String() string { return b.key + b.operator + b.limit }

// figure returns a value as a number, if it is one. Numbers that JSON cannot hold are strings, and so are float's decimals.
func figure(value any) (n ieee.Real, text string, ok bool) {
	if _, isSource := value.(report.Lazy); isSource {
		return n, "", false
	}
	data := report.Portable(value)
	text = report.DataText(data)
	switch data := data.(type) {
	case float64:
		return ieee.FromFloat64(data), text, true
	case int64, json.Number, string:
		parsed, err := number.Parse(text)
		return parsed.Real, text, err == nil && !strings.HasPrefix(text, "0x")
	}
	return n, text, false
}

// bound reads the limit. A length comes out in the tool's world units, and a duration in seconds.
func (b budget) bound(args tool.Args) (ieee.Real, error) {
	var failure error
	for _, units := range []number.Units{number.Durations, number.Degrees, number.Lengths(args.Unit())} {
		limit, err := (&number.Reader{Units: units}).Number(b.limit)
		if err == nil && limit.Class != ieee.NotANumber {
			return limit.Real, nil
		}
		failure = cmp.Or(err, errors.New("Nothing can meet a budget of NaN. Use a number."))
	}
	return ieee.Real{}, tool.Invalid("require", "%s", failure)
}

// missed words each budget that the result misses. One that could never be judged is an error, so that a typo cannot pass a build.
func missed(budgets []budget, args tool.Args, result *report.Report) ([]string, error) {
	var misses []string
	for _, b := range budgets {
		data, err := subject(result, b.key)
		if err != nil {
			return nil, err
		}
		limit, err := b.bound(args)
		if err != nil {
			return nil, err
		}
		if !b.isMet(data, limit) {
			_, text, _ := figure(data)
			misses = append(misses, fmt.Sprintf("Budget missed: %s is %s, and the budget is %s.", b.key, text, b))
		}
	}
	return misses, nil
}

func (b budget) isMet(value any, limit ieee.Real) bool {
	got, _, _ := figure(value)
	if got.Class == ieee.NotANumber {
		return false
	}
	order := got.Rat().Cmp(limit.Rat())
	if _, isFloat := report.Portable(value).(float64); isFloat && limit.Class == ieee.Finite && !math.IsInf(limit.Float64(), 0) {
		order = cmp.Compare(got.Float64(), limit.Float64()) // so that a figure copied from the JSON equals itself
	} else if got.Class == ieee.Infinite || limit.Class == ieee.Infinite {
		order = cmp.Compare(infinity(got), infinity(limit))
	}
	sign := [...]string{"<", "=", ">"}[order+1]
	return strings.Contains(b.operator, sign)
}

// infinity is ±1 for an infinite number and 0 for any other.
func infinity(n ieee.Real) float64 {
	if n.Class != ieee.Infinite {
		return 0
	}
	return math.Copysign(1, n.Float64())
}

// judge prints each miss with its figure, its budget and the link.
func judge(c console, result *report.Report, misses []string, strict bool, base string) error {
	if strict {
		for _, warning := range result.Warnings {
			misses = append(misses, fmt.Sprintf("Budget missed: --strict allows no warning, and there is %s. %s", warning.Code, warning))
		}
	}
	if misses == nil {
		return nil
	}
	fmt.Fprintln(c.err, report.Printable(strings.Join(misses, "\n")+"\nSee "+base+result.Link))
	return errMissed
}
