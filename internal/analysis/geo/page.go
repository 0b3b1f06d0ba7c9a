package geo

import (
	"context"
	"fmt"
	"math/big"
	"strings"

	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/sim/globe"
	"ulpscope/internal/tool"
)

// coarsestPlace is where floats do worst: the longest degrees of longitude, in the binade from 128.
var coarsestPlace = globe.At(new(big.Rat), big.NewRat(180, 1))

// page is what is known about one request. Without a place it is about the coarsest.
type page struct {
	args      tool.Args
	place     globe.Place
	tolerance float64

	forms            []form
	floats, decimals form
	winner           form
	hasWinner        bool
}

func run(_ context.Context, a tool.Args, _ tool.Env) (*report.Report, error) {
	p := page{args: a, place: coarsestPlace, tolerance: a.Float("tolerance")}
	if a.Has("at") {
		c := tool.Get[coordinates](a, "at")
		p.place = globe.At(c.latitude.degrees, c.longitude.degrees)
	}
	p.forms = formsAt(p.place, int(a.Int("digits")))
	p.floats = floatForm(p.place)
	p.decimals = decimalForm(p.place, int(a.Int("digits")))
	p.winner, p.hasWinner = smallestWithin(p.forms, p.tolerance)

	r := &report.Report{Verdict: p.verdict(), Detail: p.detail()}
	if a.Has("at") {
		p.setValues(r)
	}
	p.showHeadline(r)
	r.Add(p.gridSection(), p.formsSection(), p.coordinatesSection())
	return r, nil
}

func (p page) keeps(f form) bool { return f.worstError <= p.tolerance }

func (p page) tone(f form) report.Tone {
	if p.keeps(f) {
		return report.Good
	}
	return report.Bad
}

func (p page) verdict() string {
	where := "here"
	if !p.args.Has("at") {
		where = "everywhere"
	}
	worst := show.LengthUp(p.floats.worstError)
	switch {
	case p.keeps(p.floats):
		return fmt.Sprintf("Floats are enough %s: they move a place by %s at most.", where, worst)
	case p.hasWinner:
		return fmt.Sprintf("Floats are not enough %s: they move a place by up to %s. Use %s.", where, worst, p.winner.name)
	}
	return fmt.Sprintf("Not even doubles hold a place to %s %s. Store offsets from a nearby origin.",
		show.Length(p.tolerance), where)
}

func (p page) detail() string {
	var sentences []string
	if p.hasWinner && p.winner.key != p.floats.key {
		sentences = append(sentences, fmt.Sprintf("Those take %s and stay within %s, inside your %s.",
			show.Plural(p.winner.bytes, "byte"), show.LengthUp(p.winner.worstError), show.Length(p.tolerance)))
	}
	if p.hasWinner {
		for _, elsewhere := range formsAt(coarsestPlace, 0) {
			if elsewhere.key == p.winner.key && !p.keeps(elsewhere) {
				sentences = append(sentences, fmt.Sprintf("That does not hold everywhere: "+
					"on the equator at 180° they are up to %s off.",
					show.LengthUp(elsewhere.worstError)))
			}
		}
	}
	if !p.args.Has("at") {
		sentences = append(sentences, "These figures are for the equator at 180°, where floats do worst. "+
			"Type a place to see its own.")
	}
	return strings.Join(sentences, " ")
}

func (p page) setValues(r *report.Report) {
	c := tool.Get[coordinates](p.args, "at")
	r.Set("latitude", c.latitude.float(), report.Exact)
	r.Set("longitude", c.longitude.float(), report.Exact)
	for _, f := range p.forms {
		if f.grid != nil {
			r.Set(f.key+"_north", f.grid.Step.North, report.Exact)
			r.Set(f.key+"_east", f.grid.Step.East, report.Exact)
		}
	}
	r.Set("ecef", p.place.EarthCentred(), report.Exact)
	r.Set("ecef_f32", p.place.EarthCentredGaps().Largest(), report.Exact)
	if p.place.OnMercator() {
		x, y := p.place.Mercator()
		r.Set("mercator", []any{x, y}, report.Exact)
	}
}

