package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"runtime"
	"syscall"
	"time"

	"ulpscope/internal/job"
	"ulpscope/internal/server"
	"ulpscope/internal/store"
	"ulpscope/internal/version"
)

const defaultAddress = "127.0.0.1:8080"

func serve(ctx context.Context, args []string, c console) error {
	f := newFlags("serve", "Usage: ulpscope [serve] [flags]\n\nServes the web app until it is interrupted.")
	address, data := f.String("addr", defaultAddress, "Where to listen. Port 0 picks a free one."), f.dataFlag()
	links := f.addressFlags()
	seconds := f.Float64("max-seconds", job.DefaultLimits.MaxTime.Seconds(), "The longest that one computation may take.")
	quota := f.Int64("upload-quota", store.DefaultQuota>>20, "MiB of uploads to keep, apart from those that reports need.")
	days := f.Float64("upload-days", store.DefaultLifetime.Hours()/24, "How long an unused upload is kept.")
	logFormat := f.String("log-format", "text", "text or json.")
	var level slog.Level
	f.TextVar(&level, "log-level", slog.LevelInfo, "debug, info, warn or error.")
	if err := f.fromEnvironment("addr", "max-seconds", "upload-quota", "upload-days", "log-format", "log-level"); err != nil {
		return err
	}
	plain, helped, err := f.parse(args, c)
	switch {
	case helped || err != nil:
		return err
	case len(plain) > 0:
		return fmt.Errorf("Flags go after the command: ulpscope %s [flags].", plain[0])
	case !(*seconds > 0 && *seconds <= 1e6 && *days > 0 && *days <= 36_500 && *quota > 0 && *quota <= 1<<30):
		return errors.New("--max-seconds, --upload-days and --upload-quota must be above zero, and at most 1e6, 36500 and 1073741824.")
	}
	config := server.Config{Store: store.New(*data), Limits: job.DefaultLimits}
	config.Limits.MaxTime = time.Duration(*seconds * float64(time.Second))
	config.Store.Quota, config.Store.Lifetime = *quota<<20, time.Duration(*days*24*float64(time.Hour))
	if config.PublicURL, config.SiteURL, err = links.parse(); err != nil {
		return err
	}
	if config.Log, err = newLogger(*logFormat, level, c); err != nil {
		return err
	}
	listener, err := listen(*address)
	if err != nil {
		return err
	}
	config.Loopback = listener.Addr().(*net.TCPAddr).IP.IsLoopback()
	config.Address = ownAddress(*address, listener)
	slog.SetDefault(config.Log)
	// The live heap is small and every frame is garbage, so the collector would run all the time. This ballast is never
	// touched, so it takes no memory, but it counts towards the heap's size.
	defer runtime.KeepAlive(make([]byte, 40<<20))
	fmt.Fprintf(c.out, "listening on http://%s\n", listener.Addr())
	config.Log.Info("started", "version", version.String(), "addr", listener.Addr().String(), "data", *data)
	defer config.Log.Info("stopped")
	return server.New(config).Serve(ctx, listener)
}

func listen(address string) (net.Listener, error) {
	const windowsAddressInUse = syscall.Errno(10048)
	listener, err := net.Listen("tcp", address)
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsAddressInUse) {
		const message = "The port of %s is already in use, perhaps by another Ulpscope. Choose another with --addr 127.0.0.1:8081, or let port 0 pick a free one."
		return nil, fmt.Errorf(message, address)
	}
	if err != nil {
		return nil, fmt.Errorf("Cannot listen on %q (%w). Give --addr as HOST:PORT, such as %s.", address, err, defaultAddress)
	}
	return listener, nil
}

func newLogger(format string, level slog.Level, c console) (*slog.Logger, error) {
	options := &slog.HandlerOptions{Level: level}
	switch format {
	case "text":
		return slog.New(slog.NewTextHandler(c.err, options)), nil
	case "json":
		return slog.New(slog.NewJSONHandler(c.err, options)), nil
	}
	return nil, fmt.Errorf("--log-format cannot be %q. Use text or json.", format)
}

// health is for containers that have no other program to ask with.
func health(ctx context.Context, args []string, c console) error {
	f := newFlags("health", "Usage: ulpscope health [flags]\n\nExits 0 if the server on this machine answers, and 1 if it does not.")
	address := f.String("addr", defaultAddress, "Where the server listens.")
	_ = f.fromEnvironment("addr") // any text is tried as an address
	if _, helped, err := f.parse(args, c); helped || err != nil {
		return err
	}
	host, port, _ := net.SplitHostPort(*address)
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+net.JoinHostPort(host, port)+"/healthz", nil)
	if err != nil {
		return err
	}
	client := http.Client{Timeout: 3 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Do(request)
	if err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK {
		return nil
	}
	fmt.Fprintf(c.err, "No healthy Ulpscope answers at %s.\n", *address)
	return errMissed
}
