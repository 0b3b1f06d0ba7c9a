// Command web is cmd/ulpscope under its first name, which `go run ./cmd/web` and the Dockerfile use.
package main

import "ulpscope/internal/cli"

func main() { cli.Main() }
