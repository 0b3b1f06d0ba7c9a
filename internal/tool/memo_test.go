package tool

import (
	"context"
	"math"
	"testing"
)

type mapMemo map[any]any

func (m mapMemo) Do(_ context.Context, key any, compute func() (any, error)) (any, error) {
	if value, found := m[key]; found {
		return value, nil
	}
	value, err := compute()
	m[key] = value
	return value, err
}

func TestMemoizedKeepsKindsOfWorkApart(t *testing.T) {
	var doubles, squares Memoized[float64, float64]
	memo, runs := mapMemo{}, 0
	get := func(work *Memoized[float64, float64], key, result float64) float64 {
		value, _ := work.Get(t.Context(), Env{Memo: memo}, key, func() (float64, error) {
			runs++
			return result, nil
		})
		return value
	}
	if get(&doubles, 3, 6) != 6 || get(&squares, 3, 9) != 9 || get(&doubles, 3, -1) != 6 || runs != 2 {
		t.Errorf("after %d runs the memo holds %v", runs, memo)
	}
	if get(&doubles, math.NaN(), 1) != 1 || len(memo) != 2 {
		t.Errorf("a key that can never be found was stored: %v", memo)
	}
}

type wrongMemo struct{}

func (wrongMemo) Do(context.Context, any, func() (any, error)) (any, error) { return "text", nil }

func TestAResultOfTheWrongTypeFailsLoudly(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("a string passed for a number")
		}
	}()
	var numbers Memoized[int, int]
	_, _ = numbers.Get(t.Context(), Env{Memo: wrongMemo{}}, 1, func() (int, error) { return 1, nil })
}
