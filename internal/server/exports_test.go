package server

import (
	"encoding/csv"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"

	"ulpscope/internal/tool"
)

func csvRows(t *testing.T, text string) [][]string {
	t.Helper()
	reader := csv.NewReader(strings.NewReader(strings.TrimPrefix(text, "\ufeff")))
	reader.FieldsPerRecord = -1
	rows, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestExportsHoldEveryRowWarningAndInput(t *testing.T) {
	const link = "/quantize?min=-30&max=30&steps=89&quantity=angle" // its verdict has a degree sign
	s := newSite(t)
	saved := "/api/v1/reports/" + s.post("/api/v1/reports", draft{Links: []string{link}}).json()["id"].(string)
	codes := csvRows(t, s.get("/api/v1"+link+"&output=csv&as=codes").ok())
	if len(codes) != 1+90 || len(csvRows(t, s.get(saved+"?output=csv&as=1-codes").ok())) != len(codes) {
		t.Fatalf("the table of codes has %d rows, or fewer once saved", len(codes))
	}
	for _, address := range []string{"/api/v1" + link + "&", saved + "?"} {
		file := s.get(address + "output=csv").ok()
		rows := csvRows(t, file)
		for _, start := range append(slices.Clone(codes), []string{"zero-lost"}, []string{"steps", "89"}) {
			if !slices.ContainsFunc(rows, func(row []string) bool { return slices.Equal(row[:min(len(row), len(start))], start) }) {
				t.Errorf("%s lacks the row %v", address, start)
			}
		}
		if !strings.HasPrefix(file, "\ufeff") {
			t.Errorf("%s: Excel would garble its signs", address)
		}
		if inputs := s.get(address + "output=html").html().Find(".inputs").Text(); !strings.Contains(inputs, "89") {
			t.Errorf("%s: the inputs read %q", address, inputs)
		}
		if !strings.Contains(s.get(address+"output=markdown").ok(), "Steps: 89") {
			t.Errorf("%s: the Markdown does not state its inputs", address)
		}
	}
}

func TestMarkdownKeepsListsAndCode(t *testing.T) {
	s := newSite(t)
	const notes = "Use `turn_encode`:\n- one <b>\n- two\n\n1. first\nDone."
	id := s.post("/api/v1/reports", draft{Notes: notes, Links: []string{"/float"}}).json()["id"].(string)
	const want = "Use `turn_encode`:\n\n- one &lt;b&gt;\n- two\n1. first\n\nDone."
	if got := s.get("/api/v1/reports/" + id + "?output=markdown").ok(); !strings.Contains(got, want) {
		t.Errorf("got %.300s", got)
	}
}

func TestAFailedDownloadBreaksTheConnection(t *testing.T) {
	s := newSite(t)
	file := tool.File{Name: "a.glb", ContentType: "model/gltf-binary", Write: func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return errors.New("the upload went away")
	}}
	server := httptest.NewServer(s.logged(s.handle(func(w http.ResponseWriter, _ *http.Request) error { return sendFile(w, file) })))
	defer server.Close()
	response, err := http.Get(server.URL)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if _, err := io.Copy(io.Discard, response.Body); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("a cut file ended with %v", err)
	}
}

func TestSiteURLWinsForLinksAndLeavesTheGuardsAlone(t *testing.T) {
	const site = "https://team.example/tools/floats"
	public, _ := url.Parse("https://server.example")
	s := newSite(t, func(c *Config) { c.PublicURL, c.SiteURL = public, site })
	for _, output := range []string{"markdown", "html", "c"} {
		if !strings.Contains(s.get("/api/v1/quantize?output="+output).ok(), site+"/quantize?") {
			t.Errorf("%s does not link to the site", output)
		}
	}
	saved := s.post("/api/v1/reports", draft{Links: []string{"/float"}}).json()["link"].(string)
	for page, want := range map[string]string{"/float": site, saved: public.String()} {
		if got := s.get(page).html().Find("body").AttrOr("data-origin", ""); got != want {
			t.Errorf("a link copied from %s starts %q, want %q", page, got, want)
		}
	}
	s.get("/api/v1/tools", "Host", "team.example").refused(403, "", "--public-url")
	s.post("/api/v1/files", "1", "Origin", "https://team.example").refused(403, "", "other sites")
}

func TestAReportInALinkIsTextWithinTheLimits(t *testing.T) {
	s := newSite(t)
	open := func(title string, links ...string) reply {
		fragment := url.Values{"title": {title}, "notes": {"<x-user>"}, "link": links, "version": {"0.9<x-user>"}}
		return s.do(http.MethodPost, "/api/v1/shared", strings.NewReader(fragment.Encode()))
	}
	page := open("<x-user>", "/float?value=2", "javascript:alert(1)", "/level?file=00000000000000000000")
	if body := page.ok(); strings.Contains(body, "<x-user") || strings.Contains(body, `href="javascript`) || !strings.Contains(body, "0.9") {
		t.Errorf("the report holds markup, or hides its version: %.300s", body)
	}
	verdicts := page.html().Find(".verdict")
	if verdicts.Length() != 3 || strings.Contains(verdicts.First().Text(), "cannot") || !strings.Contains(verdicts.Last().Text(), "cannot be shown") {
		t.Errorf("the verdicts are %q", verdicts.Text())
	}
	open(strings.Repeat("x", 301), "/float").refused(400, "title", "300")
	open("", slices.Repeat([]string{"/float"}, 51)...).refused(400, "links", "50")
	if len(s.Store.ReportIDs()) != 0 {
		t.Error("opening a link stored something")
	}
}
