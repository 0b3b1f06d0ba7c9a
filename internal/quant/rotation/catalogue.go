package rotation

import (
	"cmp"
	"slices"
	"sort"
	"sync"
)

// floatFormats stand for quat-float in comparisons.
var floatFormats = []string{"e2m1fn", "e2m3fn", "e4m3fn", "f16"}

// catalogue holds each kind's sizes, once they have been asked for.
var catalogue sync.Map

// Sizes returns the kind at each of its sizes, coarsest first. The slice is shared.
func (k *Kind) Sizes() []*Codec {
	sizes, known := catalogue.Load(k)
	if !known {
		sizes, _ = catalogue.LoadOrStore(k, k.buildSizes())
	}
	return sizes.([]*Codec)
}

func (k *Kind) buildSizes() (sizes []*Codec) {
	add := func(p Params) {
		c, _ := k.New(p) // every one of these is valid
		sizes = append(sizes, c)
	}
	if k.Takes("format") {
		for _, format := range floatFormats {
			add(Params{Format: format})
		}
		return sizes
	}
	for bits := k.MinBits; bits <= k.MaxBits; bits++ {
		add(Params{Bits: bits, Offset: centredOffset})
	}
	return sizes
}

// Kinds lists the family's kinds.
func (f Family) Kinds() []*Kind {
	return slices.DeleteFunc(slices.Clone(Kinds), func(k *Kind) bool { return k.Family != f })
}

// Within returns the kind's coarsest size whose bound meets the tolerance, or else its finest.
func (k *Kind) Within(degrees float64) *Codec {
	sizes := k.Sizes()
	if i := slices.IndexFunc(sizes, func(c *Codec) bool { return c.Bound() <= degrees }); i >= 0 {
		return sizes[i]
	}
	return sizes[len(sizes)-1]
}

// Fitting returns the kind's finest size that fits in width bits, or else its coarsest.
func (k *Kind) Fitting(width int) *Codec {
	sizes := k.Sizes()
	return sizes[max(sort.Search(len(sizes), func(i int) bool { return sizes[i].Width > width })-1, 0)]
}

// Contenders returns each kind's answer to a tolerance, best first: those that meet it, by width,
// then those that cannot, by bound.
func (f Family) Contenders(degrees float64) (contenders []*Codec) {
	for _, kind := range f.Kinds() {
		contenders = append(contenders, kind.Within(degrees))
	}
	slices.SortStableFunc(contenders, func(a, b *Codec) int {
		return cmp.Or(
			cmp.Compare(max(a.Bound(), degrees), max(b.Bound(), degrees)),
			a.Width-b.Width,
			a.TightWidth()-b.TightWidth(),
			cmp.Compare(a.Bound(), b.Bound()),
		)
	})
	return contenders
}
