package cli

import (
	"cmp"
	"fmt"
	"net"
	"net/url"
	"strings"

	"ulpscope/internal/export"
	"ulpscope/internal/tool"
)

// addresses are the flags that say where other people open a link.
type addresses struct{ public, site *string }

func (f *flags) addressFlags() addresses {
	declared := addresses{
		public: f.String("public-url", "", "The address that other people use for the server, such as https://ulpscope.example.com."),
		site:   f.String("site-url", "", "The address of your static site, which may have a path. Links in results, exports and code then point there."),
	}
	_ = f.fromEnvironment("public-url", "site-url") // checked when they are used
	return declared
}

func (a addresses) parse() (public *url.URL, site string, err error) {
	if *a.public != "" {
		public = parseWebURL(*a.public)
		if public == nil || public.Path != "" {
			const message = "--public-url cannot be %q. Give a scheme and a host with no path, such as https://ulpscope.example.com."
			return nil, "", fmt.Errorf(message, *a.public)
		}
	}
	if *a.site != "" {
		parsed := parseWebURL(*a.site)
		if parsed == nil {
			const message = "--site-url cannot be %q. Give a scheme, a host and any path, such as https://example.com/ulpscope."
			return nil, "", fmt.Errorf(message, *a.site)
		}
		site = parsed.String()
	}
	return public, site, nil
}

// request starts a command's export with what its links start with.
func (a addresses) request() (export.Request, error) {
	public, site, err := a.parse()
	server := tool.DefaultSite
	if public != nil {
		server = public.String()
	}
	return export.Request{Base: cmp.Or(site, server), Site: site}, err
}

// parseWebURL returns nil for anything that a path cannot be added to.
func parseWebURL(text string) *url.URL {
	parsed, err := url.Parse(strings.TrimRight(text, "/"))
	if err != nil {
		return nil
	}
	usualPort, isWeb := map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme]
	if !isWeb || parsed.Host == "" || parsed.User != nil || strings.ContainsAny(text, "?#") {
		return nil
	}
	// Browsers name an origin in lower case, and without its usual port.
	parsed.Host = strings.TrimSuffix(strings.ToLower(parsed.Host), usualPort)
	return parsed
}

// ownAddress is where the server will be found again. A port that was picked at random is not, so the default stands in.
func ownAddress(asked string, listener net.Listener) string {
	bound := listener.Addr().(*net.TCPAddr)
	switch {
	case strings.HasSuffix(asked, ":0"):
		return tool.DefaultSite
	case bound.IP.IsUnspecified():
		return fmt.Sprintf("http://127.0.0.1:%d", bound.Port)
	}
	return "http://" + bound.String()
}
