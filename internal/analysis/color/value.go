package color

import (
	"fmt"
	"math"
	"slices"

	"ulpscope/internal/quant/color"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

// value is the user's colour, or black if there is none.
func (p *page) value() (v color.RGB) {
	for i, n := range p.args.Numbers("value") {
		v[i] = n.Float32()
	}
	return v
}

// holdsValue reports whether the user's colour is neither clamped nor made infinite.
func (p *page) holdsValue(r rating) bool { return p.staysUnclamped(r) && p.staysFinite(r) }

func (p *page) staysUnclamped(r rating) bool { return r.Clamp(p.value()) == p.value() }

func (p *page) staysFinite(r rating) bool { return !math.IsInf(r.Error(p.value()), 0) }

var fieldTones = []report.Tone{report.Amber, report.Good, report.Violet, report.Teal}

// addValue follows the user's colour through the format.
func (p *page) addValue() {
	if !p.args.Has("value") {
		return
	}
	c, v := p.chosen.Codec, p.value()
	code := c.Encode(v)
	back, lost := c.Decode(code), c.Error(v)
	pattern := fmt.Sprintf("0x%0*x", (c.Width()+3)/4, code)
	p.Set("code", pattern, report.Exact)
	p.Set("decoded", back[:], report.Exact)
	shown := report.Value{
		Key: "relative_error", Data: lost, Known: report.Exact,
		Label: "Your colour", Text: show.Percent(lost) + " off", Note: pattern, Tone: report.Input,
	}
	switch {
	case lost == 0:
		shown.Text = "exact"
	case math.IsInf(lost, 0):
		shown.Text = "infinite"
	}
	p.Show(shown)
	p.warnOfValue()

	table := &report.Table{Columns: []report.Column{
		{Key: "channel", Label: "channel", Words: true}, {Key: "sent", Label: "given"}, {Key: "received", Label: "comes back as"},
	}}
	for i, x := range v {
		table.Add(c.Fields[i].Name, report.Cell{Data: x, Tone: report.Input}, back[i])
	}
	p.Add(report.Section{ID: "value", Title: "Your colour, bit by bit", Folded: true, Body: []report.Block{bitsOf(c, code), table}})
}

func bitsOf(c *color.Codec, code uint64) (bits report.Bits) {
	for i, field := range c.Fields {
		pattern := fmt.Sprintf("%0*b", field.Bits, code&(1<<field.Bits-1))
		bits.Groups = append(bits.Groups, report.BitGroup{Label: field.Name, Bits: pattern, Tone: fieldTones[i]})
		code >>= field.Bits
	}
	slices.Reverse(bits.Groups)
	return bits
}

func (p *page) warnOfValue() {
	if p.holdsValue(p.chosen) {
		return
	}
	c, v := p.chosen.Codec, p.value()
	warning := report.Warning{
		Code:  "overflow",
		Title: "Your colour becomes infinite.",
		Message: fmt.Sprintf("%s reaches only %s, and a blur spreads an infinity over the screen. Clamp before you store.",
			c.Title, show.F32(c.Ceiling())),
	}
	if c.Clamps {
		var changes []string
		for i, held := range c.Clamp(v) {
			if held != v[i] {
				changes = append(changes, fmt.Sprintf("%s from %s to %s", c.Fields[i].Name, show.F32(v[i]), show.F32(held)))
			}
		}
		warning = report.Warning{
			Code: "clamped", Title: "Your colour does not fit.",
			Message: "It is clamped: " + show.List(changes, "and") + ".",
		}
	}
	_, warning.Fix = p.cure(p.holdsValue)
	p.Warn(warning)
}