func (p page) showHeadline(r *report.Report) {
	step := p.floats.grid.Step
	r.Show(
		report.Value{Label: "Float step, north", Text: groundText(step.North)},
		report.Value{Label: "Float step, east", Text: groundText(step.East)},
		report.Value{
			Key: "f32_error", Data: p.floats.worstError, Known: report.Bounded,
			Label: "Worst error in floats", Text: show.LengthUp(p.floats.worstError), Tone: p.tone(p.floats),
		},
	)
	if p.hasWinner {
		r.Set("smallest", p.winner.key, report.Exact)
	}
	if places, enough := decimalsWithin(p.place, p.tolerance); enough {
		r.Show(report.Value{
			Key: "digits_needed", Data: places, Known: report.Exact,
			Label: "Decimal places needed", Note: "as text, for " + show.Length(p.tolerance),
			Link: p.args.With("digits", fmt.Sprint(places)),
		})
	}
}

// groundText spares the reader the digits of a step far below anything on the ground, as floats near 0° have.
func groundText(metres float64) string {
	const least = 1e-12
	if metres > 0 && metres < least {
		return "<" + show.Length(least)
	}
	return show.Length(metres)
}

func groundCell(metres float64) report.Cell {
	return report.Cell{Data: metres, Text: groundText(metres)}
}

func capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

func (p page) formsSection() report.Section {
	table := &report.Table{ID: "forms", Columns: []report.Column{
		{Key: "form", Label: "stored as", Words: true},
		{Key: "enough", Label: "enough"},
		{Key: "bytes", Label: "bytes"},
		{Key: "north", Label: "step north", Unit: "m"},
		{Key: "east", Label: "step east", Unit: "m"},
		{Key: "max_error", Label: "worst error", Unit: "m"},
		{Key: "error", Label: "this place moves", Unit: "m"},
	}}
	for _, f := range p.forms {
		gap := p.place.EarthCentredGaps().Largest()
		step := globe.Ground{North: gap, East: gap}
		if f.grid != nil {
			step = f.grid.Step
		}
		worst := report.Cell{Data: f.worstError, Text: show.LengthUp(f.worstError)}
		enough := report.Cell{Data: p.keeps(f), Tone: p.tone(f)}
		row := table.Add(report.Cell{Data: f.key, Text: capital(f.name)}, enough, f.bytes,
			groundCell(step.North), groundCell(step.East), worst, groundCell(f.moved))
		row.Current = p.hasWinner && f.key == p.winner.key
	}
	local := report.Prose(fmt.Sprintf(
		"To draw or simulate in floats, subtract a nearby origin first, in doubles. "+
			"Metres north and east of it then hold %s for %s each way.",
		show.Length(p.tolerance), show.LengthDown(localReach(p.tolerance))))
	assumptions := report.Note("On the WGS 84 ellipsoid, at height 0. The worst error is half a cell's diagonal, " +
		"and assumes rounding " +
		"to the nearest: cutting digits off doubles it. ECEF's steps are those of its coarsest axis, " +
		"which need not lie along the ground.")
	return report.Section{ID: "forms", Title: "Every form, smallest first", Body: []report.Block{table, local, assumptions}}
}

func (p page) coordinatesSection() report.Section {
	const digits = 10
	latitude, _ := p.place.Latitude.Float64()
	longitude, _ := p.place.Longitude.Float64()
	position := p.place.EarthCentred()
	facts := report.Facts{
		{Label: "Degrees", Text: show.Typed(latitude) + ", " + show.Typed(longitude)},
		{Label: "As floats", Text: asFloat(p.place.Latitude) + ", " + asFloat(p.place.Longitude)},
		{Label: "As integers", Text: inTenMillionths(p.place.Latitude) + ", " + inTenMillionths(p.place.Longitude)},
		{Label: "ECEF, in metres", Text: show.Vector(position[:], digits)},
	}
	mercator := report.Fact{
		Label: "Web Mercator", Text: fmt.Sprintf("The map ends at ±%v°.", globe.MercatorLimit), Words: true,
	}
	if p.place.OnMercator() {
		x, y := p.place.Mercator()
		mercator.Text, mercator.Words = show.Vector([]float64{x, y}, digits), false
	}
	return report.Section{
		ID: "coordinates", Title: "This place in each form", Folded: true, Body: []report.Block{append(facts, mercator)},
	}
}

func inTenMillionths(degrees *big.Rat) string {
	return new(big.Rat).Mul(degrees, big.NewRat(1e7, 1)).FloatString(0)
}

func asFloat(degrees *big.Rat) string {
	stored, _ := degrees.Float32()
	return show.Typed(float64(stored))
}
