package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"ulpscope/internal/analysis"
	"ulpscope/internal/export"
	"ulpscope/internal/report"
	"ulpscope/internal/store"
	"ulpscope/internal/tool"
)

func runLink(ctx context.Context, args []string, c console) error {
	const usage = "Usage: ulpscope run LINK [flags]\n\nComputes a tool's link here, whatever its host. The tool's flags may follow, and override the link."
	if len(args) > 0 && isHelp(args[0]) {
		fmt.Fprintln(c.out, usage)
		return nil
	}
	if len(args) == 0 || strings.HasPrefix(args[0], "-") {
		return errors.New("The link goes first, in quotes: ulpscope run '/quantize?bits=8' [flags].")
	}
	name, query := tool.SplitLink(args[0])
	t, err := analysis.Find(name)
	if err != nil && strings.Contains(args[0], "/r/") {
		return fmt.Errorf("That link is a saved report. `ulpscope reports show %s` prints it, with the link of each result.", name)
	}
	if err != nil {
		return err
	}
	linked := tool.ParseQuery(query).Without(analysis.DoorParams...)
	if len(linked) == 0 && len(t.Examples) > 0 { // so that flags change what the link shows
		linked = tool.ParseQuery(t.Examples[0].Query)
	}
	return runTool(ctx, t, linked, args[1:], c)
}

// runTool runs a tool on a link's parameters, overridden by flags. Only a flag can name a path.
func runTool(ctx context.Context, t *tool.Tool, linked tool.Query, line []string, c console) error {
	in := &invocation{tool: t, files: newInputs(nil)}
	defer in.files.close()
	plain, helped, err := in.flags().parse(line, c)
	if helped || err != nil {
		return err
	}
	if err := in.takePath(plain); err != nil {
		return err
	}
	in.files.store = store.New(*in.data)
	args, err := in.arguments(linked)
	if err != nil {
		return err
	}
	if args.Uploads() != nil {
		defer collectEarly()()
	}
	request, download, err := in.destination()
	if err != nil {
		return err
	}
	result, err := in.compute(ctx, args, request.Base, download)
	if err != nil {
		return err
	}
	misses, err := missed(in.budgets, args, result)
	if err != nil {
		return err
	}
	file, err := export.Result(result, t.Question, request)
	if err != nil {
		return err
	}
	if in.out != "" && download == "" {
		err = in.files.writeBeside(in.out, file.Write)
	} else {
		err = file.Write(c.out)
	}
	if err != nil {
		return err
	}
	if download != "" {
		fmt.Fprintln(c.err, "Wrote", in.out)
	}
	return judge(c, result, misses, in.strict, request.Base)
}

func (in *invocation) compute(ctx context.Context, args tool.Args, site, download string) (result *report.Report, err error) {
	env := tool.Env{Open: in.files.open, Memo: &onceMemo{}, Site: site}.Complete()
	if download != "" {
		file, err := in.tool.Download(ctx, args, env, download)
		if err == nil {
			err = in.files.writeBeside(in.out, file.Write)
		}
		if err != nil {
			return nil, err
		}
		result = file.Report
	}
	if result == nil {
		if result, err = in.tool.Run(ctx, args, env); err != nil {
			return nil, err
		}
	}
	return args.Annotate(result), nil
}
