package packet

import (
	"fmt"

	"ulpscope/internal/quant/packet"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

// flawWarnings are the faults that a field brings into the packet. Its own tool has the rest.
var flawWarnings = []struct {
	flaw                       packet.Flaw
	code, title, message, cure string
}{
	{packet.Wraps, "overflow", "Codes wrap around in %s.", "Values near the end of the range come back far away.", "Make room"},
	{packet.OutOfReach, "out-of-reach", "The codec does not cover the range of %s.",
		"Values beyond its last code are clamped, or come back as infinity.", "Cover the range"},
	{packet.Overshoots, "code-past-end", "The formula overshoots its last code in %s.",
		"This writer holds the code at the end; one that does not would spill into the next field.", "Keep the codes in range"},
	{packet.LosesZero, "zero-lost", "Zero does not come back as zero in %s.",
		"That is harmless for a position, but a velocity or a turn never comes to rest.", "Keep zero"},
	{packet.Clamped, "clamped", "A sample lies outside the range of %s.", "The worst error does not cover it.", "Widen the range"},
}

// mostMended limits the search for a cure, which is made again at every keystroke.
const mostMended = 32

func (p *page) addFlaws() {
	for _, about := range flawWarnings {
		flawed := p.fieldsWith(about.flaw)
		if flawed == nil {
			continue
		}
		warning := report.Warning{Code: about.code, Title: fmt.Sprintf(about.title, namesOf(flawed)), Message: about.message}
		if warning.Fix = p.mend(flawed, about.flaw, about.cure); warning.Fix.URL == "" {
			warning.Show = report.Link{Label: "Show me " + flawed[0].Name, URL: toolLink(flawed[0])}
		}
		p.Warn(warning)
	}
}

func (p *page) fieldsWith(flaws packet.Flaw) (fields []*packet.Field) {
	for _, f := range p.schema.Fields {
		if f.Flaws()&flaws != 0 {
			fields = append(fields, f)
		}
	}
	return fields
}

func namesOf(fields []*packet.Field) string {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.Name
	}
	return listSome(names, 3)
}

// mend links to the message with every one of the fields cured, unless that would cost its place within the MTU.
func (p *page) mend(fields []*packet.Field, flaw packet.Flaw, label string) report.Link {
	if len(fields) > mostMended {
		return report.Link{}
	}
	var replacements []*packet.Field
	var extra int64
	for _, f := range fields {
		mended := f.Mended(flaw)
		if mended == nil {
			return report.Link{}
		}
		replacements = append(replacements, mended)
		extra += mended.Bits() - f.Bits()
	}
	if p.bytesFor(p.bits) <= p.mtu && p.bytesFor(p.bits+extra) > p.mtu {
		return report.Link{}
	}
	if extra > 0 {
		label += ", for " + show.Plural(extra, "more bit")
	}
	// Pasted bytes were written with the old fields.
	return report.Link{Label: label, URL: p.args.With("fields", p.schema.Respell(replacements), "hex", "")}
}
