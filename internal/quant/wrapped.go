package quant

import (
	"math/bits"
	"sync/atomic"
)

// wrappedCodes is the set of codes met so far, of those that several runs may share. It is safe for concurrent use.
//
// Two ranks share a code only if they are a modulus apart, so one is at least half a modulus from zero. Ranks that
// wrap are float32 values, so beyond 24 bits that one, and hence the code, ends in zeros. 2 MiB is always enough.
type wrappedCodes struct {
	zeros int
	seen  []atomic.Uint64
}

// wrappedIn returns an empty set, or nil if every run in [from, to] has a code of its own.
func (c *Codec) wrappedIn(from, to float32) *wrappedCodes {
	if c.modulus == 0 || c.Slot(to)-c.Slot(from) < c.modulus && !c.kind.Uneven {
		return nil
	}
	zeros := max(bits.TrailingZeros64(uint64(c.modulus))-24, 0)
	return &wrappedCodes{zeros, make([]atomic.Uint64, (c.modulus>>zeros+63)/64)}
}

// isRepeat adds a run's code, and reports whether another run had it already.
func (w *wrappedCodes) isRepeat(code int64) bool {
	if code&(1<<w.zeros-1) != 0 {
		return false
	}
	place := code >> w.zeros
	word, bit := &w.seen[place>>6], uint64(1)<<(place&63)
	return word.Load()&bit != 0 || word.Or(bit)&bit != 0
}
