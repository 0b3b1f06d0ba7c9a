package site

import "testing"

func TestPlace(t *testing.T) {
	for markup, want := range map[string]string{
		`<a href="/">`:                               `<a href="../">`,
		`<a href="/quantize?at=1/60&amp;x=0.5">`:     `<a href="../quantize/?at=1/60&amp;x=0.5">`,
		`<a href="/learn/gaps#part2">`:               `<a href="../learn/gaps/#part2">`,
		`<form action="/open">`:                      `<form action="../open/">`,
		`<script src="/static/ab/js/live.js">`:       `<script src="../static/ab/js/live.js">`,
		`<a href="/api/v1/level/download?as=glb">`:   `<a href="../api/v1/level/download?as=glb">`,
		`<a href="#main" data-link="/float">`:        `<a href="#main" data-link="/float">`,
		`<p>someone typed href=&#34;/float&#34;</p>`: `<p>someone typed href=&#34;/float&#34;</p>`,
	} {
		if got := Place(markup, "../"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
