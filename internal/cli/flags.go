package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"

	"ulpscope/internal/store"
)

// flags is a flag.FlagSet that takes flags on either side of plain arguments, and prints them with two dashes.
type flags struct {
	*flag.FlagSet
	synopsis string
	order    []string
}

func newFlags(command, synopsis string) *flags {
	set := flag.NewFlagSet(command, flag.ContinueOnError)
	set.SetOutput(io.Discard)
	return &flags{FlagSet: set, synopsis: synopsis}
}

// twoDashes rewords the flag package's errors, which name a flag with one dash.
var twoDashes = strings.NewReplacer(
	"flag provided but not defined: -", "There is no flag --",
	"flag needs an argument: -", "A value must follow --",
	"for flag -", "for --",
)

// parse returns the plain arguments. After --help it has printed the usage, and the command has nothing more to do.
func (f *flags) parse(args []string, c console) (plain []string, helped bool, err error) {
	args = f.joinBooleans(args)
	for {
		err := f.Parse(args)
		if errors.Is(err, flag.ErrHelp) {
			return nil, true, f.usage(c.out)
		}
		if err != nil {
			return nil, false, fmt.Errorf("%s. `ulpscope %s --help` lists the flags.", twoDashes.Replace(err.Error()), f.Name())
		}
		if f.NArg() == 0 {
			return plain, false, nil
		}
		plain = append(plain, f.Arg(0))
		args = f.Args()[1:]
	}
}

// joinBooleans lets --fused true stand for --fused=true, as it would in any other parameter's flag.
func (f *flags) joinBooleans(args []string) []string {
	var joined []string
	for i := 0; i < len(args); i++ {
		arg := args[i]
		defined := f.Lookup(strings.TrimLeft(arg, "-"))
		isSwitch := defined != nil && strings.HasPrefix(arg, "-") && isBoolean(defined)
		if isSwitch && i+1 < len(args) {
			if next := strings.ToLower(args[i+1]); next == "true" || next == "false" {
				arg += "=" + next
				i++
			}
		}
		joined = append(joined, arg)
	}
	return joined
}

func isBoolean(f *flag.Flag) bool {
	value, ok := f.Value.(interface{ IsBoolFlag() bool })
	return ok && value.IsBoolFlag()
}

func (f *flags) usage(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "%s\n\nFlags:\n", f.synopsis)
	listed := map[string]bool{}
	list := func(defined *flag.Flag) {
		if listed[defined.Name] {
			return
		}
		listed[defined.Name] = true
		text := defined.Usage
		if defined.DefValue != "" && !isBoolean(defined) {
			text += " Default: " + defined.DefValue
		}
		fmt.Fprintf(w, "  --%s\t%s\n", defined.Name, strings.Join(wrap(text, 96), "\n\t"))
	}
	for _, name := range f.order {
		list(f.Lookup(name))
	}
	f.VisitAll(list)
	return w.Flush()
}

func wrap(text string, width int) []string {
	lines := []string{""}
	for _, word := range strings.Fields(text) {
		last := &lines[len(lines)-1]
		if len(*last)+len(word) >= width && *last != "" {
			lines = append(lines, word)
		} else {
			*last = strings.TrimSpace(*last + " " + word)
		}
	}
	return lines
}

// variableFor names the environment variable that stands in for a flag.
func variableFor(flagName string) string {
	return "ULPSCOPE_" + strings.ToUpper(strings.ReplaceAll(flagName, "-", "_"))
}

// fromEnvironment gives the named flags their variables' values, for the command line to override.
func (f *flags) fromEnvironment(names ...string) error {
	for _, name := range names {
		f.Lookup(name).Usage += " Variable: " + variableFor(name) + "."
		if value := os.Getenv(variableFor(name)); value != "" {
			if err := f.Set(name, value); err != nil {
				return fmt.Errorf("%s cannot be %q: %w.", variableFor(name), value, err)
			}
		}
	}
	return nil
}

// dataFlag declares --data.
func (f *flags) dataFlag() *string {
	dir := f.String("data", store.DefaultDir(), "The folder for uploads and saved reports.")
	_ = f.fromEnvironment("data") // any text is a path
	return dir
}
