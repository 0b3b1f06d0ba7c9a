package packet

import (
	"context"
	"fmt"
	"math/big"

	"ulpscope/internal/quant/packet"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// A page is one message, and how it is sent.
type page struct {
	report.Report
	args   tool.Args
	schema *packet.Schema
	errors map[*packet.Field]worstError

	bits, entities, clients, overhead, mtu int64
}

func run(ctx context.Context, a tool.Args, env tool.Env) (*report.Report, error) {
	schema := tool.Get[*packet.Schema](a, "fields")
	if schema == nil || len(schema.Fields) == 0 {
		return emptyPage(a), nil
	}
	p := &page{
		args: a, schema: schema, bits: schema.Bits(),
		entities: a.Int("entities"), clients: a.Int("clients"), overhead: a.Int("overhead"), mtu: a.Int("mtu"),
	}
	var err error
	if p.errors, err = worstErrors(ctx, env, schema); err != nil {
		return nil, err
	}
	sample, err := writeSample(schema)
	if err != nil {
		return nil, err
	}
	p.addVerdict()
	p.addValues()
	p.addMTU()
	p.addFlaws()
	p.addDecoded()
	p.addHeaderShare()
	p.addMap(sample)
	p.addFields()
	p.addTraceOffer()
	p.addTotals()
	p.addSample(sample)
	p.addJoints()
	p.addVarints()
	p.addCode(env)
	return &p.Report, nil
}

func emptyPage(a tool.Args) *report.Report {
	var starts report.Choices
	for _, example := range presets {
		starts = append(starts, report.Link{Label: example.Label, URL: a.Tool.Link(example.Query)})
	}
	r := &report.Report{
		Verdict: "Add a field to see what the packet costs.",
		Detail:  "Each has a name and a kind, such as a whole number from 0 to 100.",
	}
	r.Add(report.Section{ID: "start", Title: "Or start from a message", Body: []report.Block{starts}})
	return r
}

// bytesFor is the size of a packet whose entities take that many bits each.
func (p *page) bytesFor(bits int64) int64 { return p.overhead + (bits*p.entities+7)/8 }

// perSecond is the bandwidth of such packets for that many clients.
func (p *page) perSecond(bytes, clients int64) *big.Rat {
	rate := p.args.Rat("tick")
	return rate.Mul(rate.Mul(rate, big.NewRat(bytes, 1)), big.NewRat(clients, 1))
}

func rateText(bytesPerSecond float64) string { return show.Bytes(bytesPerSecond) + "/s" }

// lineRate gives a bandwidth as links are sold.
func lineRate(bytesPerSecond float64) string {
	bits := show.Bytes(8 * bytesPerSecond)
	return bits[:len(bits)-1] + "bit/s"
}

func (p *page) rateValue(key, label string, clients int64) report.Value {
	exact := p.perSecond(p.bytesFor(p.bits), clients)
	rate, _ := exact.Float64()
	return report.Value{
		Key: key, Data: report.Result(exact), Known: report.Exact, Label: label, Text: rateText(rate),
		Note: lineRate(rate),
	}
}

func (p *page) headerShare() float64 {
	return float64(p.overhead) / float64(max(p.bytesFor(p.bits), 1))
}

func (p *page) addVerdict() {
	unpackedBits := p.schema.UnpackedBits()
	size, unpacked := p.bytesFor(p.bits), p.bytesFor(unpackedBits)
	bytes := show.Plural(size, "byte")
	broken := p.fieldsWith(packet.Wraps | packet.OutOfReach)
	switch {
	case size > p.mtu:
		p.Verdict = fmt.Sprintf("Too big: a packet can reach %s, and the network carries only %s in one piece.",
			bytes, show.Count(p.mtu))
	case broken != nil:
		p.Verdict = fmt.Sprintf("Trouble: a packet takes %s, but some values of %s come back far off.", bytes, namesOf(broken))
	case p.headerShare() <= 0.5:
		all := p.rateValue("", show.Plural(p.clients, "client"), p.clients)
		p.Verdict = fmt.Sprintf("It fits: a packet takes %s, which is %s for %s.", bytes, all.Text, all.Label)
		p.Detail = fmt.Sprintf("The network carries up to %s in one piece. Check each field’s worst error below.",
			show.Plural(p.mtu, "byte"))
	default:
		p.Verdict = fmt.Sprintf("It fits, but is mostly header: %s of the packet’s %s.", show.Count(p.overhead), bytes)
		// The header has eaten the saving only if the payload halves and the packet does not lose even a third.
		if unpacked > size && 2*p.bits <= unpackedBits && 3*size > 2*unpacked {
			p.Verdict = fmt.Sprintf("It fits, but is mostly header: the fields shrink from %s to %s, the packet only from %s to %s.",
				show.Plural(unpackedBits, "bit"), show.Count(p.bits), show.Plural(unpacked, "byte"), show.Count(size))
		}
		p.Detail = "Fewer bits cannot shrink a header. To save more, send fewer packets with more in each."
	}
}

func (p *page) addValues() {
	unpacked, size := p.schema.UnpackedBits(), p.bytesFor(p.bits)
	one := p.rateValue("client_bytes_per_second", "One client", 1)
	if p.clients == 1 {
		one.Label = ""
	}
	p.Show(
		report.Value{
			Key: "payload_bits", Data: p.bits, Known: report.Exact,
			Label: "One entity", Text: show.Plural(p.bits, "bit"), Note: show.Count(unpacked) + " unpacked",
		},
		report.Value{
			Key: "packet_bytes", Data: size, Known: report.Exact,
			Label: "Packet", Text: show.Plural(size, "byte"), Note: show.Count(p.bytesFor(unpacked)) + " unpacked",
		},
		one, p.rateValue("bytes_per_second", show.Plural(p.clients, "client"), p.clients),
	)
	p.Set("header_share", p.headerShare(), report.Exact)
	p.Set("unpacked_bits", unpacked, report.Exact)
	p.Set("unpacked_packet_bytes", p.bytesFor(unpacked), report.Exact)
}

func (p *page) addMTU() {
	size, room := p.bytesFor(p.bits), max(p.mtu-p.overhead, 0)
	var fit int64
	if p.bits > 0 {
		fit = 8 * room / p.bits
		value := report.Value{
			Key: "entities_per_mtu", Data: fit, Known: report.Exact,
			Label: "Room for", Text: show.Count(fit), Note: "entities in " + show.Plural(p.mtu, "byte"),
		}
		if size > p.mtu {
			value.Tone = report.Bad
		}
		p.Show(value)
	}
	if size <= p.mtu {
		return
	}
	warning := report.Warning{Code: "over-mtu", Title: "The packet does not fit the MTU.",
		Message: "It will be split or dropped, and losing any piece loses it all."}
	switch {
	case fit > 0:
		// Pasted bytes hold the old count.
		warning.Fix = report.Link{
			Label: "Send " + show.Plural(fit, "entity|entities"),
			URL:   p.args.With("entities", fmt.Sprint(fit), "hex", ""),
		}
	case room == 0:
		warning.Message += " The header alone fills it: raise the MTU, which counts the header, or shorten the header."
	default:
		warning.Message += " Not even one entity fits: send fewer fields at a time."
	}
	p.Warn(warning)
}
