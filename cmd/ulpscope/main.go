// Command ulpscope is the server, and every tool as a command.
package main

import "ulpscope/internal/cli"

func main() { cli.Main() }
