//go:build long

package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"ulpscope/internal/analysis"
	"ulpscope/internal/testkit"
)

// tour opens each link in a frame, waits for its verdict, and posts them all back. It needs no driver.
const tour = `<!DOCTYPE html><iframe width="1300" height="700"></iframe><script type="module">
const frame = document.querySelector("iframe"), verdicts = [];
for (const link of %s) {
	await new Promise((loaded) => Object.assign(frame, {onload: loaded, src: link}));
	const isBusy = () => frame.contentDocument.querySelector(".loading, [aria-busy]");
	while (isBusy()) await new Promise((again) => setTimeout(again, 50));
	verdicts.push(frame.contentDocument.querySelector("h1").textContent.replace(/\s+/g, " "));
}
fetch("/verdicts", {method: "POST", body: JSON.stringify(verdicts)});
</script>`

// quietProfile keeps Firefox from asking its makers for anything: its proxy is the test's own server, which refuses.
const quietProfile = `user_pref("network.proxy.type", 1);
user_pref("network.proxy.http", "127.0.0.1"); user_pref("network.proxy.http_port", %[1]s);
user_pref("network.proxy.ssl", "127.0.0.1"); user_pref("network.proxy.ssl_port", %[1]s);
user_pref("network.proxy.allow_bypass", false); user_pref("network.proxy.failover_direct", false);
user_pref("network.captive-portal-service.enabled", false); user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false); user_pref("browser.startup.homepage_override.mstone", "ignore");
`

func TestSiteOpensEveryToolInFirefox(t *testing.T) {
	firefox := testkit.Program(t, "firefox-esr", "firefox")
	host, server := hostSite(t), start(t, t.TempDir())
	var links []string
	for _, each := range analysis.Tools {
		links = append(links, host.url+each.Link(each.Examples[0].Query))
	}
	posted := make(chan []byte, 1)
	host.intercept = func(w http.ResponseWriter, r *http.Request) bool {
		switch {
		case strings.HasPrefix(r.URL.Path, subPath):
			return false
		case r.URL.Path == "/tour":
			list, _ := json.Marshal(links)
			fmt.Fprintf(w, tour, list)
		case r.URL.Path == "/verdicts":
			body, _ := io.ReadAll(r.Body)
			posted <- body
		default:
			w.WriteHeader(http.StatusForbidden)
		}
		return true
	}
	origin := strings.TrimSuffix(host.url, subPath)
	preferences := fmt.Appendf(nil, quietProfile, origin[strings.LastIndex(origin, ":")+1:])
	profile, err := os.MkdirTemp(scratch, "firefox")
	if err != nil || os.WriteFile(filepath.Join(profile, "user.js"), preferences, 0o644) != nil {
		t.Fatal("no profile", err)
	}
	browser := exec.Command(firefox, "--headless", "--no-remote", "--profile", profile, origin+"/tour")
	browser.Env = append(os.Environ(), "HOME="+profile)
	if err := browser.Start(); err != nil {
		t.Fatal(err)
	}
	defer (&program{Cmd: browser}).kill()

	var verdicts []string
	select {
	case body := <-posted:
		_ = json.Unmarshal(body, &verdicts)
	case <-time.After(10 * patience):
		t.Fatal("Firefox never finished")
	}
	for i, link := range links {
		if want := verdictOf(t, server.url, strings.TrimPrefix(link, host.url)); verdicts[i] != want {
			t.Errorf("%s says %q, and the server %q", link, verdicts[i], want)
		}
	}
}
