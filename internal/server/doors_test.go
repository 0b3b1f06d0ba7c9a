package server

import (
	"encoding/csv"
	"encoding/xml"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"ulpscope/internal/analysis"
)

func TestDoorsAgree(t *testing.T) {
	s := newSite(t)
	socket := s.dial(s.listen())
	for _, each := range analysis.Tools {
		result := s.get("/api/v1/" + each.Name).json()
		verdict, link := result["verdict"].(string), result["link"].(string)
		page := s.get(link + "&wait=true").html()
		if page.Find("h1").Text() != verdict || page.Find(`meta[property="og:description"]`).AttrOr("content", "") != verdict {
			t.Errorf("%s: the page says %q, and the JSON %q", each.Name, page.Find("h1").Text(), verdict)
		}
		if page.Find(".figure svg").Length() == 0 || !strings.HasPrefix(page.Find("#command pre").Text(), "ulpscope "+each.Name) {
			t.Errorf("%s: the page lacks a chart or its command", each.Name)
		}
		request := map[string]any{"id": 1, "tool": each.Name, "unfolded": page.Find("[data-section]").Map(sectionID)}
		socket.send(request)
		sent := socket.last("1")
		plain := s.post("/frame", request).json()
		if sent.Link != link || sent.Progress != 1 || plain["html"] != sent.HTML || !strings.Contains(s.get(link).ok(), sent.HTML) {
			t.Errorf("%s: the socket, the plain request and the page differ", each.Name)
		}
	}
}

func sectionID(_ int, section *goquery.Selection) string { return section.AttrOr("data-section", "") }

