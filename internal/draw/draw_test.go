package draw

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	_ "ulpscope/internal/testkit/seeded"
)

func TestTicksAreRound(t *testing.T) {
	for _, c := range []struct {
		scale Scale
		want  []float64
	}{
		{Scale{From: -0.26, To: 0.26, End: 300}, []float64{-0.2, -0.1, 0, 0.1, 0.2}},
		{Scale{From: 1, To: 1e12, End: 200, Log: true}, []float64{1, 1e3, 1e6, 1e9, 1e12}},
		{Scale{From: 1, To: 30, End: 400, Log: true}, []float64{1, 2, 5, 10, 20}},
	} {
		if got := c.scale.Ticks(50); !slices.Equal(got, c.want) {
			t.Errorf("%+v: %v", c.scale, got)
		}
	}
}

func TestTrackFollowsThePointer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		from := rapid.Float64Range(-1e6, 1e6).Draw(t, "from")
		scale := Scale{From: from, To: from + rapid.Float64Range(1e-3, 1e6).Draw(t, "span"), End: 160}
		for pixel, stop := range scale.Track().Stops {
			if value, err := strconv.ParseFloat(stop, 64); err != nil || math.Abs(scale.Pixel(value)-float64(pixel)) > 1.01 {
				t.Fatalf("stop %d is %s", pixel, stop)
			}
		}
	})
}

func TestLabelsStayOnTheCanvasAndApart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := New(280, 120)
		for range 8 {
			c.Label(rapid.Float64Range(0, 280).Draw(t, "x"), rapid.Float64Range(0, 120).Draw(t, "y"), rapid.StringMatching(`[a-zW ]{1,25}`).Draw(t, "text"), Ink)
		}
		for i, box := range c.taken {
			if box.X < 0 || box.X+box.W > c.Width+1e-9 || box.Y < 0 || box.Y+box.H > c.Height || slices.ContainsFunc(c.taken[:i], box.touches) {
				t.Fatalf("label %d lies at %+v", i, box)
			}
		}
	})
}

func TestPathsHoldOnlyDrawableNumbers(t *testing.T) {
	if got := path([]Point{{0, -1.26}, {math.Inf(1), 2}, Break, Break, {3, 4}, {5, 6}}, "Z"); got != "M0 -1.3L100000 2ZM3 4L5 6Z" {
		t.Errorf("got %q", got)
	}
}
