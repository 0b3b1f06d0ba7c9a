// Package cli is the command-line door: the server's flags, each tool as a command, budgets, and saved reports.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"text/tabwriter"

	"ulpscope/internal/analysis"
	"ulpscope/internal/number"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
	"ulpscope/internal/version"
)

// Exit statuses.
const (
	exitMissed      = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

// errMissed ends a command that has already said which budgets it missed.
var errMissed = errors.New("a budget was missed")

// console is where a command writes.
type console struct{ out, err io.Writer }

type command struct {
	name, summary string
	run           func(ctx context.Context, args []string, c console) error
}

func commands() []command {
	return []command{
		{"serve", "Serve the web app. This is the default.", serve},
		{"run", "Compute a link from any Ulpscope, here.", runLink},
		{"reports", "List, show, delete, export and import saved reports.", reports},
		{"bench", "Time the codecs on this machine.", bench},
		{"health", "Exit 0 if the server at --addr answers.", health},
	}
}

// Main is the whole program.
func Main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	os.Exit(Run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

// Run runs a command line and returns its exit status.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	err := dispatch(ctx, args, console{stdout, stderr})
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errMissed):
		return exitMissed
	case ctx.Err() != nil:
		return exitInterrupted
	}
	message := err.Error()
	if refusal, ok := errors.AsType[*tool.Error](err); ok {
		if refusal.Param != "" && refusal.Param != "tool" {
			message = (&tool.Param{Name: refusal.Param}).Flag() + ": " + message
		}
		message = strings.TrimSpace(message + "\n" + refusal.Pointer)
	}
	fmt.Fprintln(stderr, "ulpscope:", report.Printable(message))
	return exitBadInput
}

func dispatch(ctx context.Context, args []string, c console) error {
	name := ""
	if len(args) > 0 {
		name = args[0]
	}
	switch {
	case slices.Contains([]string{"--version", "-version", "version"}, name):
		fmt.Fprintln(c.out, "ulpscope", version.String())
		return nil
	case name == "help" && len(args) > 1:
		return dispatch(ctx, []string{args[1], "--help"}, c)
	case name == "help" || isHelp(name):
		return usage(c.out)
	case name == "" || strings.HasPrefix(name, "-"):
		return serve(ctx, args, c)
	}
	for _, candidate := range commands() {
		if candidate.name == name {
			return candidate.run(ctx, args[1:], c)
		}
	}
	t, err := analysis.Find(name)
	if err != nil {
		return fmt.Errorf("There is no command called %s. `ulpscope --help` lists them.", number.Quote(name))
	}
	return runTool(ctx, t, nil, args[1:], c)
}

func isHelp(arg string) bool { return arg == "--help" || arg == "-help" || arg == "-h" }

func usage(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprint(w, "Ulpscope gives true answers about floats.\n\nUsage: ulpscope [COMMAND] [flags]\n\nTools:\n")
	for _, t := range analysis.Tools {
		fmt.Fprintf(w, "  %s\t%s\n", t.Name, t.Question)
	}
	fmt.Fprint(w, "\nOther commands:\n")
	for _, candidate := range commands() {
		fmt.Fprintf(w, "  %s\t%s\n", candidate.name, candidate.summary)
	}
	fmt.Fprint(w, "\n`ulpscope COMMAND --help` lists a command's flags, and `ulpscope --version` names this build.\n")
	return w.Flush()
}
