//go:build long && unix

package e2e

import (
	"bytes"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"ulpscope/internal/testkit"
)

func TestSignalsStopTheServerCleanly(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		var log bytes.Buffer
		command := exec.Command(binary(t))
		command.Env = append(os.Environ(), "ULPSCOPE_ADDR=127.0.0.1:0", "ULPSCOPE_LOG_FORMAT=json", "ULPSCOPE_DATA="+t.TempDir())
		command.Stderr = &log
		server := launch(t, command)
		if err := exec.Command(binary(t), "health", "--addr", strings.TrimPrefix(server.url, "http://")).Run(); err != nil {
			t.Errorf("health: %v", err)
		}
		fetch(t, server.url+"/drift?ops=rotate+z+1&steps=1e9") // which is still running
		_ = server.Process.Signal(signal)
		if err := server.Wait(); err != nil || !strings.Contains(log.String(), `"path":"/drift"`) || !strings.Contains(log.String(), `"msg":"stopped"`) {
			t.Errorf("%v: %v\n%s", signal, err, &log)
		}
	}
}

func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

// startNginx runs one site, and returns once it listens at front.
func startNginx(t *testing.T, front, config string) {
	nginx, dir := testkit.Program(t, "nginx", "/usr/sbin/nginx"), t.TempDir()
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		config += fmt.Sprintf("%s_temp_path %s;\n", kind, filepath.Join(dir, kind))
	}
	config = "daemon off; master_process off; pid nginx.pid; events {}\nhttp { access_log off;\n" + config + "}\n"
	if err := os.WriteFile(filepath.Join(dir, "nginx.conf"), []byte(config), 0o644); err != nil {
		t.Fatal(err)
	}
	proxy := &program{Cmd: exec.Command(nginx, "-p", dir, "-c", "nginx.conf", "-e", "stderr")}
	proxy.Stderr = os.Stderr
	if err := proxy.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(proxy.kill)
	for range 500 {
		if conn, err := net.Dial("tcp", front); err == nil {
			conn.Close()
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func TestBehindNginx(t *testing.T) {
	site, err := os.ReadFile(filepath.Join(testkit.Root(t), "deploy", "nginx.conf"))
	if err != nil {
		t.Fatal(err)
	}
	// Debian's proxy_params sends $host, which drops the port, so that must work too.
	for _, hostHeader := range []string{"$http_host", "$host"} {
		front := freeAddress(t)
		server := start(t, t.TempDir(), "--public-url", "http://"+front)
		config := strings.NewReplacer("listen 80", "listen "+front, "http://127.0.0.1:8080", server.url, "$http_host", hostHeader).Replace(string(site))
		startNginx(t, front, config)

		b := newTab(t, "http://"+front)
		b.open("/quantize") // which waits for the socket
		b.fill("[name=max]", "90")
		b.until(verdictIsFor("90"))
		values := filepath.Join(t.TempDir(), "values.csv")
		if err := os.WriteFile(values, bytes.Repeat([]byte("1.25\n"), 400_000), 0o644); err != nil { // past nginx's default 1 MiB
			t.Fatal(err)
		}
		b.upload(values)
		b.sees("[data-result]", "400,000")
		fetch(t, b.base+"/api/v1/float?value=0."+strings.Repeat("1", 19_000)) // past its default 8 KiB
	}
}