func TestExportsAreWellFormed(t *testing.T) {
	s := newSite(t)
	for _, each := range analysis.Tools {
		address := "/api/v1/" + each.Name + "?output="
		file := s.get(address + "html")
		if page := file.html(); page.Find("svg").Length() == 0 || page.Find("script, link[rel=stylesheet], [src]").Length() > 0 || strings.Contains(file.ok(), "url(") {
			t.Errorf("%s: the HTML file has no chart, or is not self-contained", each.Name)
		}
		if !strings.HasPrefix(file.Header().Get("Content-Disposition"), "attachment") || !strings.HasPrefix(s.get(address+"markdown").ok(), "## ") {
			t.Errorf("%s: the HTML is no attachment, or the Markdown has no heading", each.Name)
		}
		result := s.get(address + "json").json()
		for id := range result["tables"].(map[string]any) {
			if rows, err := csv.NewReader(s.get(address + "csv&as=" + id).Body).ReadAll(); err != nil || len(rows) < 2 {
				t.Errorf("%s: table %s has %d rows: %v", each.Name, id, len(rows), err)
			}
		}
		for id := range result["charts"].(map[string]any) {
			var root struct{ XMLName xml.Name }
			if err := xml.Unmarshal([]byte(s.get(address+"svg&as="+id).ok()), &root); err != nil || root.XMLName.Space != "http://www.w3.org/2000/svg" {
				t.Errorf("%s: chart %s: %v", each.Name, id, err)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	s := newSite(t)
	s.get("/api/v1/nothing").refused(404, "tool", "quantize")
	s.get("/api/v1/quantize?max=12abc").refused(400, "max", "12abc")
	s.get("/api/v1/quantize?bits=8&resolution=1").refused(400, "bits", "exclude")
	s.get("/api/v1/quantize?output=pdf").refused(400, "output", "markdown")
	s.get("/api/v1/quantize?output=csv&as=nothing").refused(400, "as", "by_bits")
	s.get("/api/v1/quantize/download").refused(404, "tool", "no file")
	s.get("/api/v1/quantize?value="+strings.Repeat("1", 70_000)).refused(413, "", "64 KiB")
	s.get("/api/v1/quantize?value="+strings.Repeat("1", 20_001)).refused(400, "value", "20,000")
	s.get("/api/v1/calc?expr="+strings.Repeat("(", 201)+"1"+strings.Repeat(")", 201)).refused(400, "expr", "200")
	s.get("/api/v1/drift?ops="+strings.Repeat("scale+1;", 65)).refused(400, "ops", "64")
	s.get("/api/v1/drift?steps=1000000001").refused(400, "steps", "1,000,000,000")
	s.get("/api/v1/reports/000000000000").refused(404, "id", "no report")

	page := s.get("/quantize?max=12abc")
	if page.Code != 400 || page.html().Find("[name=max]").AttrOr("value", "") != "12abc" || !strings.Contains(page.html().Find("#field-max-error").Text(), "12abc") {
		t.Errorf("a page with bad input should keep it, with the error beside it; status %d", page.Code)
	}
}

func TestWorkThatCannotFinishIsRefusedEarly(t *testing.T) {
	s := newSite(t, func(c *Config) { c.Limits.MaxTime = 30 * time.Second })
	s.get("/api/v1/drift?steps=1e9&ops="+strings.Repeat("rotate+z+1;", 64)).refused(400, "steps", "30 s")
}

func TestSlowPageIsSentWithItsPartialResult(t *testing.T) {
	s := newSite(t)
	page := s.get("/drift?" + longJob).html()
	if page.Find("[data-live][data-pending] progress").Length() != 1 || !strings.HasSuffix(page.Find(".progress a").AttrOr("href", ""), "&wait=true") {
		t.Error("the page shows no progress, or no link that waits")
	}
	eventually(t, "the job stops when no socket takes it over", func() bool { return s.pool.Running() == 0 })
}

func TestQueriesAsPeopleWriteThem(t *testing.T) {
	s := newSite(t)
	result := s.get("/api/v1/pick?min=-30&max=30&bits=8&keep=0;30&tolerance=&colour=red&wait=true").json()
	params, warnings := result["params"].(map[string]any), result["warnings"].([]any)
	if params["keep"] != "0;30" || params["tolerance"] != nil || strings.Contains(result["link"].(string), "colour") {
		t.Errorf("params %v, link %v", params, result["link"])
	}
	if first := warnings[0].(map[string]any); first["code"] != "unknown-param" || strings.Contains(first["message"].(string), "wait") {
		t.Errorf("warnings %v", warnings)
	}
}

func TestPasteBoxFindsThePage(t *testing.T) {
	s := newSite(t)
	for text, want := range map[string]string{
		"0.1": "/float?", "1/3": "/float?", "nan": "/float?", "30 000": "/float?", "2.5 km": "/distance?at=2.5+km",
		"(30000, 30000, 30000)": "/distance?at=", "10 20 30": "/distance?at=", "100 200 300": "/distance?at=", "0 0 0.6 0.8": "/rotation?value=",
		"0.1+0.2 == 0.3": "/calc?", "00 00 80 3F": "/float?format=f32&bytes=", "0x3f800000": "/float?format=f32&bits=",
		"https://team.example/prefix/quantize?bits=8#top":       "/quantize?bits=8",
		"http://10.example:9/api/v1/drift?steps=5&output=csv":   "/drift?steps=5",
		"<https://team.example/r/abcdefgh2345>":                 "/r/abcdefgh2345",
		"https://elsewhere.example//elsewhere.example/r/x?y=z/": "/r/x",
	} {
		if got := s.get("/open?text=" + url.QueryEscape(text)).Header().Get("Location"); !strings.HasPrefix(got, want) {
			t.Errorf("%q leads to %q, want %q", text, got, want)
		}
	}
	lost := s.get("/open?text=what+is+this")
	if lost.Code != 400 || lost.html().Find("#paste").Text() != "what is this" {
		t.Errorf("text that fits nowhere should stay in the box; status %d", lost.Code)
	}
}

func TestHomeLeadsToEveryToolAndSymptom(t *testing.T) {
	s := newSite(t)
	home := s.get("/").html()
	for _, each := range analysis.Tools {
		links := []string{"/" + each.Name}
		for _, symptom := range each.Symptoms {
			links = append(links, each.Link(symptom.Query))
		}
		for _, link := range links {
			if home.Find(`main a[href="`+link+`"]`).Length() == 0 {
				t.Errorf("no link to %s", link)
			}
		}
	}
	for _, asset := range home.Find("script, link").EachIter() {
		s.get(asset.AttrOr("src", asset.AttrOr("href", ""))).ok()
	}
}

func TestGuards(t *testing.T) {
	public, _ := url.Parse("https://floats.example")
	s := newSite(t, func(c *Config) { c.PublicURL = public })
	for _, host := range []string{"localhost:8080", "127.0.0.1", "[::1]:80", "Floats.Example:8443"} {
		s.get("/healthz", "Host", host).ok()
	}
	for _, host := range []string{"other.example", "localhost.other.example", "127.0.0.1.other.example"} {
		s.get("/api/v1/tools", "Host", host).refused(403, "", "--public-url")
	}
	newSite(t, func(c *Config) { c.Loopback = false }).get("/healthz", "Host", "other.example").ok()

	report := draft{Links: []string{"/float"}}
	s.post("/api/v1/reports", report, "Origin", "https://other.example").refused(403, "", "other sites")
	s.post("/api/v1/files", report, "Sec-Fetch-Site", "cross-site").refused(403, "", "other sites")
	s.post("/api/v1/reports", report, "Origin", "https://floats.example").ok()
	s.get("/ws", "Origin", "https://other.example").refused(403, "", "other sites")
	s.get("/ws", "Origin", "null").refused(403, "", "other sites")
	s.get("/ws", "Origin", "https://floats.example").refused(400, "", "websocket")

	page := s.get("/float")
	policy := page.Header().Get("Content-Security-Policy")
	if !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") || page.Header().Get("X-Content-Type-Options") != "nosniff" {
		t.Errorf("headers %v", page.Header())
	}
	if !strings.HasPrefix(page.html().Find(`meta[property="og:url"]`).AttrOr("content", ""), "https://floats.example/float?") {
		t.Error("the preview does not use the public address")
	}
}

func TestWritesAreRationedAboveAClass(t *testing.T) {
	s := newSite(t)
	allowed := 0
	for allowed < 100*writeBurst {
		if refusal := s.do(http.MethodPost, "/api/v1/reports", strings.NewReader("{")); refusal.Code == http.StatusTooManyRequests {
			if refusal.Header().Get("Retry-After") == "" {
				t.Error("no Retry-After")
			}
			break
		}
		allowed++
	}
	if allowed < 200*5 || allowed == 100*writeBurst {
		t.Errorf("%d writes were allowed", allowed)
	}
	s.get("/api/v1/float").ok()
}
