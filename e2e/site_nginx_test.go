//go:build long && unix

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ulpscope/internal/testkit"
)

func TestSiteOnTheManualsNginx(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join(testkit.Root(t), "docs", "hosting.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, config, _ := strings.Cut(string(manual), "```nginx\n")
	config, _, _ = strings.Cut(config, "```")
	front, site := freeAddress(t), writtenSite(t)
	config = strings.NewReplacer("listen 80", "listen "+front, "/var/www/html", filepath.Dir(site)).Replace(config)
	startNginx(t, front, "include /etc/nginx/mime.types;\n"+config)

	link := "/float?value=0." + strings.Repeat("1", 19_000) // past nginx's default of 8 KiB
	b := newTab(t, "http://"+front+"/"+filepath.Base(site))
	b.open(link)
	if want := verdictOf(t, start(t, t.TempDir()).url, link); b.text("h1") != want {
		t.Errorf("got %.200q, want %.200q", b.text("h1"), want)
	}
}
