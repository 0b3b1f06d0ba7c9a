package world

import (
	"strings"
	"testing"
)

func TestDepthAtThePlanes(t *testing.T) {
	// With near 1 and far 2, the slope of depth is 2 at the near plane and 1/2 at the far one.
	expect(t, "/depth?near=1&far=2&at=1", map[string]any{"unorm16": 0.5 / 65535, "float32": 0x1p-150, "float32_reversed": 0x1p-24})
	expect(t, "/depth?near=1&far=2&at=2", map[string]any{"unorm24": 2.0 / 16777215, "float32": 0x1p-22, "float32_reversed": 0x1p-148})
}

func TestSurfacesFightFarOutButNotNearby(t *testing.T) {
	expect(t, "/depth?at=600", map[string]any{"fights": true})
	expect(t, "/depth?at=600&buffer=float32_reversed", map[string]any{"fights": false})
	r := open(t, "/depth?at=6")
	if public(t, r, "fights") != false || !strings.Contains(r.Verdict, "should not flicker") || !strings.Contains(r.Detail, "suspect") {
		t.Errorf("%s %s", r.Verdict, r.Detail)
	}
}

func TestDepthExplainsTheBufferInUse(t *testing.T) {
	for query, want := range map[string]string{
		"at=600": "spent just past the near plane",
		"at=5000&separation=0.01mm&buffer=float32_reversed":   "neither plane helps",
		"at=9&near=8&far=10&separation=0.01mm&buffer=unorm16": "too few bits",
		"buffer=float32_reversed":                             "between the planes, one step of a reversed float buffer covers 227\u00a0µm",
	} {
		if r := open(t, "/depth?"+query); !strings.Contains(r.Verdict+r.Detail, want) {
			t.Errorf("%s: %s %s", query, r.Verdict, r.Detail)
		}
	}
}

func TestNoFarPlaneIsTheLimitOfAFarOne(t *testing.T) {
	// Depth is 1 − near/z, so a step covers z²/near of its gap. Reversed, 0.001 lies in the binade from 2^-10.
	want := map[string]any{"unorm24": 1e5 / 16777215, "float32": 1e5 * 0x1p-24, "float32_reversed": 1e5 * 0x1p-33}
	for _, far := range []string{"inf", "Infinity", "∞", "1e30"} {
		expect(t, "/depth?near=0.1&at=100&far="+far, want)
	}
	for _, link := range []string{"/depth?far=inf", "/depth?far=inf&at=1e30", "/depth?far=inf&at=0.1&buffer=float32_reversed"} {
		checkWhole(t, link)
	}
	for _, far := range []string{"-inf", "nan"} {
		if _, err := compute(t, "/depth?far="+far); err == nil {
			t.Errorf("a far plane at %s is taken", far)
		}
	}
}
