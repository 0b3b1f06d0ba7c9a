package quantize

import (
	"fmt"
	"math"
	"slices"

	"ulpscope/internal/analysis/recorded"
	"ulpscope/internal/quant"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// addWarnings says what is wrong with the recording itself, or with its reading. Since the page's other
// figures rest on those, their warnings go first.
func (d *dataSummary) addWarnings(r *report.Report, a tool.Args, link func(*quant.Codec) string) {
	var first []report.Warning
	if d.losesToFloat32(a) {
		first = append(first, d.lossWarning(a))
		r.Detail = "The figures below start from those float32s, so they look better than the truth."
		r.Verdict = fmt.Sprintf("Trouble before any codec: float32 itself moves these values by up to %s.", unitsOf(a).bound(d.Lost))
	}
	if d.Doubt != "" {
		first = append(first, recorded.Ambiguity(a, d.Column, d.Doubt))
	}
	if d.wrapped > 0 {
		first = append(first, d.wrapWarning(unitsOf(a), link))
	}
	r.Warnings = slices.Insert(r.Warnings, 0, first...)
	if blanks := d.Column.Blanks; blanks > 0 {
		r.Warn(report.Warning{Code: "samples-blank", Title: "Skipped " + show.Plural(blanks, "empty cell") + ".",
			Message: "NA and its like count as empty. If an empty cell means zero, write 0 in it."})
	}
}

// losesToFloat32 reports whether rounding the file's doubles matters beside the error that the user accepts.
func (d *dataSummary) losesToFloat32(a tool.Args) bool {
	accepted := d.worstInside
	if a.Float("tolerance") > 0 {
		accepted = a.Float("tolerance")
		if a.Tool.Param("relative") != nil {
			accepted += float64(a.Float("relative") * math.Abs(d.LostAt))
		}
		if d.Lost > accepted {
			return true
		}
	}
	// Doubles that no origin would bring nearer to zero are simply more precise than a float32 needs to be.
	return d.Lost > accepted/10 && d.LosesDigits() && d.betterOrigin() != 0
}

// betterOrigin is a round number near the middle of the values, or 0 if they lie too near zero to gain from one.
func (d *dataSummary) betterOrigin() float64 {
	span, middle := d.Most-d.Least, d.Least/2+d.Most/2
	if math.Abs(middle) <= span {
		return 0
	}
	const doubleDigits = 17
	for digits := 1; digits < doubleDigits; digits++ {
		if origin := show.Round(middle, digits); math.Abs(origin-middle) <= span/2 {
			return origin
		}
	}
	return middle
}

func (d *dataSummary) lossWarning(a tool.Args) report.Warning {
	warning := report.Warning{
		Code:  "float-limited",
		Title: "The recording does not fit in float32.",
		Message: fmt.Sprintf("%s becomes %s before it is encoded.",
			show.F64(d.LostAt), show.F64(float64(float32(d.LostAt)))),
	}
	shift := d.betterOrigin()
	if shift == 0 {
		warning.Message += " Keep these values in doubles or whole numbers, or send each one's distance from a nearby origin."
		return warning
	}
	changes := []string{"origin", show.Typed(d.key.origin + shift), "value", "", "keep", ""}
	for _, end := range []string{"min", "max"} {
		if a.Has(end) {
			changes = append(changes, end, show.Typed(a.Float(end)-shift))
		}
	}
	warning.Message += " Subtract an origin while they are still doubles."
	warning.Fix = report.Link{Label: "Subtract " + show.F64(d.key.origin+shift) + " first", URL: a.With(changes...)}
	return warning
}

func (d *dataSummary) wrapWarning(u units, link func(*quant.Codec) string) report.Warning {
	c, x := d.codec, d.wireWitness
	warning := report.Warning{
		Code:  "overflow",
		Title: fmt.Sprintf("%s will wrap around.", show.Plural(d.wrapped, "recorded value")),
		Message: fmt.Sprintf("This codec does not clamp, and their codes do not fit in %s: %s arrives as %s.",
			show.Plural(c.Width, "bit"), u.value(x), u.returned(c.Decode(received(c, c.Encode(x))))),
	}
	for _, wider := range widened(c, d.least(), d.most()) {
		if wider != nil && !wider.Wraps() && (c.LosesZero() || !wider.LosesZero()) {
			label := fmt.Sprintf("Cover %s, %s", u.span(wider.Min, wider.Max), show.Plural(wider.Width, "bit"))
			warning.Fix = report.Link{Label: label, URL: link(wider)}
			break
		}
	}
	return warning
}
