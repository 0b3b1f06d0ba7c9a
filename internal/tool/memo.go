package tool

import "context"

// Memo keeps heavy results between requests, and lets simultaneous requests share one computation.
// Keys are comparable. Tools reach it through a Memoized.
type Memo interface {
	Do(ctx context.Context, key any, compute func() (any, error)) (any, error)
}

// Memoized is one kind of remembered work, from keys of type K to results of type V.
// Declare it as a package's variable: its address keeps its keys apart from those of all other work.
//
//	var proofs tool.Memoized[proofKey, quant.Proof]
type Memoized[K comparable, V any] struct {
	_ byte // variables of no size may share an address
}

type memoKey[K comparable, V any] struct {
	work *Memoized[K, V]
	key  K
}

// Get returns what compute gave before for this key, or runs it. The key must hold all that the work depends on,
// by value. The result is shared, so it must not be modified afterwards.
func (m *Memoized[K, V]) Get(ctx context.Context, env Env, key K, compute func() (V, error)) (V, error) {
	if env.Memo == nil || holdsNaN(key) {
		return compute()
	}
	value, err := env.Memo.Do(ctx, memoKey[K, V]{m, key}, func() (any, error) { return compute() })
	if value == nil {
		var none V
		return none, err
	}
	return value.(V), err
}

// holdsNaN finds the keys that equal nothing, which a map could store but never find or delete.
func holdsNaN[K comparable](key K) bool {
	same := key
	return key != same
}
